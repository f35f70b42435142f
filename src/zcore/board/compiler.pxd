# cython: language_level=3

from zcore.board.mission cimport CompiledMission
from zcore.game cimport Setup

cdef int compile_mission(Setup owner, CompiledMission* mission, dict plan) except -1
