# cython: language_level=3

from zcore.protocol cimport Head

cdef const char* broken_invariant(const void* mission, const Head* position) noexcept nogil
