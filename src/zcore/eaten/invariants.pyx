"""What holds of every position at a prompt. Saves and pickles must pass this before the rules may touch them."""

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy, memset

from zcore.codes cimport GAME_OVER, MAX_ROUND, Ending
from zcore.eaten.codes cimport (
    HAND_LIMIT, LEVELS, MAX_HORDE, MAX_KINDS, MAX_RETURNED, MAX_SEATS, SPECTATOR, Prompt, Stage,
)
from zcore.eaten.fields cimport Pile, Position, Seat
from zcore.eaten.knowledge cimport mark_shown, times_glimpsed, times_shown
from zcore.eaten.position cimport ZOMBIES, active, count_among, init_context, swag_in
from zcore.eaten.schema cimport out_of_range
from zcore.eaten.turn cimport work
from zcore.util.bits cimport Word


cdef void derive_pile(Pile* pile) noexcept nogil:
    cdef int card
    pile.kinds = pile.size = 0
    for card in range(MAX_KINDS):
        pile.kinds |= <Word>(pile.counts[card] > 0) << card
        pile.size += pile.counts[card]


cdef void sort_shown(Seat* seat) noexcept nogil:
    cdef uint8_t shown[HAND_LIMIT]
    cdef int i
    memcpy(shown, seat.shown, HAND_LIMIT)
    memset(seat.shown, 0, HAND_LIMIT)
    for i in range(HAND_LIMIT):
        if shown[i]:
            mark_shown(seat, shown[i] - 1)


cdef const char* complete(const void* rules, Head* head) noexcept nogil:
    cdef Context c = init_context(rules, head, NULL)
    cdef Seat* seat
    cdef int i
    derive_pile(&c.position.supply)
    derive_pile(&c.position.played)
    derive_pile(&c.position.zombie_deck)
    derive_pile(&c.position.zombie_discards)
    for i in range(MAX_SEATS):
        seat = &c.position.seats[i]
        derive_pile(&seat.hand)
        derive_pile(&seat.deck)
        derive_pile(&seat.discards)
        seat.unseen = 0
        sort_shown(seat)
    return out_of_range(&c)


cdef const char* check_seat(Context* c, int index) noexcept nogil:
    cdef const Seat* seat = &c.position.seats[index]
    cdef int unknown_zombies = count_among(&seat.hand, ZOMBIES)
    cdef int card, place, viewer
    if seat.hand.size > HAND_LIMIT or seat.is_zombie and swag_in(&seat.hand):
        return "a hand is impossible"
    if seat.deck.size + seat.discards.size if seat.is_zombie else seat.threat_count:
        return "a zombie player has a deck, or a survivor a threat"
    for place in range(HAND_LIMIT):
        card = seat.shown[place] - 1
        if card >= 0 and times_shown(seat, card) > seat.hand.counts[card] * (not seat.is_zombie):
            return "a card that is known to be in a hand is not there"
    for card in range(LEVELS):
        unknown_zombies -= times_shown(seat, card)
        for viewer in range(SPECTATOR + 1):
            if times_glimpsed(seat, viewer, card) > seat.hand.counts[card] * seat.is_zombie:
                return "a card that is known to be in a hand is not there"
    if seat.hidden_zombies > unknown_zombies * (not seat.is_zombie):
        return "a card that is known to be in a hand is not there"
    return NULL


cdef void count_cards(Context* c, int* counts) noexcept nogil:
    cdef const Position* position = c.position
    cdef const Seat* seat
    cdef int card, i
    for card in range(MAX_KINDS):
        counts[card] = position.supply.counts[card] + position.played.counts[card]
        counts[card] += position.zombie_deck.counts[card] + position.zombie_discards.counts[card]
    for i in range(MAX_SEATS):
        seat = &position.seats[i]
        for card in range(MAX_KINDS):
            counts[card] += seat.hand.counts[card] + seat.deck.counts[card] + seat.discards.counts[card]
        for card in range(seat.threat_count):
            counts[seat.threats[card]] += 1
    for i in range(position.horde_size):
        counts[position.horde[i]] += 1
    for i in range(position.returned_count):
        counts[position.returned[i]] += 1


cdef const char* check_cards(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef int counts[MAX_KINDS]
    cdef int returnable = position.returned_count
    cdef int i
    for i in range(MAX_SEATS):
        returnable += position.seats[i].hand.size if position.seats[i].is_zombie else 0
    if position.supply.kinds & ZOMBIES or swag_in(&position.zombie_deck) or swag_in(&position.zombie_discards):
        return "zombies and swag are mixed up"
    if returnable > MAX_RETURNED:
        return "the returned zombies are too many"
    if position.random_piles & ~c.rules.pile_choices:
        return "a pile of the supply does not exist"
    memset(counts, 0, sizeof(counts))
    count_cards(c, counts)
    for i in range(MAX_KINDS):
        if counts[i] != c.rules.box[i] + c.rules.kinds[i].copies * <int>(position.random_piles >> i & 1):
            return "the cards are not those of the box"
        if counts[i] > 255:
            return "there are more than 255 cards of one kind"
    if counts[0] + counts[1] + counts[2] + counts[3] + counts[4] > MAX_HORDE:
        return "there are more than 88 zombies"
    return NULL


cdef const char* check_table(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef const char* found
    cdef int living = 0
    cdef int seat
    if not 1 <= position.head.round <= (c.rules.max_rounds or <unsigned>MAX_ROUND):
        return "the round is impossible"
    for seat in range(c.rules.players):
        found = check_seat(c, seat)
        if found:
            return found
        living += not position.seats[seat].is_zombie
    if living < 1 + (position.head.ending != Ending.LAST_SURVIVOR):
        return "too few survivors are left"
    if not position.head.ending:
        if position.stage != Stage.STARTING_TURN and active(c).is_zombie != (position.stage >= Stage.ZOMBIE_DRAWING):
            return "the stage of the turn does not suit the seat"
        if position.played.size and not Stage.PLAYING <= position.stage <= Stage.LOSING_FROM_DECK:
            return "cards lie played outside a fight or a flight"
        if not position.mode and Stage.PLAYING <= position.stage <= Stage.LOSING_FROM_DECK:
            return "a survivor neither fights nor flees"
        if position.stage == Stage.LOSING_FROM_DECK and position.owed == 0:
            return "a card is lost that is not owed"
        if position.stage < Stage.STARTING_TURN and living < c.rules.players:
            return "a seat is eaten before the game begins"
    return check_cards(c)


cdef const char* broken_invariant(const void* rules, const Head* head) noexcept nogil:
    cdef Context c = init_context(rules, head, NULL)
    cdef Position copy = c.position[0]
    cdef const char* found = complete(rules, &copy.head)
    if found == NULL and memcmp(&copy, head, sizeof(Position)):
        return "a field does not follow from the others"
    if found == NULL:
        found = check_table(&c)
    if found:
        return found
    if head.manual > 1 or head.ending > Ending.GAVE_UP:
        return "the ending does not exist"
    if Ending.MAX_ROUNDS < head.ending < Ending.LAST_SURVIVOR:
        return "the ending is the other game's"
    if head.ending:
        if head.prompt or head.to_act != GAME_OVER:
            return "the game is over, yet goes on"
        return NULL
    if head.to_act < 0 and not head.manual:
        return "chance is neither sampled nor manual"
    # Working on a copy must raise this very prompt again, and change nothing else.
    copy.head.prompt = Prompt.NO_PROMPT
    c.position = &copy
    work(&c)
    if head.prompt == Prompt.NO_PROMPT or memcmp(&copy, head, sizeof(Position)):
        return "the prompt does not follow from the position"
    return NULL
