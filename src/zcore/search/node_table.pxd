# cython: language_level=3, cdivision=True
"""The hash table by which a search finds a node from its key.

It is open-addressed, and never more than half full. A slot holds the index of a node, or NO_NODE.
"""

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

cdef enum:
    NO_NODE = -1


cdef inline size_t slots_for(size_t nodes) noexcept nogil:
    cdef size_t slots = 2
    while slots < 2 * nodes:
        slots *= 2
    return slots


cdef inline void clear_table(int32_t* table, size_t slots) noexcept nogil:
    memset(table, NO_NODE, slots * sizeof(int32_t))


cdef inline int32_t* find_slot(int32_t* table, size_t slots, const void* nodes, size_t node_size,
                               uint64_t key) noexcept nogil:
    """The slot of the node with this key, or the free one where it belongs. A node must begin with its key."""
    cdef size_t slot = key & (slots - 1)
    while table[slot] != NO_NODE and (<const uint64_t*>(<const char*>nodes + table[slot] * node_size))[0] != key:
        slot = (slot + 1) & (slots - 1)
    return &table[slot]
