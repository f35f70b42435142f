# cython: language_level=3

from libc.stdint cimport int16_t, uint32_t

from zcore.board.position cimport Context
from zcore.protocol cimport Head

# The value network's inputs, beside those of the situation.
cdef void describe_prospects(Context* c, int16_t* inputs) noexcept nogil
# The score of a finished game.
cdef double final_score(Context* c) noexcept nogil
cdef void appraise(
    const void* mission, Head* head, uint32_t first_round, bint second_opinion, double* values, double* wins
) noexcept nogil
