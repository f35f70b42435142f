"""Sound play of the card game, from the values on the cards. It reads no hand or deck but the asked player's own."""

from libc.stdint cimport uint32_t

from zcore.eaten.codes cimport LEVELS, MAX_KINDS, MAX_SEATS, LossSource, Mode, Value, Verb
from zcore.eaten.encounter cimport Encounter, encounter_with
from zcore.eaten.engine cimport returns, settle, step
from zcore.eaten.fields cimport Pile
from zcore.eaten.invariants cimport broken_invariant
from zcore.eaten.legal cimport playable
from zcore.eaten.position cimport (
    THREAT_DISCARD, THREAT_IGNORE_TEST, Action, Context, Kind, active, cards_owned, init_context, put,
)
from zcore.protocol cimport ActionId, Bot, Head, best_rated
from zcore.state cimport Setup
from zcore.util.bits cimport Word, pop_lowest
from zcore.util.rng cimport Rng

cdef enum:
    LONGEST_PLAYOUT = 2000
    RATING_SCALE = 4  # playouts are noisy, so search does better when it leans on the ratings


cdef inline float worth(const Kind* kind) noexcept nogil:
    """What a card adds to a hand, in points of fight."""
    cdef int fight = kind.values[<int>Value.FIGHT_VALUE]
    cdef int flee = kind.values[<int>Value.FLEE_VALUE]
    return (
        max(fight, 0.7 * flee) + 0.3 * min(fight, flee) + 0.8 * kind.draw + 0.3 * kind.values[<int>Value.SCAVENGE_VALUE]
        + 0.6 * kind.bonus + 0.7 * kind.protects + 0.8 * kind.steals - 0.6 * kind.price - 1.5 * kind.one_use
    )


cdef float average_worth(Context* c, const Pile* pile) noexcept nogil:
    cdef Word kinds = pile.kinds
    cdef float total = 0
    cdef int card
    while kinds:
        card = pop_lowest(&kinds)
        total += pile.counts[card] * worth(&c.rules.kinds[card])
    return total / max(pile.size, 1)


cdef float rate_mode(Context* c, int mode) noexcept nogil:
    """The cards that playing the whole hand would gain or lose."""
    cdef Pile cards = c.position.played
    cdef Word kinds = playable(c, mode)
    cdef Encounter encounter
    cdef int card
    while kinds:
        card = pop_lowest(&kinds)
        put(&cards, card, active(c).hand.counts[card])
    encounter = encounter_with(c, &cards, mode)
    return 0.4 * encounter.budget + 0.4 * encounter.kills - encounter.losses


cdef inline float rating(Context* c, Action action) noexcept nogil:
    cdef const Kind* kind = &c.rules.kinds[action.card]
    cdef int verb = action.verb
    if verb == Verb.FIGHT or verb == Verb.FLEE:
        return rate_mode(c, Mode.FIGHTING if verb == Verb.FIGHT else Mode.FLEEING)
    if verb == Verb.PLAY:
        # Draws need room in the hand, and a price is best paid with cards that cannot be played.
        return 2 - 0.2 * (kind.draw > 1) - 0.5 * kind.price - kind.one_use
    if verb == Verb.BUY:
        return 0.5 + 0.5 * worth(kind) - 0.1 * kind.cost
    if verb == Verb.LOSE and action.source == LossSource.LOSE_DECK:
        return -average_worth(c, &active(c).deck if active(c).deck.size else &active(c).discards)
    if verb in (Verb.LOSE, Verb.DISCARD):
        return -worth(kind)
    if verb == Verb.STEAL:
        return worth(kind)
    if verb == Verb.ADD:
        return 1 + 0.2 * kind.attrition + 0.1 * kind.level
    if verb == Verb.THREAT:
        return action.card == THREAT_DISCARD or action.card == THREAT_IGNORE_TEST
    if verb == Verb.RETURN:
        return 0.5 if action.card >= LEVELS - 2 else -0.5
    if verb == Verb.DRAW:
        # Emptying the zombie deck would hand the survivors the game.
        return 1 if c.position.zombie_deck.size + c.position.zombie_discards.size > 4 else -1
    return 0


cdef void rate(const Bot* bot, const Head* head, const ActionId* legal, int count, float* ratings) noexcept nogil:
    cdef Context c = init_context(bot.data, head, NULL)
    cdef int i
    for i in range(count):
        ratings[i] = RATING_SCALE * rating(&c, c.rules.actions[legal[i]])


cdef int advise(const Bot* bot, const Head* head, const ActionId* legal, int count, Rng* rng) noexcept nogil:
    cdef float ratings[MAX_SEATS * MAX_KINDS]
    rate(bot, head, legal, count, ratings)
    return legal[best_rated(ratings, count, rng)]


cdef void appraise(const Bot* bot, Head* head, uint32_t first_round, double* values, double* wins) noexcept nogil:
    """Games are short, so this simply plays one out. One that drags on is shared out by the cards owned."""
    cdef ActionId legal[MAX_SEATS * MAX_KINDS]
    cdef Context c = init_context(bot.data, head, NULL)
    cdef int count = settle(bot.data, head, NULL, legal)
    cdef int total = 0
    cdef int seat
    for _ in range(LONGEST_PLAYOUT):
        if count == 0:
            returns(bot.data, head, values)
            for seat in range(c.rules.players):
                wins[seat] = values[seat] > 0
            return
        count = step(bot.data, head, advise(bot, head, legal, count, &head.rng), NULL, legal)
    for seat in range(c.rules.players):
        total += cards_owned(&c, seat)
    for seat in range(c.rules.players):
        values[seat] = wins[seat] = <double>cards_owned(&c, seat) / max(total, 1)


def attach(Setup setup not None):
    """Gives a setup of the card game its bot."""
    if <void*>setup.game.broken_invariant != <void*>broken_invariant:
        raise TypeError("this is no setup of the card game")
    setup.game.bot = Bot(
        data=setup.game.setup, network=NULL, second_plan=False, situation_size=0, action_size=0, advise=advise,
        rate=rate, appraise=appraise, describe=NULL,
    )
