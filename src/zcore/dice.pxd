# cython: language_level=3, cdivision=True

from libc.stdint cimport uint8_t

from zcore.util.rng cimport Rng, below


cdef inline int roll_die(Rng* rng) noexcept nogil:
    return 1 + below(rng, 6)


cdef inline int roll_hits(Rng* rng, int dice, int accuracy, uint8_t* faces) noexcept nogil:
    """Throws the dice, notes their faces, and counts those at or above the accuracy."""
    cdef int die
    cdef int hits = 0
    for die in range(dice):
        faces[die] = roll_die(rng)
        hits += faces[die] >= accuracy
    return hits


cdef enum:
    MAX_DICE = 4012  # a car among every figure that a mission may hold

# Fills odds[0 .. dice] with the probability of each number of successes, if `good` of a die's `sides` are one.
cdef void binomial(int dice, int good, int sides, double* odds) noexcept nogil
