# cython: language_level=3

from libc.stdint cimport int16_t

from zcore.board.model.context cimport Context

cdef void describe_prospects(Context* c, int16_t* inputs) noexcept nogil
