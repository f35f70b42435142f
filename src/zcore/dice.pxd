# cython: language_level=3, cdivision=True

from zcore.rng cimport Rng, below


cdef inline int roll_die(Rng* rng) noexcept nogil:
    return 1 + below(rng, 6)


cdef inline int roll_hits(Rng* rng, int dice, int accuracy, int* faces) noexcept nogil:
    """Throws the dice, notes their faces, and counts those at or above the accuracy."""
    cdef int die
    cdef int hits = 0
    for die in range(dice):
        faces[die] = roll_die(rng)
        hits += faces[die] >= accuracy
    return hits


cdef enum:
    MAX_DICE = 762  # a car among every figure that a mission may hold

# Fills odds[0 .. dice] with the probability of each number of hits.
cdef void binomial(int dice, int accuracy, double* odds) noexcept nogil
