"""What holds of every position at a prompt. Saves and pickles must pass this before the rules may touch them."""

from libc.string cimport memcmp, memset

from zcore.bits cimport Word, bit
from zcore.codes cimport GAME_OVER, MAX_ROUND, Ending
from zcore.eaten.codes cimport (
    HAND_LIMIT, LEVELS, MAX_HORDE, MAX_RETURNED, MAX_SEATS, MAX_THREATS, Mode, Prompt, Result, Stage,
)
from zcore.eaten.knowledge cimport GLIMPSE_BITS, times_glimpsed, times_shown
from zcore.eaten.position cimport MAX_KINDS, SPECTATOR, ZOMBIES, Pile, Position, Seat, active, count_among, init_context
from zcore.eaten.turn cimport work


cdef bint is_valid(const Pile* pile, Word allowed) noexcept nogil:
    cdef Word kinds = 0
    cdef int size = 0
    cdef int card
    for card in range(MAX_KINDS):
        kinds |= <Word>(pile.counts[card] > 0) << card
        size += pile.counts[card]
    return kinds == pile.kinds and size == pile.size and kinds & ~allowed == 0


cdef const char* check_seat(Context* c, int index) noexcept nogil:
    cdef const Seat* seat = &c.position.seats[index]
    cdef Word allowed = bit(c.rules.kind_count) - 1 if index < c.rules.players and not seat.is_zombie else 0
    cdef int unknown_zombies = count_among(&seat.hand, ZOMBIES)
    cdef int card, place, viewer
    if not is_valid(&seat.hand, <Word>ZOMBIES if seat.is_zombie else allowed) or seat.hand.size > HAND_LIMIT:
        return "a hand is impossible"
    if not (is_valid(&seat.deck, allowed) and is_valid(&seat.discards, allowed)):
        return "a deck or a discard pile is impossible"
    if max(seat.is_zombie, seat.must_discard) > (index < c.rules.players) or seat.unseen:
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
            counts[min(seat.threats[card], MAX_KINDS - 1)] += 1
    for i in range(position.horde_size):
        counts[min(position.horde[i], MAX_KINDS - 1)] += 1
    for i in range(position.returned_count):
        counts[min(position.returned[i], MAX_KINDS - 1)] += 1


cdef const char* check_cards(Context* c) noexcept nogil:
    cdef const Position* position = c.position
    cdef Word every = bit(c.rules.kind_count) - 1
    cdef int counts[MAX_KINDS]
    cdef int returnable = position.returned_count
    cdef int i
    for i in range(MAX_SEATS):
        returnable += position.seats[i].hand.size if position.seats[i].is_zombie else 0
    if not (is_valid(&position.supply, every & ~<Word>ZOMBIES) and is_valid(&position.played, every)):
        return "the supply or the cards played are impossible"
    if not (is_valid(&position.zombie_deck, ZOMBIES) and is_valid(&position.zombie_discards, ZOMBIES)):
        return "the zombie deck or its discards are impossible"
    if position.horde_size > MAX_HORDE or returnable > MAX_RETURNED:
        return "the horde or the returned zombies are too many"
    for i in range(position.horde_size):
        if position.horde[i] >= LEVELS:
            return "a card in the horde is no zombie"
    for i in range(position.returned_count):
        if position.returned[i] >= LEVELS or position.returned_by[i] >= c.rules.players:
            return "a returned zombie is impossible"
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
    if max(position.active, position.adder) >= c.rules.players or position.card >= c.rules.kind_count:
        return "it is the turn of a seat or a card that does not exist"
    if position.stage > Stage.RETURNING or position.mode > Mode.FLEEING or position.result > Result.CAUGHT:
        return "the stage of the turn does not exist"
    for seat in range(MAX_SEATS):
        found = check_seat(c, seat)
        if found:
            return found
        living += seat < c.rules.players and not position.seats[seat].is_zombie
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
    cdef const char* found = check_table(&c)
    if found:
        return found
    if head.manual > 1 or head.ending > Ending.HAND_OF_ZOMBIES:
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
