# cython: language_level=3

from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport CompiledMission
from zcore.state cimport Setup, State


cdef class BoardSetup(Setup):
    cdef CompiledMission* mission


# Points the context at a state of the board game.
cdef int context_of(Context* c, State state) except -1
