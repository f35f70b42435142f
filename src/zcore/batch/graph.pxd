# cython: language_level=3, cdivision=True
"""What the graph encodings of all games share.

A game's setup lists its axes (`graph_sizes`) and its arrays (`graph_arrays`). An array's last axis may be a struct,
whose fields name its features. Features are bytes and are padded with 0; pointers are Indexes and are padded with -1.
The arrays keep their contents from one position to the next, so a game writes only what can have changed.
"""

from libc.stdint cimport int16_t, uint8_t, uint64_t

ctypedef int16_t Index

cdef enum:
    MAX_ARRAYS = 64
    MAX_AXES = 32
    NOTE_WORDS = 7

# Every game's arrays begin with these three, and its axes with this one. The rows come cleared.
cdef enum:
    LEGAL_IDS, ACTIONS, ACTION_POINTERS, SHARED_ARRAYS

cdef enum:
    ACTION_AXIS

# One game's share of the arrays.
cdef struct Graph:
    uint8_t** arrays
    const size_t* strides  # the bytes of one game in each
    const int* sizes  # of the axes, with their padding
    size_t row
    uint64_t* notes  # NOTE_WORDS for the game to use as it likes; 0 while the arrays are blank
    bint is_blank  # it holds nothing but padding, so what never changes must be written too


cdef inline void* array_of(const Graph* graph, int which) noexcept nogil:
    return graph.arrays[which] + graph.row * graph.strides[which]


cdef inline uint8_t saturated(long long count) noexcept nogil:
    return <uint8_t>min(count, 255)
