# cython: language_level=3

from zcore.protocol cimport Head

cdef const char* flaw(const void* tables, const Head* position) noexcept nogil
