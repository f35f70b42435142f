# cython: language_level=3

from zcore.board.mission cimport CompiledMission
from zcore.game cimport Setup

cdef int number_actions(Setup owner, CompiledMission* mission, list verbs) except -1
