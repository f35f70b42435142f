"""What a survivor may do in their turn. It asks refusals.pxd about a few candidates, so the two agree."""

from libc.stdint cimport uint8_t

from zcore.board.model.codes cimport BOTH, USED_CHARGE, USED_JUMP, ZONE_WORDS, Op
from zcore.board.model.fields cimport Survivor
from zcore.board.model.mission cimport NO_DOOR_THERE, CompiledMission, Link
from zcore.board.model.parts cimport cars
from zcore.board.model.position cimport ORDINARY, actor, has_skill, is_in, may_break_in_free, survivors_in
from zcore.board.model.scopes cimport passes, scope_at
from zcore.board.model.script cimport ALWAYS, Node, OwnAction
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport crates_in, spawns_in
from zcore.board.rules.prices cimport affords, price_of
from zcore.board.rules.refusals cimport (
    car_search_refusal, close_refusal, drive_refusal, enter_refusal, has_door_tool, melee_refusal, objective_refusal,
    open_refusal, partner_refusal, refusal_at_any_price, reload_refusal, reorganize_refusal, search_refusal,
    seat_refusal, shoot_refusal, shove_refusal, skill_refusal, zones_to_aim_at,
)
from zcore.board.rules.scenario.restrictions cimport Verdict, use_refusal
from zcore.board.rules.scenario.verdicts cimport verdict_on
from zcore.board.rules.survivors.inventory cimport HAS_FOOD, HAS_GUN_IN_HAND, HAS_SPARE_WEAPON, HAS_TWO_PARTS, in_hands
from zcore.board.rules.survivors.walking cimport find_destinations, may_have_open_door, zones_to_pass
from zcore.board.rules.zombies.counts cimport has_zombies
from zcore.util.bits cimport Cursor, Word, advance, bit, each, each_common, pop_lowest
from zcore.util.wide cimport Wide, any_in, common, merged, only, overlap, pop_least


cdef Refusal judged_refusal(Context* c, Action action) noexcept nogil:
    """For an action that the usual rules allow, cost aside."""
    cdef int cost = price_of(c, action).ordinary
    cdef Verdict verdict
    if is_in(c.mission.judged, action.verb):
        verdict = verdict_on(c, action)
        if verdict.failed != ALWAYS:
            return Refusal.CONDITION_FAILS
        cost += verdict.cost
    if cost <= c.position.turn.left[ORDINARY]:
        return Refusal.ALLOWED
    return Refusal.TOO_COSTLY if cost > 1 else Refusal.NO_ACTIONS_LEFT


cdef Refusal action_refusal(Context* c, Action action) noexcept nogil:
    cdef Refusal refusal = refusal_at_any_price(c, actor(c), action)
    return refusal if refusal else judged_refusal(c, action)


# Each of these takes the end of the list so far, and returns the new end.

cdef inline ActionId* list_moves(Context* c, const Survivor* me, ActionId* out) noexcept nogil:
    cdef Word destinations[ZONE_WORDS]
    cdef Cursor zones
    cdef const Link* link
    cdef int i
    if not (zones_to_pass(c, me, Verb.MOVE) or may_have_open_door(c, me.zone)):
        for i in range(c.mission.zones[me.zone].links, c.mission.zones[me.zone + 1].links):
            link = &c.mission.links[i]
            out = offer(out, first_id(c, Verb.MOVE) + link.zone, <Refusal>(link.way != NO_DOOR_THERE))
        return out
    find_destinations(c, me, Verb.MOVE, destinations)
    zones = each(destinations, c.words)
    while advance(&zones):
        out = offer(out, first_id(c, Verb.MOVE) + zones.at, Refusal.ALLOWED)
    return out


cdef inline ActionId* list_ways(Context* c, const Survivor* me, Verb verb, ActionId* out) noexcept nogil:
    cdef const Link* link
    cdef int i
    for i in range(c.mission.zones[me.zone].links, c.mission.zones[me.zone + 1].links):
        link = &c.mission.links[i]
        out = offer(
            out, first_id(c, verb) + link.zone,
            open_refusal(c, me, link.way) if verb == Verb.OPEN else
            close_refusal(c, me, link.way) if verb == Verb.CLOSE else
            shove_refusal(c, me, link.way) if verb == Verb.SHOVE else
            drive_refusal(c, me, link.zone, link.way),
        )
    return out


cdef inline ActionId* list_melee(Context* c, const Survivor* me, ActionId* out) noexcept nogil:
    cdef Wide weapons = common(in_hands(me), c.mission.traits.melee)
    cdef int weapon
    while any_in(weapons):
        weapon = pop_least(&weapons)
        out = offer(out, first_id(c, Verb.MELEE) + c.mission.melee_slots[weapon], melee_refusal(c, me, weapon))
    return offer(out, first_id(c, Verb.SHOOT) - 1, melee_refusal(c, me, BOTH))


cdef inline ActionId* list_shots(Context* c, const Survivor* me, ActionId* out) noexcept nogil:
    cdef Cursor zones = zones_to_aim_at(c, me.zone)
    cdef Wide guns
    cdef int row, gun
    while advance(&zones):
        row = first_id(c, Verb.SHOOT) + zones.at * c.mission.gun_row
        guns = common(in_hands(me), c.mission.traits.ranged)
        while any_in(guns):
            gun = pop_least(&guns)
            out = offer(out, row + c.mission.gun_slots[gun], shoot_refusal(c, me, zones.at, gun))
        if me.hands[1]:
            out = offer(out, row + c.mission.gun_row - 1, shoot_refusal(c, me, zones.at, BOTH))
    return out


cdef inline ActionId* list_car_actions(Context* c, const Survivor* me, Word cars_here, ActionId* out) noexcept nogil:
    cdef int car
    if me.car:
        out = offer(out, first_id(c, Verb.LEAVE), Refusal.ALLOWED)
        out = offer(out, first_id(c, Verb.SEAT), seat_refusal(c, me))
        return list_ways(c, me, Verb.DRIVE, out) if me.driving else out
    while cars_here:
        car = pop_lowest(&cars_here)
        out = offer(out, first_id(c, Verb.ENTER) + 2 * car, enter_refusal(c, me, car, False))
        out = offer(out, first_id(c, Verb.ENTER) + 2 * car + 1, enter_refusal(c, me, car, True))
    return out


cdef ActionId* list_rare(Context* c, Verb first, Verb last, ActionId* out) noexcept nogil:
    """For verbs that seldom come up: simply asks about each of their ids."""
    cdef int action
    for action in range(first_id(c, first), c.mission.first_id[<int>last + 1]):
        out = offer(out, action, action_refusal(c, c.mission.actions[action]))
    return out


cdef inline bint has_costless_skill(const Survivor* me) noexcept nogil:
    """One that can allow something when no action is left."""
    cdef Wide skills = merged(merged(only(Skill.MEDIC), only(Skill.BORN_LEADER)), only(Skill.LOUD))
    skills = merged(merged(skills, only(Skill.HOLD_YOUR_NOSE)), merged(only(Skill.SHOVE), only(Skill.FREE_RELOAD)))
    return overlap(me.skills, merged(skills, only(Skill.CHARGE)))


cdef inline bint has_free_action(Context* c) noexcept nogil:
    cdef const uint8_t* left = c.position.turn.left
    return left[1] | left[2] | left[3] | left[4] | left[5] != 0 or may_break_in_free(c)


cdef ActionId* list_rare_actions(Context* c, const Survivor* me, Word cars_here, ActionId* out) noexcept nogil:
    if has_skill(me, Skill.MEDIC) or has_skill(me, Skill.BORN_LEADER) or has_skill(me, Skill.LOUD):
        out = list_rare(c, Verb.HEAL, Verb.LOUD, out)
    if c.mission.neutralizing and spawns_in(c, me.zone):
        out = list_rare(c, Verb.NEUTRALIZE, Verb.NEUTRALIZE, out)
    if c.mission.cargo_row and cars_here:
        out = list_rare(c, Verb.LOAD, Verb.UNLOAD, out)
    if has_skill(me, Skill.SHOVE):
        out = list_ways(c, me, Verb.SHOVE, out)
    return list_rare(c, Verb.PICKUP, Verb.DROP, out)


cdef ActionId* list_leaps(Context* c, const Survivor* me, Verb verb, ActionId* out) noexcept nogil:
    cdef Word destinations[ZONE_WORDS]
    cdef Cursor zones
    if me.car or not affords(c, me, verb, 0):
        return out
    find_destinations(c, me, verb, destinations)
    zones = each_common(destinations, c.zombie_zones if verb == Verb.CHARGE else &destinations[0], c.words)
    while advance(&zones):
        out = offer(out, first_id(c, verb) + zones.at, Refusal.ALLOWED)
    return out


cdef ActionId* list_box_actions(Context* c, const Survivor* me, ActionId* out) noexcept nogil:
    if not skill_refusal(c, me, Skill.CHARGE, USED_CHARGE):
        out = list_leaps(c, me, Verb.CHARGE, out)
    if not skill_refusal(c, me, Skill.JUMP, USED_JUMP):
        out = list_leaps(c, me, Verb.JUMP, out)
    if c.position.turn.left[ORDINARY] and is_in(c.mission.crate_places, me.zone & 63) and crates_in(c, me.zone):
        out = offer(out, first_id(c, Verb.CRATE), Refusal.ALLOWED)
    if me.gear & HAS_FOOD:
        out = list_rare(c, Verb.EAT, Verb.EAT, out)
    return list_rare(c, Verb.RALLY, Verb.RALLY, out) if c.mission.has_companions else out


cdef inline bint may_use(Context* c, int index) noexcept nogil:
    """Most fail one of the cheap tests."""
    cdef const OwnAction* action = &c.mission.own_actions[index]
    cdef const Node* cost = &c.mission.nodes[action.cost]
    if cost.op == Op.OP_CONSTANT and cost.a > c.position.turn.left[ORDINARY] or use_refusal(c, actor(c), index):
        return False
    if cost.op == Op.OP_CONSTANT and not is_in(c.mission.restricted, Verb.USE):
        return passes(c, action.condition, scope_at(c.position.turn.actor, -1))
    return judged_refusal(c, c.mission.actions[first_id(c, Verb.USE) + index]) == Refusal.ALLOWED


cdef int apply_verdicts(Context* c, ActionId* start, int count) noexcept nogil:
    """Drops what the mission forbids from the list, adds its own actions, and returns the new count."""
    cdef ActionId* out = start if c.mission.restricted else start + count
    cdef Action action
    cdef int i
    for i in range(count if c.mission.restricted else 0):
        action = c.mission.actions[start[i]]
        out[0] = start[i]
        out += not (is_in(c.mission.restricted, action.verb) and judged_refusal(c, action))
    for i in range(c.mission.own_action_count):
        out[0] = first_id(c, Verb.USE) + i
        out += may_use(c, i)
    return out - start


cdef int list_actions(Context* c, ActionId* start) noexcept nogil:
    cdef const CompiledMission* mission = c.mission
    cdef const Survivor* me = actor(c)
    cdef bint can_act = c.position.turn.left[ORDINARY] > 0
    cdef ActionId* out = offer(start, first_id(c, Verb.PASS), Refusal.ALLOWED)
    cdef Word cars_here = 0
    cdef bint has_extras = has_costless_skill(me)
    cdef Word left
    cdef int i
    if not (can_act or has_extras or has_free_action(c) or me.gear & (HAS_TWO_PARTS | HAS_FOOD)):
        return apply_verdicts(c, start, 1) if mission.judged else 1
    for i in range(mission.car_count):
        cars_here |= <Word>(cars(c)[i].zone == me.zone) << i
    cars_here &= ~<Word>c.position.escaped_cars

    if not me.car and affords(c, me, Verb.MOVE, 0):
        out = list_moves(c, me, out)
    if search_refusal(c, me) == Refusal.ALLOWED and affords(c, me, Verb.SEARCH, 0):
        out = offer(out, first_id(c, Verb.SEARCH), Refusal.ALLOWED)
    left = cars_here if cars_here and affords(c, me, Verb.SEARCH, 1) else 0
    while left:
        i = pop_lowest(&left)
        out = offer(out, first_id(c, Verb.SEARCH) + 1 + i, car_search_refusal(c, me, i))
    if mission.zones[me.zone].has_door and has_door_tool(c, me) and affords(c, me, Verb.OPEN, 0):
        out = list_ways(c, me, Verb.OPEN, out)
    if can_act:
        if has_skill(me, Skill.LOCK_IT_DOWN):
            out = list_ways(c, me, Verb.CLOSE, out)
        if me.gear & HAS_SPARE_WEAPON | me.wounds:
            out = offer(out, first_id(c, Verb.REORGANIZE), reorganize_refusal(c, me))
        left = survivors_in(c, me.zone) & ~bit(c.position.turn.actor)
        while left:
            i = pop_lowest(&left)
            out = offer(out, first_id(c, Verb.TRADE) + i, partner_refusal(c, me, i))
    if has_zombies(c, me.zone) and affords(c, me, Verb.MELEE, 0):
        out = list_melee(c, me, out)
    if me.gear & HAS_GUN_IN_HAND and affords(c, me, Verb.SHOOT, 0):
        out = list_shots(c, me, out)
    if reload_refusal(me) == Refusal.ALLOWED and affords(c, me, Verb.RELOAD, 0):
        out = offer(out, first_id(c, Verb.RELOAD), Refusal.ALLOWED)
    if can_act:
        if c.position.places_left & mission.zones[me.zone].objectives:
            out = offer(out, first_id(c, Verb.OBJECTIVE), objective_refusal(c, me))
        out = offer(out, first_id(c, Verb.NOISE), Refusal.ALLOWED)
        if cars_here:
            out = list_car_actions(c, me, cars_here, out)
    if me.gear & HAS_TWO_PARTS:
        out = list_rare(c, Verb.COMBINE, Verb.COMBINE, out)
    if has_extras or mission.has_rare_actions:
        out = list_rare_actions(c, me, cars_here, out)
    if mission.has_box_actions:
        out = list_box_actions(c, me, out)
    return apply_verdicts(c, start, out - start) if mission.judged else out - start
