"""Moving cards from place to place, and keeping track of who knows what."""

from libc.string cimport memmove, memset

from zcore.bits cimport Word, pop_lowest
from zcore.eaten.codes cimport Event
from zcore.eaten.knowledge cimport expose, glimpse, glimpse_all, times_glimpsed, unmark_shown
from zcore.eaten.position cimport (
    HAND_LIMIT, LEVELS, MAX_RETURNED, SPECTATOR, Position, Seat, active, put, take, tell_move,
)
from zcore.sink cimport tell


cdef inline void deliver(Table* t, int seat, int card, int count, Place to) noexcept nogil:
    cdef Position* position = t.position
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


cdef void send(Table* t, int seat, int card, int count, Place origin, Place to) noexcept nogil:
    if to == Place.SUPPLY and card < LEVELS:
        to = Place.ZOMBIE_DISCARDS
    deliver(t, seat, card, count, to)
    tell(t.sink, Event.CARDS_MOVED, seat, card, count, origin, to, -1)


cdef void move_pile(Table* t, Pile* pile, Place origin, Place to) noexcept nogil:
    cdef Word kinds = pile.kinds
    cdef int card
    while kinds:
        card = pop_lowest(&kinds)
        send(t, t.position.active, card, pile.counts[card], origin, to)
    memset(pile, 0, sizeof(Pile))


cdef void show_hand(Table* t) noexcept nogil:
    cdef int event[2 + HAND_LIMIT]
    cdef int length = 2
    cdef int card
    expose(active(t))
    if t.sink:
        event[0], event[1] = Event.HAND_SHOWN, t.position.active
        for card in range(t.tables.kind_count):
            for _ in range(active(t).hand.counts[card]):
                event[length] = card
                length += 1
        t.sink.record(t.sink, event, length)


cdef bint ready_deck(Table* t) noexcept nogil:
    cdef Seat* seat = active(t)
    if seat.deck.size == 0 and seat.discards.size:
        seat.deck = seat.discards
        memset(&seat.discards, 0, sizeof(Pile))
        tell(t.sink, Event.RESHUFFLED, t.position.active)
    return seat.deck.size > 0


cdef void take_from_deck(Table* t, int card, Place to) noexcept nogil:
    take(&active(t).deck, card, 1)
    send(t, t.position.active, card, 1, Place.DECK, to)
    # All that a survivor owns is public, so with no deck left anyone can work the hand out.
    if active(t).deck.size == 0:
        expose(active(t))


cdef void deduce_zombie_hands(Table* t) noexcept nogil:
    """With the zombie deck empty, the zombies that a viewer cannot place must be in the one hand unknown to them."""
    cdef Position* position = t.position
    cdef int viewer, seat, card, known, suspects, suspect
    for viewer in range(SPECTATOR + 1):
        suspects = suspect = 0
        for seat in range(t.tables.players):
            known = 0
            for card in range(LEVELS):
                known += times_glimpsed(&position.seats[seat], viewer, card)
            if seat != viewer and position.seats[seat].is_zombie and known < position.seats[seat].hand.size:
                suspects += 1
                suspect = seat
        if suspects == 1:
            glimpse_all(&position.seats[suspect], viewer)


cdef bint ready_zombie_deck(Table* t) noexcept nogil:
    cdef Position* position = t.position
    if position.zombie_deck.size + position.returned_count == 0 and position.zombie_discards.size:
        deduce_zombie_hands(t)
        position.zombie_deck = position.zombie_discards
        memset(&position.zombie_discards, 0, sizeof(Pile))
        tell(t.sink, Event.RESHUFFLED, -1)
    return position.zombie_deck.size + position.returned_count > 0


cdef void take_from_zombie_deck(Table* t, int card, Place to) noexcept nogil:
    cdef Position* position = t.position
    cdef int knower
    if position.returned_count == 0:
        take(&position.zombie_deck, card, 1)
        send(t, position.active, card, 1, Place.ZOMBIE_DECK, to)
        return
    position.returned_count -= 1
    knower = position.returned_by[position.returned_count]
    if to == Place.HAND and knower != position.active:
        glimpse(active(t), knower, card, 1)
    position.returned[position.returned_count] = position.returned_by[position.returned_count] = 0
    send(t, position.active, card, 1, Place.ZOMBIE_TOP, to)


cdef void take_from_hand(Table* t, int seat, int card, Place to) noexcept nogil:
    cdef Seat* owner = &t.position.seats[seat]
    cdef int viewer
    take(&owner.hand, card, 1)
    if owner.is_zombie:
        for viewer in range(SPECTATOR + 1):
            if times_glimpsed(owner, viewer, card):
                glimpse(owner, viewer, card, -1)
    elif not unmark_shown(owner, card) and card < LEVELS and owner.lurkers:
        owner.lurkers -= 1
    send(t, seat, card, 1, Place.HAND, to)


cdef void return_zombie(Table* t, int card) noexcept nogil:
    cdef Position* position = t.position
    cdef int viewer
    # Play never fills the list. The guard is for a forged position.
    if position.returned_count == MAX_RETURNED:
        take_from_hand(t, position.active, card, Place.ZOMBIE_DISCARDS)
        return
    take(&active(t).hand, card, 1)
    position.returned[position.returned_count] = card
    position.returned_by[position.returned_count] = position.active
    position.returned_count += 1
    # Any card could have been the one, so nobody is sure of the hand any more.
    for viewer in range(SPECTATOR + 1):
        active(t).glimpsed[viewer] = 0
    tell_move(t, position.active, card, Place.HAND, Place.ZOMBIE_TOP)


cdef void take_from_horde(Table* t, int index, Place to) noexcept nogil:
    cdef Position* position = t.position
    cdef int card = position.horde[index]
    position.horde_size -= 1
    memmove(&position.horde[index], &position.horde[index + 1], position.horde_size - index)
    position.horde[position.horde_size] = 0
    deliver(t, position.active, card, 1, to)
    tell(t.sink, Event.CARDS_MOVED, position.active, card, 1, Place.HORDE, to, index)
