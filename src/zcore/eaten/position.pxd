# cython: language_level=3, cdivision=True
"""The tables of the card game, and the primitives through which a position changes. See zombicide/_eaten/schema.py."""

from libc.stdint cimport int8_t, uint8_t, uint32_t

from zcore.eaten.codes cimport LEVELS, MAX_KINDS, VERBS, Prompt
from zcore.eaten.fields cimport Layout, Observed, Pile, Position, Seat
from zcore.protocol cimport Head
from zcore.sink cimport Sink
from zcore.util.bits cimport Word, bit, lowest, pop_lowest
from zcore.util.rng cimport Rng, below

cdef enum:
    ZOMBIES = (1 << LEVELS) - 1  # the first kinds of card, as a set
    UNKNOWN = 255  # a returned zombie that `forget` has turned over

# The threats, by their kind of zombie.
cdef enum:
    THREAT_DISCARD, THREAT_IGNORE_TEST, THREAT_ADD_ANYWHERE, THREAT_DRAW_SIX, THREAT_NO_ADDING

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
    uint8_t source  # the seat that is stolen from, or a LossSource

cdef struct CompiledRules:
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
    Layout at
    Observed observed

cdef struct Context:
    const CompiledRules* rules
    Position* position
    Sink* sink


cdef inline Context init_context(const void* rules, const Head* position, Sink* sink) noexcept nogil:
    return Context(<const CompiledRules*>rules, <Position*>position, sink)


cdef inline Seat* active(Context* c) noexcept nogil:
    return &c.position.seats[c.position.active]


cdef inline void ask(Context* c, Prompt prompt, int player) noexcept nogil:
    c.position.head.prompt = prompt
    c.position.head.to_act = <int8_t>player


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


cdef inline int attrition(Context* c) noexcept nogil:
    cdef int total = 0
    cdef int i
    for i in range(c.position.horde_size):
        total += c.rules.kinds[c.position.horde[i]].attrition
    return total


cdef inline int cards_owned(Context* c, int seat) noexcept nogil:
    cdef const Seat* owner = &c.position.seats[seat]
    cdef int played = c.position.played.size if seat == c.position.active else 0
    return 0 if owner.is_zombie else owner.hand.size + owner.deck.size + owner.discards.size + played
