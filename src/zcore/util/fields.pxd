# cython: language_level=3, cdivision=True
"""What the code that is generated from a game's schema calls."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from zcore.util.bits cimport Word, pop_lowest

cdef extern from *:
    # A byte may otherwise alias anything, so the compiler would read every offset again after each store.
    ctypedef uint8_t* UnsharedBytes "uint8_t* CYTHON_RESTRICT"


cdef inline void blank(uint8_t* out, int size) noexcept nogil:
    """From 2 KB on, glibc's memset uses `rep stosb`, which is slow to start. So the usual size takes two calls."""
    memset(out, 0, size // 2)
    memset(out + size // 2, 0, size - size // 2)


cdef inline bint is_blank(const void* block, size_t size) noexcept nogil:
    cdef size_t i
    for i in range(size):
        if (<const uint8_t*>block)[i]:
            return False
    return True


cdef inline bint fits(const void* members, int size, int count) noexcept nogil:
    """Whether a set of `size` bytes has no member from `count` on."""
    cdef const uint8_t* rest = <const uint8_t*>members + count // 8
    return count >= 8 * size or rest[0] >> count % 8 == 0 and is_blank(rest + 1, size - count // 8 - 1)


cdef inline void count_if(uint8_t* out, int at, bint holds) noexcept nogil:
    out[at * holds] += holds


cdef inline void mark(uint8_t* out, Word members) noexcept nogil:
    while members:
        out[pop_lowest(&members)] = 1


cdef inline void mark_all(uint8_t* out, const Word* members, int words) noexcept nogil:
    cdef int i
    for i in range(words):
        mark(out + 64 * i, members[i])


cdef inline void spell(uint8_t* out, Word members, int count) noexcept nogil:
    """As `mark`, but eight at a time, which suits full sets. It may clear up to seven bytes more."""
    cdef Word eight
    cdef int i
    for i in range((count + 7) >> 3):
        eight = (members & 127) * 0x0002040810204081ULL & 0x0101010101010101ULL | (members & 128) << 49
        memcpy(out + 8 * i, &eight, 8)
        members >>= 8


cdef inline void spell_all(uint8_t* out, const Word* members, int words, int count) noexcept nogil:
    cdef int i
    for i in range(words):
        if members[i]:
            spell(out + 64 * i, members[i], min(count - 64 * i, 64))


cdef inline void copy(void* out, const void* source, size_t size) noexcept nogil:
    """Most parts are empty in most missions, and the test is cheaper than the call."""
    if size:
        memcpy(out, source, size)


cdef inline void copy_rows(uint8_t* out, const uint8_t* rows, int count, int length, int stride) noexcept nogil:
    cdef int i
    if length == stride:
        memcpy(out, rows, count * length)
        return
    for i in range(count):
        memcpy(out + i * length, rows + i * stride, length)


cdef inline int counted_from(int observer, int seat, int players) noexcept nogil:
    return seat - observer + players * (seat < observer)
