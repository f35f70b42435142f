"""Six-sided dice: rolls and their exact odds."""

from libc.stdint cimport int32_t, uint64_t

from zcore.util.rng cimport stream

MOST_DICE = MAX_DICE


cdef void binomial(int dice, int good, int sides, double* odds) noexcept nogil:
    cdef double hit = <double>good / sides
    cdef double miss = <double>(sides - good) / sides
    cdef int die, hits
    odds[0] = 1
    for die in range(1, dice + 1):
        odds[die] = odds[die - 1] * hit
        for hits in range(die - 1, 0, -1):
            odds[hits] = odds[hits] * miss + odds[hits - 1] * hit
        odds[0] *= miss


cdef int check_roll(int dice, int accuracy) except -1:
    if not (0 <= dice <= MAX_DICE and 1 <= accuracy <= 6):
        raise ValueError(f"a roll has 0 to {MOST_DICE} dice and an accuracy of 1 to 6")
    return 0


def hit_odds(int dice, int accuracy):
    """The probability of each number of hits, from none to all."""
    cdef double odds[MAX_DICE + 1]
    check_roll(dice, accuracy)
    binomial(dice, 7 - accuracy, 6, odds)
    return tuple([odds[hits] for hits in range(dice + 1)])


def roll_many(int dice, int accuracy, uint64_t seed, int32_t[::1] hits not None):
    """Fills the array with the hits of one roll each."""
    cdef uint8_t faces[MAX_DICE]
    cdef Rng rng = stream(seed, 0)
    cdef Py_ssize_t roll
    check_roll(dice, accuracy)
    with nogil:
        for roll in range(hits.shape[0]):
            hits[roll] = roll_hits(&rng, dice, accuracy, faces)
