# cython: language_level=3, cdivision=True
"""The tables and the position of the card game, and the primitives through which a position changes."""

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t

from zcore.bits cimport Word, bit, lowest, pop_lowest
from zcore.eaten.codes cimport VERBS, Event, Place, Prompt
from zcore.protocol cimport Head
from zcore.rng cimport Rng, below
from zcore.sink cimport Sink, tell

cdef enum:
    MAX_SEATS = 4
    SPECTATOR = 4  # a viewer with no seat
    LEVELS = 5  # kinds 0 to 4 are the zombies
    ZOMBIES = 31  # those kinds, as a set
    MAX_KINDS = 38
    HAND_LIMIT = 6
    MAX_THREATS = 3
    MAX_HORDE = 88  # every zombie that a card file may hold
    MAX_RETURNED = 16  # two zombie players' hands
    UNKNOWN = 255  # a returned zombie that `forget` has turned over

# The threats, by their kind of zombie.
cdef enum:
    THREAT_SHED, THREAT_IGNORE_TEST, THREAT_ADD_ANYWHERE, THREAT_DRAW_SIX, THREAT_NO_ADDING

cdef struct Kind:
    int level  # this and attrition are for zombies; the rest is for swag
    int attrition
    int cost
    int copies  # in its pile
    int values[3]  # by Value
    int draw
    uint32_t tags
    int bonus_value  # a Value
    int bonus  # for each other card played with the tag
    uint32_t bonus_tag
    int protects
    int price  # other swag cards to discard first
    bint one_use  # goes back to the supply at clean-up
    bint steals
    int horde_effect

cdef struct Action:
    uint8_t verb
    uint8_t card
    uint8_t seat

cdef struct Tables:
    int players
    int first
    int kind_count
    int decay
    bint cleanup_before_losses
    uint32_t max_rounds  # 0 for no limit
    Word playable[3]  # the kinds, by Mode
    Word pile_choices  # the kinds that a random pile may be
    int first_id[VERBS + 1]
    Action* actions
    int box[MAX_KINDS]  # cards of each kind in the game, apart from the random piles
    Kind kinds[MAX_KINDS]

# Cards in no order. A deck is a pile too: its top card is picked when it is drawn, so there is no order to leak.
cdef struct Pile:
    Word kinds  # those with a count
    uint16_t size
    uint8_t counts[MAX_KINDS]

cdef struct Seat:
    Pile hand
    Pile deck
    Pile discards
    # These two are read and written through knowledge.pxd.
    uint16_t glimpsed[SPECTATOR + 1]  # what each viewer knows a zombie player to hold: three bits a level
    uint8_t shown[HAND_LIMIT]  # a survivor's cards that all know to be in hand: each kind + 1, descending, then zeros
    uint8_t lurkers  # other cards in hand that all know to be zombies, of whatever level
    uint8_t unseen  # 0, except after `forget`: the cards that it took out of the hand
    uint8_t is_zombie
    uint8_t must_shed  # a level 1 threat waits for their refill
    uint8_t threat_count
    uint8_t threats[MAX_THREATS]  # oldest first

cdef struct Position:
    Head head
    uint8_t stage
    uint8_t active  # the seat whose turn it is
    uint8_t adder  # while ADDING, the seat that is asked
    uint8_t mode
    uint8_t result
    uint8_t card  # the one being resolved
    uint16_t owed  # see Stage
    uint16_t budget
    uint8_t horde_size
    uint8_t returned_count
    uint32_t spare
    Word random_piles  # the kinds that turned up
    Pile supply
    Pile played
    Pile zombie_deck  # beneath the returned cards
    Pile zombie_discards
    Seat seats[MAX_SEATS]
    uint8_t horde[MAX_HORDE]  # oldest first
    uint8_t returned[MAX_RETURNED]  # the last is on top
    uint8_t returned_by[MAX_RETURNED]

cdef struct Table:
    const Tables* tables
    Position* position
    Sink* sink


cdef inline Table lay_out(const void* tables, const Head* position, Sink* sink) noexcept nogil:
    return Table(<const Tables*>tables, <Position*>position, sink)


cdef inline Seat* active(Table* t) noexcept nogil:
    return &t.position.seats[t.position.active]


cdef inline void ask(Table* t, Prompt prompt, int player) noexcept nogil:
    t.position.head.prompt = prompt
    t.position.head.to_act = <int8_t>player


cdef inline void put(Pile* pile, int card, int count) noexcept nogil:
    pile.counts[card] += count
    pile.size += count
    pile.kinds |= <Word>(count > 0) << card


cdef inline void take(Pile* pile, int card, int count) noexcept nogil:
    pile.counts[card] -= count
    pile.size -= count
    pile.kinds &= ~(<Word>(pile.counts[card] == 0) << card)


cdef inline int random_card(Rng* rng, const Pile* pile, Word among, int total) noexcept nogil:
    """One of the `total` cards of the pile whose kinds are in the set."""
    cdef int place = below(rng, total)
    among &= pile.kinds
    while place >= pile.counts[lowest(among)]:
        place -= pile.counts[pop_lowest(&among)]
    return lowest(among)


cdef inline int count_among(const Pile* pile, Word among) noexcept nogil:
    cdef int count = 0
    among &= pile.kinds
    while among:
        count += pile.counts[pop_lowest(&among)]
    return count


cdef inline void tell_move(Table* t, int seat, int card, Place origin, Place to) noexcept nogil:
    tell(t.sink, Event.CARDS_MOVED, seat, card, 1, origin, to, -1)


cdef inline Word swag_in(const Pile* pile) noexcept nogil:
    return pile.kinds & ~<Word>ZOMBIES


cdef inline bint holds(const Pile* pile, int card) noexcept nogil:
    return (pile.kinds & bit(card)) != 0


cdef inline bint has_threat(const Seat* seat, int threat) noexcept nogil:
    cdef int i
    for i in range(seat.threat_count):
        if seat.threats[i] == threat:
            return True
    return False


cdef inline int attrition(Table* t) noexcept nogil:
    cdef int total = 0
    cdef int i
    for i in range(t.position.horde_size):
        total += t.tables.kinds[t.position.horde[i]].attrition
    return total


cdef inline int cards_owned(Table* t, int seat) noexcept nogil:
    cdef const Seat* owner = &t.position.seats[seat]
    cdef int played = t.position.played.size if seat == t.position.active else 0
    return 0 if owner.is_zombie else owner.hand.size + owner.deck.size + owner.discards.size + played
