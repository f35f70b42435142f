# cython: language_level=3

from zcore.board.position cimport Table
from zcore.board.tables cimport Tables
from zcore.game cimport Setup, State


cdef class BoardSetup(Setup):
    cdef Tables* tables
    cdef readonly list observation_parts

    cdef int build_board(self, dict plan) except -1
    cdef int stock(self, dict plan) except -1
    cdef int number_actions(self) except -1
    cdef int set_table(self, dict plan) except -1


# Lays a state of the board game out for the rules to read.
cdef int open_table(Table* t, State state) except -1
