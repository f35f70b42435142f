# cython: language_level=3

from libc.stdint cimport int16_t, uint32_t

from zcore.board.model.context cimport Context
from zcore.protocol cimport Head

cdef struct Outlook:
    double score  # expected; a win is 1
    double win  # its chance

# Of a finished game, or of one where a round begins. `inputs` gets the value network's, unless the game is over.
cdef Outlook outlook_of(Context* c, int16_t* inputs) noexcept nogil
cdef void appraise(
    const void* mission, Head* head, uint32_t first_round, bint second_opinion, double* values, double* wins
) noexcept nogil


cdef inline double discounted(double score, int rounds) noexcept nogil:
    """An early win beats a late one, or else nobody would hurry."""
    for _ in range(rounds):
        score *= 0.99
    return score
