# cython: language_level=3

from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Task

cdef void take_step(Context* c, Task* task) noexcept nogil
cdef void bite_next(Context* c, Task* task) noexcept nogil
cdef void bite(Context* c, int who) noexcept nogil
cdef void steer(Context* c, int zone) noexcept nogil
# The figures that a rush card has placed bite, or else take one step.
cdef void rush(Context* c, Task* task) noexcept nogil
