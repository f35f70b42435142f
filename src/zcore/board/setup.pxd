# cython: language_level=3

from zcore.board.context cimport Context
from zcore.board.mission cimport CompiledMission
from zcore.game cimport Setup, State


cdef class BoardSetup(Setup):
    cdef CompiledMission* mission


# Points the context at a state of the board game.
cdef int context_of(Context* c, State state) except -1
