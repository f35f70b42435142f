"""What holds of every position at a prompt. Saves and pickles must pass this before the rules may touch them."""

from libc.string cimport memcmp, memset

from zcore.bits cimport Word, bit
from zcore.eaten.codes cimport Ending, Mode, Prompt, Result, Stage
from zcore.eaten.knowledge cimport GLIMPSE_BITS, times_glimpsed, times_shown
from zcore.eaten.position cimport (
    HAND_LIMIT, LEVELS, MAX_HORDE, MAX_KINDS, MAX_RETURNED, MAX_SEATS, MAX_THREATS, SPECTATOR, ZOMBIES, Pile,
    Position, Seat, active, count_among, lay_out,
)
from zcore.eaten.turn cimport work
from zcore.protocol cimport GAME_OVER


cdef bint is_sound(const Pile* pile, Word allowed) noexcept nogil:
    cdef Word kinds = 0
    cdef int size = 0
    cdef int card
    for card in range(MAX_KINDS):
        kinds |= <Word>(pile.counts[card] > 0) << card
        size += pile.counts[card]
    return kinds == pile.kinds and size == pile.size and kinds & ~allowed == 0


cdef const char* seat_flaw(Table* t, int index) noexcept nogil:
    cdef const Seat* seat = &t.position.seats[index]
    cdef Word allowed = bit(t.tables.kind_count) - 1 if index < t.tables.players and not seat.is_zombie else 0
    cdef int hidden_zombies = count_among(&seat.hand, ZOMBIES)
    cdef int card, place, viewer
    if not is_sound(&seat.hand, <Word>ZOMBIES if seat.is_zombie else allowed) or seat.hand.size > HAND_LIMIT:
        return "a hand is impossible"
    if not (is_sound(&seat.deck, allowed) and is_sound(&seat.discards, allowed)):
        return "a deck or a discard pile is impossible"
    if max(seat.is_zombie, seat.must_shed) > (index < t.tables.players) or seat.unseen:
        return "a seat's status is impossible"
    if seat.threat_count > MAX_THREATS * seat.is_zombie:
        return "a seat has too many threats"
    for card in range(seat.threat_count):
        if seat.threats[card] >= LEVELS:
            return "a threat is no zombie"
    for place in range(HAND_LIMIT):
        if seat.shown[place] > (seat.shown[place - 1] if place else <int>MAX_KINDS):
            return "what is known of a hand is garbled"
        card = seat.shown[place] - 1
        if card >= 0 and times_shown(seat, card) > seat.hand.counts[card] * (not seat.is_zombie):
            return "a card that is known to be in a hand is not there"
    for viewer in range(SPECTATOR + 1):
        if seat.glimpsed[viewer] >> GLIMPSE_BITS * LEVELS:
            return "what is known of a hand is garbled"
    for card in range(LEVELS):
        hidden_zombies -= times_shown(seat, card)
        for viewer in range(SPECTATOR + 1):
            if times_glimpsed(seat, viewer, card) > seat.hand.counts[card] * seat.is_zombie:
                return "a card that is known to be in a hand is not there"
    if seat.lurkers > hidden_zombies * (not seat.is_zombie):
        return "a card that is known to be in a hand is not there"
    return NULL


cdef void take_stock(Table* t, int* counts) noexcept nogil:
    cdef const Position* position = t.position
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
            counts[min(seat.threats[card], MAX_KINDS - 1)] += 1
    for i in range(position.horde_size):
        counts[min(position.horde[i], MAX_KINDS - 1)] += 1
    for i in range(position.returned_count):
        counts[min(position.returned[i], MAX_KINDS - 1)] += 1


cdef const char* cards_flaw(Table* t) noexcept nogil:
    cdef const Position* position = t.position
    cdef Word every = bit(t.tables.kind_count) - 1
    cdef int counts[MAX_KINDS]
    cdef int i
    if not (is_sound(&position.supply, every & ~<Word>ZOMBIES) and is_sound(&position.played, every)):
        return "the supply or the cards played are impossible"
    if not (is_sound(&position.zombie_deck, ZOMBIES) and is_sound(&position.zombie_discards, ZOMBIES)):
        return "the zombie deck or its discards are impossible"
    if position.horde_size > MAX_HORDE or position.returned_count > MAX_RETURNED:
        return "the horde or the returned zombies are too many"
    for i in range(position.horde_size):
        if position.horde[i] >= LEVELS:
            return "a card in the horde is no zombie"
    for i in range(position.returned_count):
        if position.returned[i] >= LEVELS or position.returned_by[i] >= t.tables.players:
            return "a returned zombie is impossible"
    if position.random_piles & ~t.tables.pile_choices:
        return "a pile of the supply does not exist"
    memset(counts, 0, sizeof(counts))
    take_stock(t, counts)
    for i in range(MAX_KINDS):
        if counts[i] != t.tables.box[i] + t.tables.kinds[i].copies * <int>(position.random_piles >> i & 1):
            return "the cards are not those of the box"
        if counts[i] > 255:
            return "there are more than 255 cards of one kind"
    if counts[0] + counts[1] + counts[2] + counts[3] + counts[4] > MAX_HORDE:
        return "there are more than 88 zombies"
    return NULL


cdef const char* table_flaw(Table* t) noexcept nogil:
    cdef const Position* position = t.position
    cdef const char* found
    cdef int living = 0
    cdef int seat
    if not 1 <= position.head.round <= (t.tables.max_rounds or 0x7FFFFFFF):
        return "the round is impossible"
    if max(position.active, position.adder) >= t.tables.players or position.card >= t.tables.kind_count:
        return "it is the turn of a seat or a card that does not exist"
    if position.stage > Stage.RETURNING or position.mode > Mode.FLEEING or position.result > Result.CAUGHT:
        return "the stage of the turn does not exist"
    for seat in range(MAX_SEATS):
        found = seat_flaw(t, seat)
        if found:
            return found
        living += seat < t.tables.players and not position.seats[seat].is_zombie
    if living < 1 + (position.head.ending != Ending.LAST_SURVIVOR):
        return "too few survivors are left"
    if not position.head.ending:
        if position.stage != Stage.STARTING_TURN and active(t).is_zombie != (position.stage >= Stage.ZOMBIE_DRAWING):
            return "the stage of the turn does not suit the seat"
        if position.played.size and not Stage.PLAYING <= position.stage <= Stage.LOSING_FROM_DECK:
            return "cards lie played outside a fight or a flight"
        if not position.mode and Stage.PLAYING <= position.stage <= Stage.LOSING_FROM_DECK:
            return "a survivor neither fights nor flees"
        if position.stage == Stage.LOSING_FROM_DECK and position.owed == 0:
            return "a card is lost that is not owed"
        if position.stage < Stage.STARTING_TURN and living < t.tables.players:
            return "a seat is eaten before the game begins"
    return cards_flaw(t)


cdef const char* flaw(const void* tables, const Head* head) noexcept nogil:
    cdef Table t = lay_out(tables, head, NULL)
    cdef Position copy = t.position[0]
    cdef const char* found = table_flaw(&t)
    if found:
        return found
    if head.manual > 1 or head.ending > Ending.HAND_OF_ZOMBIES:
        return "the ending does not exist"
    if head.ending:
        if head.prompt or head.to_act != GAME_OVER:
            return "the game is over, yet goes on"
        return NULL
    if head.to_act < 0 and not head.manual:
        return "chance is neither sampled nor manual"
    # Working on a copy must raise this very prompt again, and change nothing else.
    copy.head.prompt = Prompt.NO_PROMPT
    t.position = &copy
    work(&t)
    if head.prompt == Prompt.NO_PROMPT or memcmp(&copy, head, sizeof(Position)):
        return "the prompt does not follow from the position"
    return NULL
