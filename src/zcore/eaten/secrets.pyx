"""Hidden information. Views, observations, keys and determinizations are all made from a position after `forget`."""

from zcore.eaten.codes cimport LEVELS, SPECTATOR
from zcore.eaten.fields cimport Pile, Position, Seat
from zcore.eaten.knowledge cimport times_known
from zcore.eaten.position cimport UNKNOWN, ZOMBIES, CompiledRules, count_among, put, random_card, take
from zcore.util.bits cimport Word, pop_lowest


cdef void hide_hand(Seat* seat, int viewer, Pile* deck) noexcept nogil:
    cdef Word kinds = seat.hand.kinds
    cdef int card, hidden
    while kinds:
        card = pop_lowest(&kinds)
        hidden = seat.hand.counts[card] - times_known(seat, viewer, card)
        take(&seat.hand, card, hidden)
        put(deck, card, hidden)
        seat.unseen += hidden


cdef void forget(const void* rules, Head* head, int viewer) noexcept nogil:
    """Puts every card that the viewer cannot place back into the deck that it came from."""
    cdef Position* position = <Position*>head
    cdef Seat* seat
    cdef int i, other
    for i in range((<const CompiledRules*>rules).players):
        seat = &position.seats[i]
        if i != viewer:
            hide_hand(seat, viewer, &position.zombie_deck if seat.is_zombie else &seat.deck)
        for other in range(SPECTATOR):  # All that the viewer knows the others to know is what is public.
            if other != viewer:
                seat.glimpsed[other] = seat.glimpsed[SPECTATOR] if other != i else 0
    for i in range(position.returned_count):
        if position.returned_by[i] != viewer:
            put(&position.zombie_deck, position.returned[i], 1)
            position.returned[i] = UNKNOWN


cdef inline int deal_from(Head* head, Pile* deck, Word among) noexcept nogil:
    cdef int card = random_card(&head.rng, deck, among, count_among(deck, among))
    take(deck, card, 1)
    return card


cdef void redeal(const void* rules, Head* head) noexcept nogil:
    cdef Position* position = <Position*>head
    cdef Seat* seat
    cdef Pile* deck
    cdef int i, dealt
    for i in range((<const CompiledRules*>rules).players):
        seat = &position.seats[i]
        deck = &position.zombie_deck if seat.is_zombie else &seat.deck
        for dealt in range(seat.unseen):
            put(&seat.hand, deal_from(head, deck, <Word>ZOMBIES if dealt < seat.hidden_zombies else ~<Word>0), 1)
        seat.unseen = 0
    for i in range(position.returned_count):
        if position.returned[i] >= LEVELS:
            position.returned[i] = deal_from(head, &position.zombie_deck, ZOMBIES)
