# cython: language_level=3

from zcore.board.mission cimport CompiledMission
from zcore.game cimport Setup

cdef int precompute(Setup owner, CompiledMission* mission, dict weights, networks) except -1
