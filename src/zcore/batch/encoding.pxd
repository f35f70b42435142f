# cython: language_level=3, cdivision=True

from libc.stdint cimport uint8_t, uint64_t

from zcore.batch.graph cimport MAX_ARRAYS, MAX_AXES, NOTE_WORDS
from zcore.protocol cimport ActionId, Game, Head

cdef enum Kind:
    FLAT, GRAPH, COMPACT

# What one row of named arrays holds now.
cdef struct Written:
    const Game* game  # NULL before the first time
    int actions
    uint64_t notes[NOTE_WORDS]

# Arrays with a row for each of several games. The flat encoding has one array, and the others have named arrays.
# One that nobody asked for is NULL, with a stride of 0.
cdef struct Rows:
    Kind kind
    int count  # of arrays
    int most_legal
    int mission_array  # the one that takes the number of the mission, or -1
    int sizes[MAX_AXES]
    size_t strides[MAX_ARRAYS]
    uint8_t blanks[MAX_ARRAYS]  # the byte that pads each
    uint8_t* arrays[MAX_ARRAYS]
    Written* written
    const void* network  # for `bot_with`


cdef class Encoding:
    cdef Rows shape  # without arrays
    cdef tuple setups
    cdef object network


cdef class Observations:
    cdef Rows rows
    cdef readonly Encoding encoding
    cdef Py_ssize_t size
    cdef list views  # keep the arrays' memory in place

    cdef int check_for(self, Encoding encoding, Py_ssize_t size) except -1


# Shortens a list of legal actions to the `most` that the heuristic rates highest, still ascending.
cdef int keep_best(
    const Rows* rows, const Game* game, const Head* position, ActionId* legal, int count, int most
) noexcept nogil
cdef void write_named_row(
    const Rows* rows, size_t row, int mission, const Game* game, const Head* position, int player,
    const ActionId* legal, int count,
) noexcept nogil
# Both must be of one encoding.
cdef void copy_rows(const Rows* target, const Rows* source, size_t first, size_t stop) noexcept nogil


cdef inline void write_row(
    const Rows* rows, size_t row, int mission, const Game* game, const Head* position, int player,
    const ActionId* legal, int count,
) noexcept nogil:
    """The game must be that of the encoding's setup number `mission`."""
    if rows.kind != FLAT:
        write_named_row(rows, row, mission, game, position, player, legal, count)
    else:
        game.observe(game.setup, position, player, rows.arrays[0] + row * rows.strides[0])
