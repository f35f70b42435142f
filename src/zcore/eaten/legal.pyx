"""The answers to each prompt, and why an answer is refused."""

from libc.string cimport memset

from zcore.codes cimport Refusal
from zcore.eaten.codes cimport HAND_LIMIT, LEVELS, MAX_KINDS, MAX_SEATS, LossSource, Prompt, Result, Stage, Verb
from zcore.eaten.fields cimport Position, Seat
from zcore.eaten.position cimport (
    THREAT_ADD_ANYWHERE, THREAT_IGNORE_TEST, THREAT_NO_ADDING, ZOMBIES, Action, active, count_among, has_threat, holds,
    init_context, put, swag_in,
)
from zcore.util.bits cimport bit, pop_lowest


cdef inline bint is_neighbor(Context* c, int seat) noexcept nogil:
    """Whether the active survivor is the nearest living one to this seat, on either side."""
    cdef int players = c.rules.players
    cdef int left = (seat + 1) % players
    cdef int right = (seat + players - 1) % players
    while c.position.seats[left].is_zombie:
        left = (left + 1) % players
    while c.position.seats[right].is_zombie:
        right = (right + players - 1) % players
    return c.position.active == left or c.position.active == right


cdef Word addable(Context* c, int seat) noexcept nogil:
    cdef const Seat* adder = &c.position.seats[seat]
    cdef Word kinds = 0
    cdef int i
    if adder.is_zombie:
        if not (has_threat(adder, THREAT_ADD_ANYWHERE) or is_neighbor(c, seat)):
            return 0
        if has_threat(adder, THREAT_IGNORE_TEST):
            return ZOMBIES
    else:
        for i in range(c.rules.players):
            if has_threat(&c.position.seats[i], THREAT_NO_ADDING):
                return 0
    for i in range(LEVELS):
        kinds |= <Word>(c.rules.kinds[i].attrition > c.position.horde_size) << i
    return kinds


cdef Word playable(Context* c, int mode) noexcept nogil:
    cdef const Pile* hand = &active(c).hand
    cdef Word kinds = hand.kinds & c.rules.playable[mode]
    cdef Word left = kinds
    cdef int card
    while left:
        card = pop_lowest(&left)
        if c.rules.kinds[card].price and c.rules.kinds[card].price >= count_among(hand, swag_in(hand)):
            kinds &= ~bit(card)
    return kinds


cdef inline Word affordable(Context* c) noexcept nogil:
    cdef Word left = c.position.supply.kinds if active(c).hand.size < HAND_LIMIT else 0
    cdef Word kinds = 0
    cdef int card
    while left:
        card = pop_lowest(&left)
        kinds |= <Word>(c.rules.kinds[card].cost <= c.position.budget) << card
    return kinds


cdef bint can_lose(Context* c) noexcept nogil:
    return active(c).deck.size + active(c).discards.size > 0 or swag_in(&active(c).hand) != 0


cdef const Pile* dealt_from(Context* c, Pile* scratch) noexcept nogil:
    cdef Position* position = c.position
    cdef Word left = c.rules.pile_choices & ~position.random_piles
    if position.stage not in (Stage.CHOOSING_PILES, Stage.REVEALING, Stage.LURING, Stage.ZOMBIE_DRAWING):
        return &active(c).deck
    if position.stage != Stage.CHOOSING_PILES and position.returned_count == 0:
        return &position.zombie_deck
    memset(scratch, 0, sizeof(Pile))
    if position.stage != Stage.CHOOSING_PILES:
        left = bit(position.returned[position.returned_count - 1])
    while left:
        put(scratch, pop_lowest(&left), 1)
    return scratch


cdef inline ActionId* offer_from(int first_id, Word places, ActionId* out) noexcept nogil:
    while places:
        out[0] = first_id + pop_lowest(&places)
        out += 1
    return out


cdef inline ActionId* offer(Context* c, Verb verb, Word cards, ActionId* out) noexcept nogil:
    """Lists the verb with each of these cards. A verb that takes no card is listed by the set 1."""
    return offer_from(c.rules.first_id[<int>verb], cards, out)


cdef inline ActionId* offer_swag(Context* c, Verb verb, Word cards, ActionId* out) noexcept nogil:
    return offer(c, verb, cards >> LEVELS, out)


cdef ActionId* offer_thefts(Context* c, ActionId* out) noexcept nogil:
    cdef int row = c.rules.first_id[<int>Verb.STEAL]
    cdef int seat
    for seat in range(c.rules.players):
        if seat != c.position.active:
            out = offer_from(row, c.position.seats[seat].discards.kinds >> LEVELS, out)
        row += c.rules.kind_count - LEVELS
    return out


cdef inline ActionId* offer_losses(Context* c, const Seat* me, ActionId* out) noexcept nogil:
    """The ids are the deck's, then a row of swag for the hand, and one for the discard pile."""
    cdef int row = c.rules.first_id[<int>Verb.LOSE] + 1
    out = offer(c, Verb.LOSE, me.deck.size + me.discards.size > 0, out)
    out = offer_from(row, me.hand.kinds >> LEVELS, out)
    if c.position.result == Result.FLED:
        out = offer_from(row + c.rules.kind_count - LEVELS, me.discards.kinds >> LEVELS, out)
    return out


cdef int list_answers(const void* rules, const Head* head, ActionId* start) noexcept nogil:
    cdef Context table = init_context(rules, head, NULL)
    cdef Context* c = &table
    cdef const Seat* me = active(c)
    cdef ActionId* out = start
    cdef bint may_decline = True
    cdef Pile scratch
    if head.prompt == Prompt.ASK_PLAY:
        out = offer_swag(c, Verb.PLAY, playable(c, c.position.mode), out)
    elif head.prompt == Prompt.ASK_ADD:
        out = offer(c, Verb.ADD, addable(c, c.position.adder) & c.position.seats[c.position.adder].hand.kinds, out)
    elif head.prompt == Prompt.ASK_BUY:
        out = offer_swag(c, Verb.BUY, affordable(c), out)
    elif head.prompt == Prompt.ASK_DRAW:
        out = offer(c, Verb.DRAW, 1, out)
    elif head.prompt == Prompt.ASK_RETURN:
        out = offer(c, Verb.RETURN, me.hand.kinds, out)
    elif head.prompt == Prompt.ASK_DISCARD:
        out = offer_swag(c, Verb.DISCARD, me.hand.kinds, out)
        may_decline = out == start
    elif head.prompt == Prompt.ASK_STEAL:
        out = offer_thefts(c, out)
        may_decline = out == start
    elif head.prompt == Prompt.ASK_LOSE:
        return offer_losses(c, me, out) - start
    elif head.prompt == Prompt.ASK_MODE:
        return offer(c, Verb.FLEE, 1, offer(c, Verb.FIGHT, 1, out)) - start
    elif head.prompt == Prompt.ASK_THREAT:
        return offer(c, Verb.THREAT, me.hand.kinds, out) - start
    elif head.prompt == Prompt.ASK_DEAL:
        return offer(c, Verb.DEAL, dealt_from(c, &scratch).kinds, out) - start
    else:
        return 0
    return offer(c, Verb.DONE, may_decline, out) - start


cdef inline Prompt prompt_of(int verb) noexcept nogil:
    if verb == Verb.ADD:
        return Prompt.ASK_ADD
    if verb == Verb.PLAY:
        return Prompt.ASK_PLAY
    if verb == Verb.BUY:
        return Prompt.ASK_BUY
    if verb == Verb.LOSE:
        return Prompt.ASK_LOSE
    if verb == Verb.DISCARD:
        return Prompt.ASK_DISCARD
    if verb == Verb.STEAL:
        return Prompt.ASK_STEAL
    if verb == Verb.THREAT:
        return Prompt.ASK_THREAT
    if verb == Verb.RETURN:
        return Prompt.ASK_RETURN
    return Prompt.ASK_DEAL if verb == Verb.DEAL else Prompt.NO_PROMPT


cdef int refusal(const void* rules, const Head* head, int id) noexcept nogil:
    cdef Context c = init_context(rules, head, NULL)
    cdef ActionId legal[MAX_SEATS * MAX_KINDS]
    cdef Action action = c.rules.actions[id]
    cdef int i
    if head.ending:
        return Refusal.GAME_IS_OVER
    for i in range(list_answers(rules, head, legal)):
        if legal[i] == id:
            return Refusal.ALLOWED
    if prompt_of(action.verb) != head.prompt:
        return Refusal.WRONG_PROMPT
    if action.verb == Verb.BUY:
        return Refusal.TOO_COSTLY if holds(&c.position.supply, action.card) else Refusal.SOLD_OUT
    if action.verb in (Verb.STEAL, Verb.DEAL) or action.verb == Verb.LOSE and action.source != LossSource.LOSE_HAND:
        return Refusal.NOT_OFFERED
    if not holds(&c.position.seats[head.to_act].hand, action.card):
        return Refusal.NOT_IN_HAND
    return Refusal.HORDE_TOO_BIG if action.verb == Verb.ADD else Refusal.NOT_PLAYABLE


cdef void odds(const void* rules, const Head* head, const ActionId* legal, int count, double* out) noexcept nogil:
    cdef Context c = init_context(rules, head, NULL)
    cdef Pile scratch
    cdef const Pile* pile = dealt_from(&c, &scratch)
    cdef int i
    for i in range(count):
        out[i] = <double>pile.counts[c.rules.actions[legal[i]].card] / pile.size


cdef int source_of_chance(const void* rules, const Head* head) noexcept nogil:
    """Each seat's deck, the zombie deck, and the rest."""
    cdef Context c = init_context(rules, head, NULL)
    cdef Pile scratch
    cdef const Pile* pile = dealt_from(&c, &scratch)
    return c.position.active if pile == &active(&c).deck else c.rules.players + (pile == &scratch)
