# cython: language_level=3
"""Rows of zombies by type. Their length is a multiple of four, so they are read four counts at a time."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy

from zcore.util.bits cimport Word


cdef inline uint32_t four_counts(const uint8_t* first) noexcept nogil:
    cdef uint32_t counts = 0
    memcpy(&counts, first, 4)
    return counts


cdef inline void set_four_counts(uint8_t* first, uint32_t counts) noexcept nogil:
    memcpy(first, &counts, 4)


cdef inline uint32_t byte_mask(Word types) noexcept nogil:
    """The mask for `four_counts` that keeps the counts of the lowest four types of this set."""
    cdef uint8_t[4] order = [1, 2, 4, 8]
    cdef uint32_t mask = four_counts(order) & <uint32_t>(types & 15) * 0x01010101U
    return ((mask + 0x7F7F7F7FU) >> 7 & 0x01010101U) * 255


cdef inline Word four_types(const uint8_t* first) noexcept nogil:
    return (first[0] > 0) | (first[1] > 0) << 1 | (first[2] > 0) << 2 | (first[3] > 0) << 3


cdef inline Word types_among(const uint8_t* row, int width) noexcept nogil:
    """The set of the types that have a count."""
    cdef Word types = four_types(row)
    cdef int at = 4
    while at < width:
        types |= four_types(row + at) << at
        at += 4
    return types
