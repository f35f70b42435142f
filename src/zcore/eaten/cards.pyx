"""Moving cards from place to place, and keeping track of who knows what."""

from libc.string cimport memmove, memset

from zcore.eaten.codes cimport HAND_LIMIT, LEVELS, MAX_RETURNED, SPECTATOR, Event
from zcore.eaten.fields cimport Position, Seat
from zcore.eaten.knowledge cimport expose, glimpse, glimpse_all, times_glimpsed, unmark_shown
from zcore.eaten.position cimport active, put, take
from zcore.protocol cimport require
from zcore.sink cimport tell
from zcore.util.bits cimport Word, bit, pop_lowest


cdef inline void deliver(Context* c, int seat, int card, int count, Place to) noexcept nogil:
    cdef Position* position = c.position
    cdef Seat* owner = &position.seats[seat]
    if to == Place.HAND:
        put(&owner.hand, card, count)
    elif to == Place.DISCARDS:
        put(&owner.discards, card, count)
    elif to == Place.PLAYED:
        put(&position.played, card, count)
    elif to == Place.SUPPLY:
        put(&position.supply, card, count)
    elif to == Place.ZOMBIE_DISCARDS:
        put(&position.zombie_discards, card, count)
    elif to == Place.HORDE:
        position.horde[position.horde_size] = card
        position.horde_size += 1
    else:
        owner.threats[owner.threat_count] = card
        owner.threat_count += 1


cdef void send(Context* c, int seat, int card, int count, Place origin, Place to) noexcept nogil:
    if to == Place.SUPPLY and card < LEVELS:
        to = Place.ZOMBIE_DISCARDS
    deliver(c, seat, card, count, to)
    # A drawn card is seen by its owner alone. A bought one is seen by all, which is told as the empty set.
    cdef int seen_by = 1 << seat if to == Place.HAND and origin != Place.SUPPLY else 0
    tell(c.sink, Event.CARDS_MOVED, -1 if origin == Place.BOX else seat, card, count, origin, to, -1, seen_by)


cdef void move_pile(Context* c, Pile* pile, Place origin, Place to) noexcept nogil:
    cdef Word kinds = pile.kinds
    cdef int card
    while kinds:
        card = pop_lowest(&kinds)
        send(c, c.position.active, card, pile.counts[card], origin, to)
    memset(pile, 0, sizeof(Pile))


cdef void tell_hand(Context* c, Event kind, int seat, int viewers) noexcept nogil:
    """A set of `viewers` of 0 is left out."""
    cdef int event[3 + HAND_LIMIT]
    cdef int length = 2 + (viewers != 0)
    cdef int card
    if c.sink:
        event[0], event[1], event[2] = kind, seat, viewers
        for card in range(c.rules.kind_count):
            for _ in range(c.position.seats[seat].hand.counts[card]):
                event[length] = card
                length += 1
        c.sink.record(c.sink, event, length)


cdef void show_hand(Context* c) noexcept nogil:
    expose(active(c))
    tell_hand(c, Event.HAND_SHOWN, c.position.active, 0)


cdef bint ready_deck(Context* c) noexcept nogil:
    cdef Seat* seat = active(c)
    if seat.deck.size == 0 and seat.discards.size:
        seat.deck = seat.discards
        memset(&seat.discards, 0, sizeof(Pile))
        tell(c.sink, Event.DECK_REBUILT, c.position.active)
    return seat.deck.size > 0


cdef void take_from_deck(Context* c, int card, Place to) noexcept nogil:
    take(&active(c).deck, card, 1)
    send(c, c.position.active, card, 1, Place.DECK, to)
    # All that a survivor owns is public, so with no deck left anyone can work the hand out.
    if active(c).deck.size == 0:
        expose(active(c))
        tell_hand(c, Event.HAND_DEDUCED, c.position.active, bit(SPECTATOR + 1) - 1)


cdef inline bint knows_hand(const Seat* seat, int viewer) noexcept nogil:
    cdef int known = 0
    cdef int card
    for card in range(LEVELS):
        known += times_glimpsed(seat, viewer, card)
    return known == seat.hand.size


cdef void deduce_zombie_hands(Context* c) noexcept nogil:
    """With the zombie deck empty, the zombies that a viewer cannot place must be in the one hand unknown to them."""
    cdef Position* position = c.position
    cdef int viewer, seat, suspects, suspect, viewers
    for viewer in range(SPECTATOR + 1):
        suspects = suspect = 0
        for seat in range(c.rules.players):
            if seat != viewer and position.seats[seat].is_zombie and not knows_hand(&position.seats[seat], viewer):
                suspects += 1
                suspect = seat
        if suspects == 1:
            glimpse_all(&position.seats[suspect], viewer)
    for seat in range(c.rules.players if c.sink else 0):
        if position.seats[seat].is_zombie:
            viewers = bit(seat)
            for viewer in range(SPECTATOR + 1):
                viewers |= knows_hand(&position.seats[seat], viewer) << viewer
            tell_hand(c, Event.HAND_DEDUCED, seat, viewers)


cdef bint ready_zombie_deck(Context* c) noexcept nogil:
    cdef Position* position = c.position
    if position.zombie_deck.size + position.returned_count == 0 and position.zombie_discards.size:
        deduce_zombie_hands(c)
        position.zombie_deck = position.zombie_discards
        memset(&position.zombie_discards, 0, sizeof(Pile))
        tell(c.sink, Event.DECK_REBUILT, -1)
    return position.zombie_deck.size + position.returned_count > 0


cdef void take_from_zombie_deck(Context* c, int card, Place to) noexcept nogil:
    cdef Position* position = c.position
    cdef int knower
    if position.returned_count == 0:
        take(&position.zombie_deck, card, 1)
        send(c, position.active, card, 1, Place.ZOMBIE_DECK, to)
        return
    position.returned_count -= 1
    knower = position.returned_by[position.returned_count]
    position.returned[position.returned_count] = position.returned_by[position.returned_count] = 0
    if to == Place.HAND and knower != position.active:
        glimpse(active(c), knower, card, 1)
    deliver(c, position.active, card, 1, to)
    cdef int seen_by = 1 << position.active | 1 << knower if to == Place.HAND else 0
    tell(c.sink, Event.CARDS_MOVED, position.active, card, 1, Place.ZOMBIE_DECK, to, -1, seen_by)


cdef void take_from_hand(Context* c, int seat, int card, Place to) noexcept nogil:
    cdef Seat* owner = &c.position.seats[seat]
    cdef int viewer
    take(&owner.hand, card, 1)
    if owner.is_zombie:
        for viewer in range(SPECTATOR + 1):
            if times_glimpsed(owner, viewer, card):
                glimpse(owner, viewer, card, -1)
    elif not unmark_shown(owner, card) and card < LEVELS and owner.hidden_zombies:
        owner.hidden_zombies -= 1
    send(c, seat, card, 1, Place.HAND, to)


cdef void return_zombie(Context* c, int card) noexcept nogil:
    cdef Position* position = c.position
    cdef int viewer
    require(position.returned_count < MAX_RETURNED, "too many zombies are returned")
    take(&active(c).hand, card, 1)
    position.returned[position.returned_count] = card
    position.returned_by[position.returned_count] = position.active
    position.returned_count += 1
    # Any card could have been the one, so nobody is sure of the hand any more.
    for viewer in range(SPECTATOR + 1):
        active(c).glimpsed[viewer] = 0
    tell(c.sink, Event.CARDS_MOVED, position.active, card, 1, Place.HAND, Place.ZOMBIE_DECK, -1, 1 << position.active)


cdef void take_from_horde(Context* c, int index, Place to) noexcept nogil:
    cdef Position* position = c.position
    cdef int card = position.horde[index]
    position.horde_size -= 1
    memmove(&position.horde[index], &position.horde[index + 1], position.horde_size - index)
    position.horde[position.horde_size] = 0
    deliver(c, position.active, card, 1, to)
    tell(c.sink, Event.CARDS_MOVED, position.active, card, 1, Place.HORDE, to, index, 0)
