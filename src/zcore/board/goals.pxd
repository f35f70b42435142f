# cython: language_level=3

from zcore.board.codes cimport Ending
from zcore.board.position cimport Table
from zcore.board.tables cimport Condition

# How far along a condition is. It holds when `done` equals `needed`, which is at least 1.
cdef struct Tally:
    int done
    int needed

cdef Tally tally(Table* t, const Condition* condition) noexcept nogil
# Whether the first `count` goals all hold.
cdef bint goals_hold(Table* t, int count) noexcept nogil
# Ends the game if it is won or lost.
cdef void judge(Table* t) noexcept nogil
cdef void end_game(Table* t, Ending ending) noexcept nogil
cdef double progress(Table* t) noexcept nogil
