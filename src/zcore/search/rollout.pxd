# cython: language_level=3

from libc.stdint cimport int64_t

from zcore.protocol cimport Game, Head

# Plays at random, or by the game's heuristic, to the end or the limit. Returns the number of decisions made.
cdef int64_t play_out(const Game* game, Head* position, bint heuristic, int64_t limit) noexcept nogil
