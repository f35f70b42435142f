# cython: language_level=3

from zcore.board.position cimport Context, Task

cdef void take_step(Context* c, Task* task) noexcept nogil
cdef void bite_next(Context* c, Task* task) noexcept nogil
cdef void bite(Context* c, int who) noexcept nogil
# Moves every group at once and ends the step. Where the Abomination has a choice, it goes to `steered`.
cdef void march(Context* c, int steered) noexcept nogil
# -1 if it is not on the board.
cdef int abomination_zone(Context* c) noexcept nogil
