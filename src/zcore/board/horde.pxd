# cython: language_level=3

from zcore.board.position cimport Table, Task

cdef void take_step(Table* t, Task* task) noexcept nogil
cdef void bite_next(Table* t, Task* task) noexcept nogil
cdef void bite(Table* t, int who) noexcept nogil
# Moves every group at once and ends the step. Where the Abomination has a choice, it goes to `steered`.
cdef void march(Table* t, int steered) noexcept nogil
# -1 if it is not on the board.
cdef int abomination_zone(Table* t) noexcept nogil
