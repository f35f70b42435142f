# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.protocol cimport Head

cdef void observe(const void* mission, const Head* head, int player, uint8_t* out) noexcept nogil
