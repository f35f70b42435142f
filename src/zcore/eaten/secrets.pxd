# cython: language_level=3

from zcore.protocol cimport Head

cdef void forget(const void* rules, Head* head, int viewer) noexcept nogil
cdef void redeal(const void* rules, Head* head) noexcept nogil
