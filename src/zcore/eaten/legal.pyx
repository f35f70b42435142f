"""The answers to each prompt, and why an answer is refused."""

from libc.string cimport memset

from zcore.bits cimport bit, pop_lowest
from zcore.eaten.codes cimport Prompt, Refusal, Result, Stage, Verb
from zcore.eaten.position cimport (
    HAND_LIMIT, LEVELS, MAX_KINDS, MAX_SEATS, THREAT_ADD_ANYWHERE, THREAT_IGNORE_TEST, THREAT_NO_ADDING, ZOMBIES,
    Action, Position, Seat, active, count_among, has_threat, holds, lay_out, put, swag_in,
)


cdef inline bint is_neighbor(Table* t, int seat) noexcept nogil:
    """Whether the active survivor is the nearest living one to this seat, on either side."""
    cdef int players = t.tables.players
    cdef int left = (seat + 1) % players
    cdef int right = (seat + players - 1) % players
    while t.position.seats[left].is_zombie:
        left = (left + 1) % players
    while t.position.seats[right].is_zombie:
        right = (right + players - 1) % players
    return t.position.active == left or t.position.active == right


cdef Word addable(Table* t, int seat) noexcept nogil:
    cdef const Seat* adder = &t.position.seats[seat]
    cdef Word kinds = 0
    cdef int i
    if adder.is_zombie:
        if not (has_threat(adder, THREAT_ADD_ANYWHERE) or is_neighbor(t, seat)):
            return 0
        if has_threat(adder, THREAT_IGNORE_TEST):
            return ZOMBIES
    else:
        for i in range(t.tables.players):
            if has_threat(&t.position.seats[i], THREAT_NO_ADDING):
                return 0
    for i in range(LEVELS):
        kinds |= <Word>(t.tables.kinds[i].attrition > t.position.horde_size) << i
    return kinds


cdef Word playable(Table* t, int mode) noexcept nogil:
    cdef const Pile* hand = &active(t).hand
    cdef Word kinds = hand.kinds & t.tables.playable[mode]
    cdef Word left = kinds
    cdef int card
    while left:
        card = pop_lowest(&left)
        if t.tables.kinds[card].price and t.tables.kinds[card].price >= count_among(hand, swag_in(hand)):
            kinds &= ~bit(card)
    return kinds


cdef inline Word affordable(Table* t) noexcept nogil:
    cdef Word left = t.position.supply.kinds if active(t).hand.size < HAND_LIMIT else 0
    cdef Word kinds = 0
    cdef int card
    while left:
        card = pop_lowest(&left)
        kinds |= <Word>(t.tables.kinds[card].cost <= t.position.budget) << card
    return kinds


cdef bint can_lose(Table* t) noexcept nogil:
    return active(t).deck.size + active(t).discards.size > 0 or swag_in(&active(t).hand) != 0


cdef const Pile* dealt_from(Table* t, Pile* scratch) noexcept nogil:
    cdef Position* position = t.position
    cdef Word left = t.tables.pile_choices & ~position.random_piles
    if position.stage not in (Stage.CHOOSING_PILES, Stage.REVEALING, Stage.LURING, Stage.ZOMBIE_DRAWING):
        return &active(t).deck
    if position.stage != Stage.CHOOSING_PILES and position.returned_count == 0:
        return &position.zombie_deck
    memset(scratch, 0, sizeof(Pile))
    if position.stage != Stage.CHOOSING_PILES:
        left = bit(position.returned[position.returned_count - 1])
    while left:
        put(scratch, pop_lowest(&left), 1)
    return scratch


cdef inline ActionId* offer(Table* t, Verb verb, Word cards, ActionId* out) noexcept nogil:
    """Lists the verb with each of these cards. A verb that takes no card is listed by the set 1."""
    while cards:
        out[0] = t.tables.first_id[<int>verb] + pop_lowest(&cards)
        out += 1
    return out


cdef inline ActionId* offer_swag(Table* t, Verb verb, Word cards, ActionId* out) noexcept nogil:
    return offer(t, verb, cards >> LEVELS, out)


cdef ActionId* offer_thefts(Table* t, ActionId* out) noexcept nogil:
    cdef int row = t.tables.kind_count - LEVELS
    cdef Word cards
    cdef int seat
    for seat in range(t.tables.players):
        cards = swag_in(&t.position.seats[seat].discards) >> LEVELS if seat != t.position.active else 0
        while cards:
            out[0] = t.tables.first_id[<int>Verb.STEAL] + seat * row + pop_lowest(&cards)
            out += 1
    return out


cdef int list_answers(const void* tables, const Head* head, ActionId* start) noexcept nogil:
    cdef Table table = lay_out(tables, head, NULL)
    cdef Table* t = &table
    cdef const Seat* me = active(t)
    cdef ActionId* out = start
    cdef bint may_decline = True
    cdef Pile scratch
    if head.prompt == Prompt.ASK_PLAY:
        out = offer_swag(t, Verb.PLAY, playable(t, t.position.mode), out)
    elif head.prompt == Prompt.ASK_ADD:
        out = offer(t, Verb.ADD, addable(t, t.position.adder) & t.position.seats[t.position.adder].hand.kinds, out)
    elif head.prompt == Prompt.ASK_BUY:
        out = offer_swag(t, Verb.BUY, affordable(t), out)
    elif head.prompt == Prompt.ASK_DRAW:
        out = offer(t, Verb.DRAW, 1, out)
    elif head.prompt == Prompt.ASK_RETURN:
        out = offer(t, Verb.RETURN, me.hand.kinds, out)
    elif head.prompt == Prompt.ASK_DISCARD:
        out = offer_swag(t, Verb.DISCARD, me.hand.kinds, out)
        may_decline = out == start
    elif head.prompt == Prompt.ASK_STEAL:
        out = offer_thefts(t, out)
        may_decline = out == start
    elif head.prompt == Prompt.ASK_LOSE:
        out = offer(t, Verb.LOSE_DECK, me.deck.size + me.discards.size > 0, out)
        out = offer_swag(t, Verb.LOSE_HAND, me.hand.kinds, out)
        if t.position.result == Result.FLED:
            out = offer_swag(t, Verb.LOSE_DISCARD, me.discards.kinds, out)
        may_decline = False
    elif head.prompt == Prompt.ASK_MODE:
        return offer(t, Verb.FLEE, 1, offer(t, Verb.FIGHT, 1, out)) - start
    elif head.prompt == Prompt.ASK_THREAT:
        return offer(t, Verb.THREAT, me.hand.kinds, out) - start
    elif head.prompt == Prompt.ASK_DEAL:
        return offer(t, Verb.DEAL, dealt_from(t, &scratch).kinds, out) - start
    else:
        return 0
    return offer(t, Verb.DONE, may_decline, out) - start


cdef inline Prompt prompt_of(int verb) noexcept nogil:
    if verb == Verb.ADD:
        return Prompt.ASK_ADD
    if verb == Verb.PLAY:
        return Prompt.ASK_PLAY
    if verb == Verb.BUY:
        return Prompt.ASK_BUY
    if verb in (Verb.LOSE_DECK, Verb.LOSE_HAND, Verb.LOSE_DISCARD):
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


cdef int refusal(const void* tables, const Head* head, int id) noexcept nogil:
    cdef Table t = lay_out(tables, head, NULL)
    cdef ActionId legal[MAX_SEATS * MAX_KINDS]
    cdef Action action = t.tables.actions[id]
    cdef int i
    if head.ending:
        return Refusal.GAME_IS_OVER
    for i in range(list_answers(tables, head, legal)):
        if legal[i] == id:
            return Refusal.ALLOWED
    if prompt_of(action.verb) != head.prompt:
        return Refusal.WRONG_PROMPT
    if action.verb == Verb.BUY:
        return Refusal.TOO_COSTLY if holds(&t.position.supply, action.card) else Refusal.SOLD_OUT
    if action.verb in (Verb.LOSE_DECK, Verb.LOSE_DISCARD, Verb.STEAL, Verb.DEAL):
        return Refusal.NOT_OFFERED
    if not holds(&t.position.seats[head.to_act].hand, action.card):
        return Refusal.NOT_IN_HAND
    return Refusal.HORDE_TOO_BIG if action.verb == Verb.ADD else Refusal.NOT_PLAYABLE


cdef void odds(const void* tables, const Head* head, const ActionId* legal, int count, double* out) noexcept nogil:
    cdef Table t = lay_out(tables, head, NULL)
    cdef Pile scratch
    cdef const Pile* pile = dealt_from(&t, &scratch)
    cdef int i
    for i in range(count):
        out[i] = <double>pile.counts[t.tables.actions[legal[i]].card] / pile.size
