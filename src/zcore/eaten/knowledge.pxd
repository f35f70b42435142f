# cython: language_level=3, cdivision=True
"""What is known of a hand. It is packed, which keeps a position within 1 KB."""

from libc.string cimport memset

from zcore.eaten.codes cimport HAND_LIMIT, LEVELS
from zcore.eaten.fields cimport Seat
from zcore.util.bits cimport Word, pop_lowest

cdef enum:
    GLIMPSE_BITS = 3  # a count up to HAND_LIMIT


cdef inline int times_shown(const Seat* seat, int card) noexcept nogil:
    cdef int count = 0
    cdef int i
    for i in range(HAND_LIMIT):
        count += seat.shown[i] == card + 1
    return count


cdef inline void mark_shown(Seat* seat, int card) noexcept nogil:
    """There must be room, as there is for any card in hand that is not marked yet."""
    cdef int i = HAND_LIMIT - 1
    while i and seat.shown[i - 1] <= card:
        seat.shown[i] = seat.shown[i - 1]
        i -= 1
    seat.shown[i] = card + 1


cdef inline bint unmark_shown(Seat* seat, int card) noexcept nogil:
    """Says whether such a card was marked."""
    cdef int i = 0
    while i < HAND_LIMIT and seat.shown[i] > card + 1:
        i += 1
    if i == HAND_LIMIT or seat.shown[i] != card + 1:
        return False
    while i < HAND_LIMIT - 1:
        seat.shown[i] = seat.shown[i + 1]
        i += 1
    seat.shown[i] = 0
    return True


cdef inline void expose(Seat* seat) noexcept nogil:
    """All come to know a survivor's whole hand."""
    cdef Word kinds = seat.hand.kinds
    cdef int place = seat.hand.size
    cdef int card
    memset(seat.shown, 0, HAND_LIMIT)
    while kinds:
        card = pop_lowest(&kinds)
        for _ in range(seat.hand.counts[card]):
            place -= 1
            seat.shown[place] = card + 1
    seat.hidden_zombies = 0


cdef inline int times_glimpsed(const Seat* seat, int viewer, int card) noexcept nogil:
    return seat.glimpsed[viewer] >> GLIMPSE_BITS * card & (1 << GLIMPSE_BITS) - 1


cdef inline void glimpse(Seat* seat, int viewer, int card, int change) noexcept nogil:
    seat.glimpsed[viewer] += change * (1 << GLIMPSE_BITS * card)


cdef inline void glimpse_all(Seat* seat, int viewer) noexcept nogil:
    cdef int card
    seat.glimpsed[viewer] = 0
    for card in range(LEVELS):
        glimpse(seat, viewer, card, seat.hand.counts[card])


cdef inline int times_known(const Seat* seat, int viewer, int card) noexcept nogil:
    """How many of a kind in this hand another seat, or the spectator, knows of."""
    if seat.is_zombie:
        return times_glimpsed(seat, viewer, card) if card < LEVELS else 0
    return times_shown(seat, card)
