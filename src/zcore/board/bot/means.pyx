"""Works back from the goals: to what they want, to the effects that give it, and to what those want in turn."""

from libc.stdint cimport int16_t
from libc.string cimport memset

from zcore.board.bot.agenda cimport ANY, add_errand, count_members, final_zones, is_done, is_within_reach
from zcore.board.bot.conditions cimport want, want_condition
from zcore.board.bot.facts cimport (
    ESCAPES, FIXES_CAR, GIFT, LOSES, MARKS_SURVIVOR, MARKS_ZONE, RECRUITS, SPAWNS, STOPS_SPAWN, TRANSPORTS, WINS,
    WOUNDS, serves,
)
from zcore.board.bot.routes cimport is_sealed, plain_steps, steps_to
from zcore.board.bot.tables cimport Tables
from zcore.board.bot.wants cimport want_cards, want_crates, want_rallied
from zcore.board.model.codes cimport ANYWHERE, CAR_IS_SEARCHABLE, ConditionKind, Verb
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope
from zcore.board.model.mission cimport FAR, Door, Objective
from zcore.board.model.parts cimport cars, trigger_states, uses
from zcore.board.model.position cimport car_is, is_in, playing
from zcore.board.model.scopes cimport passes, scope_at
from zcore.board.model.script cimport ALWAYS, OwnAction, Trigger
from zcore.board.rules.map.changes cimport spawn_zone, unlocked
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport Cursor, Word, advance, bit, count_bits, each, first, has, lowest, pop_lowest
from zcore.util.wide cimport any_in, merged

cdef enum:
    LONGEST_CHAIN = 8  # of things that are needed for each other


cdef inline void begin(Agenda* agenda, const Access* access, const Routes* routes) noexcept nogil:
    memset(agenda, 0, <char*>agenda.errands - <char*>agenda)
    agenda.access, agenda.routes = access, routes


cdef Word who_passes(Agenda* agenda, int condition, int zone, Word among) noexcept nogil:
    """Those who would meet a condition in a zone. If none would, it is wanted."""
    cdef Context* c = agenda.access.c
    cdef Word left = among if condition != ALWAYS else 0
    cdef Word able = among
    cdef int who
    while left:
        who = pop_lowest(&left)
        able &= ~(bit(who) * (not passes(c, condition, scope_at(who, zone))))
    if among and not able:
        want(agenda, condition, True, 1, scope_at(lowest(among), zone))
    return able


cdef inline Word beneficiaries(const Agenda* agenda, const Facts* facts) noexcept nogil:
    """An effect on the survivor's own variable is for those whose variable is wanted."""
    cdef Word marked = agenda.indices[0] & playing(agenda.access.c)
    return marked if facts.results & MARKS_SURVIVOR and marked else playing(agenda.access.c)


cdef void pursue_tokens(Agenda* agenda, Word able) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef Word left = agenda.access.tables.rewarding_tokens & ~c.position.tokens_taken
    cdef const Objective* place
    cdef Word places = 0
    cdef int i
    while left:
        i = pop_lowest(&left)
        agenda.tokens |= bit(i) * serves(&agenda.access.tables.of_tokens[i], &agenda.wanted)
    left = agenda.tokens & ~c.position.tokens_taken & bit(c.mission.objective_count) - 1
    while left:
        i = pop_lowest(&left)
        places |= c.mission.objectives[i].pool or bit(i)
    places &= c.position.places_left & ~agenda.pursued_tokens
    agenda.pursued_tokens |= places
    while places:
        place = &c.mission.objectives[pop_lowest(&places)]
        add_errand(agenda, place.zone, who_passes(agenda, place.condition, place.zone, able), Verb.OBJECTIVE, ANY)


cdef inline bint is_worth_using_in(const Agenda* agenda, const Facts* facts, int zone) noexcept nogil:
    """An effect on the zone's own variable is for the zones whose variable is wanted."""
    if facts.results & MARKS_ZONE and agenda.wanted.raised & facts.raised:
        return has(agenda.indices, zone) or first(agenda.indices, agenda.access.c.words) < 0
    return True


cdef void pursue_anywhere(Agenda* agenda, int index, Word among) noexcept nogil:
    """The action's condition may say where it works. To save time, the whole board is tried for one survivor alone."""
    cdef Context* c = agenda.access.c
    cdef const Facts* facts = &agenda.access.tables.of_actions[index]
    cdef int condition = c.mission.own_actions[index].condition
    cdef int before = agenda.count
    cdef Word left = among
    cdef int who, zone
    while left:
        who = pop_lowest(&left)
        if is_worth_using_in(agenda, facts, c.team[who].zone) and passes(c, condition, scope_at(who, -1)):
            add_errand(agenda, c.team[who].zone, bit(who), Verb.USE, index)
    for zone in range(c.mission.zone_count if agenda.count == before else 0):
        if is_worth_using_in(agenda, facts, zone) and passes(c, condition, scope_at(lowest(among), zone)):
            add_errand(agenda, zone, among, Verb.USE, index)
    if agenda.count == before:
        want(agenda, condition, True, 1, scope_at(lowest(among), -1))


cdef void pursue_action(Agenda* agenda, int index) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef const OwnAction* action = &c.mission.own_actions[index]
    cdef const Facts* facts = &agenda.access.tables.of_actions[index]
    cdef Word among = beneficiaries(agenda, facts)
    cdef Cursor zones = each(action.zones, c.words)
    if count_members(action.zones, c.words) == c.mission.zone_count:
        pursue_anywhere(agenda, index, among)
        return
    while advance(&zones):
        if is_worth_using_in(agenda, facts, zones.at):
            add_errand(agenda, zones.at, who_passes(agenda, action.condition, zones.at, among), Verb.USE, index)


cdef void pursue_trigger(Agenda* agenda, int index) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef const Trigger* trigger = &c.mission.triggers[index]
    cdef Word able = beneficiaries(agenda, &agenda.access.tables.of_triggers[index])
    cdef int zone = first(trigger.when.zones, c.words) if trigger.when.kind >= ConditionKind.IF_ZONE_ENTERED else -1
    cdef bint was_waiting = agenda.is_waiting
    able &= trigger.when.named or able
    if trigger.when.kind >= ConditionKind.IF_ROUND:
        able = who_passes(agenda, trigger.when.condition, zone, able)
    able = who_passes(agenda, trigger.condition, zone, able)
    if able and trigger.when.kind == ConditionKind.IF_OBJECTIVE_TAKEN:
        agenda.tokens |= trigger.when.among
        pursue_tokens(agenda, able)
    elif able:
        want_condition(agenda, &trigger.when, True, able)
    agenda.is_waiting = was_waiting


cdef void pursue_doors(Agenda* agenda) noexcept nogil:
    """The barred doors that are wanted, or that stand between the team and an errand."""
    cdef Context* c = agenda.access.c
    cdef Cursor doors = each(agenda.access.tables.barred, c.mission.door_words)
    cdef const Door* door
    cdef Scope scope
    cdef int outside, inside
    while advance(&doors):
        door = &c.mission.doors[doors.at]
        outside = door.a if steps_to(agenda.routes, door.a) <= steps_to(agenda.routes, door.b) else door.b
        inside = door.a + door.b - outside
        if has(agenda.access.freed, doors.at) or is_in(agenda.pursued_doors, doors.at & 63):
            continue
        if not is_in(agenda.wanted.doors, doors.at & 63) and not (
            agenda.blocked and steps_to(agenda.routes, outside) < FAR <= steps_to(agenda.routes, inside)
            and leads_to(agenda, outside, inside, agenda.last_blocked)
        ):
            continue
        agenda.pursued_doors |= bit(doors.at & 63)
        agenda.wanted.doors |= bit(doors.at & 63)
        agenda.tokens |= 0 if unlocked(c, door.keys) else door.keys
        scope = scope_at(lowest(agenda.access.openers or playing(c)), outside)
        scope.there = inside + 1
        if not passes(c, door.condition, scope):
            want(agenda, door.condition, True, 1, scope)


cdef inline bint leads_to(const Agenda* agenda, int outside, int inside, int zone) noexcept nogil:
    cdef const int16_t* walks = agenda.access.tables.walks + zone * agenda.access.c.mission.stride
    return walks[inside] < FAR or plain_steps(agenda.access, zone, inside) < plain_steps(agenda.access, zone, outside)


cdef void pursue(Agenda* agenda) noexcept nogil:
    """Takes up each objective, action, trigger and door that serves what is wanted, until no more do."""
    cdef Context* c = agenda.access.c
    cdef const Tables* tables = agenda.access.tables
    cdef int before = -1
    cdef int i
    for _ in range(LONGEST_CHAIN):
        for i in range(c.mission.trigger_count):
            if not (is_in(agenda.pursued_triggers, i) or trigger_states(c)[i].spent):
                if serves(&tables.of_triggers[i], &agenda.wanted):
                    agenda.pursued_triggers |= bit(i)
                    pursue_trigger(agenda, i)
        for i in range(c.mission.own_action_count):
            if not (is_in(agenda.pursued_actions, i) or 0 < c.mission.own_actions[i].limits.game <= uses(c)[i].game):
                if serves(&tables.of_actions[i], &agenda.wanted):
                    agenda.pursued_actions |= bit(i)
                    pursue_action(agenda, i)
        pursue_tokens(agenda, playing(c))
        if tables.has_barred:
            pursue_doors(agenda)
        agenda.wanted.results |= TRANSPORTS * (agenda.blocked > 0 and agenda.pursued_doors == 0)
        if not (tables.has_barred or c.mission.has_expressions or c.mission.trigger_count or agenda.blocked):
            return
        i = count_bits(agenda.pursued_triggers) + count_bits(agenda.pursued_actions) + count_bits(agenda.pursued_doors)
        i += count_bits(agenda.pursued_tokens)
        if i == before:
            return
        before = i


cdef void want_way_out(Agenda* agenda) noexcept nogil:
    """Wants the conditions of the exits, unless one of them holds. Notes it if all the final zones are blocked."""
    cdef Context* c = agenda.access.c
    cdef bint escaping = agenda.final.kind == ConditionKind.IF_ESCAPE
    cdef const Word* places = final_zones(agenda)
    cdef Cursor zones = each(places, c.words)
    cdef Scope scope
    while advance(&zones):
        scope = scope_at(lowest(playing(c)), zones.at)
        if steps_to(agenda.routes, zones.at) < FAR:
            if not escaping or passes(c, c.mission.exit_conditions[zones.at], scope):
                return
    zones = each(places, c.words)
    while advance(&zones):
        if is_within_reach(agenda, zones.at) and escaping:
            want(agenda, c.mission.exit_conditions[zones.at], True, 1, scope_at(lowest(playing(c)), zones.at))


cdef void want_opener(Agenda* agenda) noexcept nogil:
    """Keeps a door tool while an errand lies behind a closed door, and looks for one if nobody has one."""
    cdef Context* c = agenda.access.c
    cdef int zone = first(final_zones(agenda), c.words) if agenda.final else -1
    cdef int i
    cdef bint is_needed = zone >= 0 and is_sealed(agenda.routes, zone)
    for i in range(agenda.count):
        is_needed |= is_sealed(agenda.routes, agenda.errands[i].zone)
    if is_needed and not agenda.access.openers and any_in(c.mission.tools):
        want_cards(agenda, c.mission.tools, 1, NULL)


cdef void avert(Agenda* agenda, const Facts* feared) noexcept nogil:
    """Wants to switch off the triggers that time sets off, and that bring what is feared."""
    cdef Context* c = agenda.access.c
    cdef const Trigger* trigger
    cdef int i
    for i in range(c.mission.trigger_count):
        trigger = &c.mission.triggers[i]
        if ConditionKind.IF_ROUND <= trigger.when.kind <= ConditionKind.IF_ACTIVATION and trigger.condition != ALWAYS:
            if serves(&agenda.access.tables.of_triggers[i], feared) and not trigger_states(c)[i].spent:
                if passes(c, trigger.condition, scope_at(-1, -1)):
                    want(agenda, trigger.condition, False, 1, scope_at(-1, -1))


cdef void find_feared(Agenda* scratch, Facts* feared) noexcept nogil:
    cdef Context* c = scratch.access.c
    cdef int i
    for i in range(c.mission.loss_count):
        if c.mission.losses[i].kind == ConditionKind.IF_CONDITION:
            want(scratch, c.mission.losses[i].condition, True, 1, scope_at(-1, -1))
    memset(feared, 0, sizeof(Facts))
    feared.raised, feared.lowered, feared.results = scratch.wanted.raised, scratch.wanted.lowered, LOSES


cdef void list_extras(Agenda* extras, const Facts* feared) noexcept nogil:
    cdef Context* c = extras.access.c
    cdef Word spawns = c.mission.conditional_spawns & active_spawns(c) if c.mission.conditional_spawns else 0
    cdef Facts trouble = feared[0]
    cdef int i
    extras.wanted.raised, extras.wanted.lowered = feared.lowered, feared.raised
    extras.wanted.results = GIFT | RECRUITS | STOPS_SPAWN | FIXES_CAR
    trouble.results = SPAWNS | WOUNDS
    avert(extras, &trouble)
    while spawns:
        i = pop_lowest(&spawns)
        want(extras, c.mission.spawn_conditions[i], False, 1, scope_at(-1, spawn_zone(c, i)))
    want_crates(extras, ANYWHERE)
    want_rallied(extras, c.mission.companions)
    for i in range(c.mission.car_count):
        if car_is(c, i, CAR_IS_SEARCHABLE) and not is_in(c.position.escaped_cars, i):
            if c.mission.cars[i].police or not cars(c)[i].searched and any_in(c.position.pimp_weapons):
                add_errand(extras, cars(c)[i].zone, playing(c), Verb.SEARCH, i + 1)
    if extras.access.tables.rewarding_tokens or c.mission.trigger_count or c.mission.own_action_count:
        pursue(extras)


cdef void draw_up(
    const Access* access, const Routes* routes, Agenda* needs, Agenda* extras, Facts* feared
) noexcept nogil:
    cdef Context* c = access.c
    cdef int i
    begin(extras, access, routes)
    find_feared(extras, feared)
    begin(needs, access, routes)
    needs.wanted.results = WINS
    for i in range(c.mission.goal_count):
        want_condition(needs, &c.mission.goals[i], is_in(access.tables.goals_with_items, i), playing(c))
    if needs.final:
        want_way_out(needs)
    avert(needs, feared)
    pursue(needs)
    want_opener(needs)
    if is_done(needs) and not needs.is_waiting and (c.mission.own_action_count or c.mission.trigger_count):
        needs.wanted.results |= ESCAPES
        pursue(needs)
    needs.kept = merged(needs.kept, access.tables.asked_for)
    begin(extras, access, routes)
    list_extras(extras, feared)
