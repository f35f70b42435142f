# cython: language_level=3

from zcore.board.model.mission cimport CompiledMission
from zcore.state cimport Setup

cdef int number_actions(Setup owner, CompiledMission* mission, list verbs) except -1
