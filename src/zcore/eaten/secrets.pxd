# cython: language_level=3

from zcore.protocol cimport Head

cdef void forget(const void* tables, Head* head, int viewer) noexcept nogil
cdef void redeal(const void* tables, Head* head) noexcept nogil
