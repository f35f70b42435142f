"""The answers to every prompt, chance's included. Those of the action prompt come from legal.pyx."""

from libc.stdint cimport uint8_t, uint16_t

from zcore.bits cimport Walk, Word, advance, bit, each_common, lowest, pop_lowest
from zcore.board.codes cimport Prompt, Verb
from zcore.board.combat cimport in_range, targets_of
from zcore.board.horde cimport abomination_zone
from zcore.board.inventory cimport copies_of, equipment
from zcore.board.legal cimport action_refusal, first_id, list_actions, offer, road_refusal
from zcore.board.objectives cimport tokens_to_reveal
from zcore.board.position cimport (
    Position, Roll, Survivor, actor, is_in, survivors_in, survivors_of, top, zombie_deck,
)
from zcore.board.routing cimport Lure, find_branches, listen
from zcore.board.searching cimport cards_to_draw
from zcore.board.sight cimport in_view, range_to
from zcore.board.tables cimport MAX_ITEMS, MAX_ZONES, Action, Link, way_between
from zcore.board.wounds cimport shields
from zcore.dice cimport binomial, roll_hits
from zcore.protocol cimport CHANCE, MAX_LEGAL
from zcore.rng cimport pick

# The cards or tokens that a chance prompt draws from.
cdef struct Pile:
    const uint8_t* counts
    int kinds
    int total
    int first_id


cdef inline Pile pile_of(Table* t, uint8_t* scratch) noexcept nogil:
    cdef const uint8_t* counts
    cdef int total = 0
    if t.position.head.prompt == Prompt.ASK_ZOMBIE_CARD:
        return Pile(zombie_deck(t), t.tables.zombie_card_count, t.position.zombie_deck_size, first_id(t, Verb.CARD))
    if t.position.head.prompt == Prompt.ASK_EQUIPMENT:
        counts = cards_to_draw(t, scratch, &total)
        return Pile(counts, t.tables.item_count, total, first_id(t, Verb.DRAW))
    return Pile(scratch, t.tables.objective_count, tokens_to_reveal(t, scratch), first_id(t, Verb.REVEAL))


cdef inline const Roll* current_roll(Table* t) noexcept nogil:
    return &t.position.rolls[top(t).count]


cdef int sample(Table* t, int* faces) noexcept nogil:
    cdef uint8_t scratch[MAX_ITEMS]
    cdef const Roll* roll
    cdef Pile pile
    if t.position.head.prompt == Prompt.ASK_ROLL:
        roll = current_roll(t)
        return first_id(t, Verb.HITS) + roll_hits(&t.position.head.rng, roll.dice, roll.accuracy, faces)
    pile = pile_of(t, scratch)
    return pile.first_id + pick(&t.position.head.rng, pile.counts, pile.kinds, pile.total)


cdef void odds_of(Table* t, const ActionId* legal, int count, double* odds) noexcept nogil:
    cdef uint8_t scratch[MAX_ITEMS]
    cdef Pile pile
    cdef int i
    if t.position.head.prompt == Prompt.ASK_ROLL:
        binomial(current_roll(t).dice, current_roll(t).accuracy, odds)
        return
    pile = pile_of(t, scratch)
    for i in range(count):
        odds[i] = <double>pile.counts[legal[i] - pile.first_id] / pile.total


cdef ActionId* list_chances(Table* t, ActionId* out) noexcept nogil:
    cdef uint8_t scratch[MAX_ITEMS]
    cdef Pile pile
    cdef int i
    if t.position.head.prompt == Prompt.ASK_ROLL:
        for i in range(current_roll(t).dice + 1):
            out = listed(out, first_id(t, Verb.HITS) + i)
        return out
    pile = pile_of(t, scratch)
    for i in range(pile.kinds):
        if pile.counts[i]:
            out = listed(out, pile.first_id + i)
    return out


cdef inline ActionId* listed(ActionId* out, int action) noexcept nogil:
    return offer(out, action, Refusal.ALLOWED)


cdef inline ActionId* list_set(Table* t, Verb verb, Word subjects, ActionId* out) noexcept nogil:
    while subjects:
        out = listed(out, first_id(t, verb) + pop_lowest(&subjects))
    return out


cdef ActionId* list_roads(Table* t, ActionId* out) noexcept nogil:
    cdef const Link* link
    cdef int i
    for i in range(t.tables.zones[actor(t).zone].links, t.tables.zones[actor(t).zone + 1].links):
        link = &t.tables.links[i]
        out = offer(out, first_id(t, Verb.DRIVE) + link.zone, road_refusal(t, link.zone, link.way))
    return out


cdef ActionId* list_aims(Table* t, ActionId* out) noexcept nogil:
    cdef const Survivor* me = actor(t)
    cdef Walk zones = each_common(in_view(t, me.zone), t.infested, t.words)
    while advance(&zones):
        if in_range(&t.tables.items[t.position.rolls[1].weapon].ranged, me, range_to(t, me.zone, zones.at)):
            out = listed(out, first_id(t, Verb.AIM) + zones.at)
    return out


cdef ActionId* list_holds(Table* t, const Survivor* survivor, ActionId* out) noexcept nogil:
    cdef Word weapons = survivor.carried & t.tables.held
    cdef Word others
    cdef int one
    while weapons:
        one = lowest(weapons)
        others = weapons if copies_of(survivor, one) > 1 else weapons & ~bit(one)
        while others:
            out = listed(out, t.tables.hold_rows[one] + t.tables.held_slots[pop_lowest(&others)])
        pop_lowest(&weapons)
    return out


cdef ActionId* list_spawns(Table* t, ActionId* out) noexcept nogil:
    cdef int zone
    for zone in range(t.tables.zone_count):
        if t.tables.zones[zone].spawns & t.position.spawns_due:
            out = listed(out, first_id(t, Verb.SPAWN) + zone)
    return out


cdef ActionId* list_steers(Table* t, ActionId* out) noexcept nogil:
    cdef uint16_t branches[MAX_ZONES]
    cdef Lure lure
    cdef int i
    listen(t, &lure)
    for i in range(find_branches(t, &lure, abomination_zone(t), branches)):
        out = listed(out, first_id(t, Verb.STEER) + branches[i])
    return out


cdef int list_answers(Table* t, ActionId* start) noexcept nogil:
    cdef const Position* position = t.position
    cdef int prompt = position.head.prompt
    cdef ActionId* out = start
    cdef const Survivor* survivor
    if prompt == Prompt.ASK_ACTION:
        return list_actions(t, start)
    if prompt == Prompt.NO_PROMPT:
        return 0
    survivor = &t.team[top(t).who]

    if prompt == Prompt.ASK_ACTIVATE:
        return list_set(t, Verb.ACTIVATE, survivors_of(t, position.player) & ~position.activated, out) - start
    elif prompt == Prompt.ASK_WOUND:
        return list_set(t, Verb.WOUND, survivors_in(t, top(t).zone), out) - start
    elif prompt == Prompt.ASK_DISCARD:
        return list_set(t, Verb.DISCARD, equipment(t, survivor), out) - start
    elif prompt == Prompt.ASK_HIT:
        return list_set(t, Verb.HIT, targets_of(t, current_roll(t)), out) - start
    elif prompt == Prompt.ASK_SKILL:
        return list_set(t, Verb.LEARN, t.tables.members[top(t).who].choices[survivor.level - 1], out) - start
    elif prompt == Prompt.ASK_HANDS:
        return list_holds(t, survivor, out) - start
    elif prompt == Prompt.ASK_AIM:
        return list_aims(t, out) - start
    elif prompt == Prompt.ASK_SPAWN:
        return list_spawns(t, out) - start
    elif prompt == Prompt.ASK_STEER:
        return list_steers(t, out) - start
    # The players' other prompts can all be declined.
    elif prompt == Prompt.ASK_TRADE:
        out = list_set(t, Verb.GIVE, equipment(t, actor(t)) & ~position.taken, out)
        out = list_set(t, Verb.TAKE, equipment(t, survivor) & ~position.given, out)
    elif prompt == Prompt.ASK_DRIVE:
        out = list_roads(t, out)
    elif prompt == Prompt.ASK_BLOCK:
        out = list_set(t, Verb.BLOCK, shields(t, survivor), out)
    elif prompt == Prompt.ASK_REROLL:
        out = listed(out, first_id(t, Verb.REROLL))
    elif prompt == Prompt.ASK_DESTINY:
        out = listed(out, first_id(t, Verb.REDRAW))
    elif prompt == Prompt.ASK_ESCAPE:
        out = listed(out, first_id(t, Verb.ESCAPE))
    else:
        return list_chances(t, out) - start
    return listed(out, first_id(t, Verb.DONE)) - start


cdef Refusal explain(Table* t, Action action) noexcept nogil:
    """Why an answer of the right kind is not on the list."""
    cdef bint of_an_item = action.verb in (Verb.GIVE, Verb.TAKE, Verb.DISCARD, Verb.BLOCK)
    cdef const Survivor* owner = actor(t) if action.verb == Verb.GIVE else &t.team[top(t).who]
    if action.verb == Verb.DRIVE:
        return road_refusal(t, action.subject, way_between(t.tables, actor(t).zone, action.subject))
    if of_an_item and not is_in(owner.carried, action.subject):
        return Refusal.NOT_CARRIED
    if of_an_item and action.subject == t.tables.wounded:
        return Refusal.WOUND_STAYS
    return Refusal.ONE_WAY_TRADE if action.verb in (Verb.GIVE, Verb.TAKE) else Refusal.NOT_OFFERED


cdef Refusal refusal_of(Table* t, int action) noexcept nogil:
    cdef ActionId legal[MAX_LEGAL]
    cdef Action wanted = t.tables.actions[action]
    cdef int prompt = t.position.head.prompt
    cdef bint right_kind = prompt == Prompt.ASK_TRADE and wanted.verb in (Verb.GIVE, Verb.TAKE)
    cdef int i
    if prompt == Prompt.ASK_ACTION:
        return action_refusal(t, wanted)
    if prompt == Prompt.NO_PROMPT:
        return Refusal.GAME_IS_OVER
    for i in range(list_answers(t, legal)):
        if legal[i] == action:
            return Refusal.ALLOWED
        right_kind |= t.tables.actions[legal[i]].verb == wanted.verb
    if not right_kind:
        return Refusal.WRONG_PROMPT
    return Refusal.NOT_OFFERED if t.position.head.to_act == CHANCE else explain(t, wanted)
