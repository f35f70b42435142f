# cython: language_level=3, cdivision=True
"""Asking the processor for memory before it is needed. Any address will do, valid or not."""

cdef extern from *:
    """
    #if defined(__GNUC__)
    /* The empty statement keeps GCC from dropping a function that only prefetches. */
    #define zcore_prefetch(at) do { __builtin_prefetch(at); __asm__ __volatile__(""); } while (0)
    #else
    #define zcore_prefetch(at)
    #endif
    """
    void prefetch "zcore_prefetch"(const void* at) noexcept nogil

cdef enum:
    CACHE_LINE = 64


cdef inline void prefetch_all(const void* start, size_t size) noexcept nogil:
    cdef size_t line
    for line in range((size + CACHE_LINE - 1) // CACHE_LINE):
        prefetch(<const char*>start + line * CACHE_LINE)
