# cython: language_level=3
"""Small C arrays, to and from Python."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy


cdef inline list to_list(const uint8_t* first, int length):
    return [first[i] for i in range(length)]


cdef inline int checked_length(values, int room) except -1:
    if len(values) > room:
        raise ValueError(f"a list of {len(values)} is too long; there is room for {room}")
    return len(values)


cdef inline int fill(uint8_t* first, int room, values) except -1:
    """Copies the values to the start of an array, and returns how many there were."""
    cdef bytes block = bytes(values)
    memcpy(first, <const char*>block, checked_length(block, room))
    return len(block)
