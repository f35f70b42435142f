"""Follows goals and expressions down to the things that they want."""

from zcore.board.bot.agenda cimport ANY, MOST_WANTED, add_errand, count_members
from zcore.board.bot.facts cimport FIXES_CAR, RECRUITS, TAKES_OBJECTIVE
from zcore.board.bot.wants cimport (
    held_by_team, want_burned, want_cards, want_cargo, want_cleared, want_crates, want_delivered, want_killed,
    want_opened, want_rallied, want_spawns_stopped, want_xp,
)
from zcore.board.model.codes cimport (
    ANYWHERE, CAR_IS_DRIVABLE, ZONE_WORDS, ConditionKind, Op, Status, SurvivorCount, Things, Verb,
)
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport NO_DOOR_THERE, way_between
from zcore.board.model.position cimport car_is, cargo_of, playing, with_status
from zcore.board.model.scopes cimport count_things, passes, scope_at, turn_to, value_of
from zcore.board.model.script cimport ALWAYS, Node
from zcore.board.rules.scenario.goals cimport Progress, progress_of
from zcore.board.rules.survivors.inventory cimport count_among
from zcore.util.bits cimport Cursor, add, advance, bit, clear, count_bits, each, lowest
from zcore.util.wide cimport Wide, add_to, any_in, contains, only

cdef enum:
    MOST_PLACES = 12  # A condition with more zones than this is taken to mean anywhere.


cdef inline Word who_acts(Context* c, Scope scope) noexcept nogil:
    return playing(c) & bit(scope.survivor - 1) if scope.survivor else playing(c)


cdef void want_compared(Agenda* agenda, const Node* node, bint up, Scope scope) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef long long lead = <long long>value_of(c, node.a, scope) - value_of(c, node.b, scope)
    cdef int gap = <int>min(max(lead, -lead), <long long>MOST_WANTED)
    cdef bint rises = lead <= 0
    if node.op not in (Op.OP_EQUAL, Op.OP_UNEQUAL):
        rises = up == (node.op in (Op.OP_MORE, Op.OP_AT_LEAST))
        gap += up == (node.op in (Op.OP_MORE, Op.OP_LESS))
    want(agenda, node.a, rises, max(gap, 1), scope)
    want(agenda, node.b, not rises, max(gap, 1), scope)


cdef void want_same(Agenda* agenda, int moving, int target, Scope scope) noexcept nogil:
    """For a test that a survivor or a car is in a certain zone."""
    cdef Context* c = agenda.access.c
    cdef const Node* node = &c.mission.nodes[moving]
    cdef int who = value_of(c, node.a, scope) if node.op == Op.OP_ZONE_OF else scope.survivor - 1
    cdef int zone = value_of(c, target, scope)
    agenda.by_car |= node.op in (Op.OP_CAR, Op.OP_CAR_ZONE)
    if node.op in (Op.OP_HERE, Op.OP_ZONE_OF, Op.OP_CAR_ZONE) and 0 <= zone < c.mission.zone_count:
        add_errand(agenda, zone, who_acts(c, scope_at(who, -1)), Verb.MOVE, ANY)


cdef void want_sum(Agenda* agenda, const Node* node, bint up, int gap, Scope outer) noexcept nogil:
    """It turns first to the things that add nothing yet."""
    cdef Context* c = agenda.access.c
    cdef int things = Things.OF_ZONES if node.op == Op.OP_ZONES else Things.OF_SURVIVORS
    cdef bint was_in_sum = agenda.is_in_sum
    cdef bint found = False
    cdef Scope scope = outer
    cdef int i, attempt
    things = Things.OF_CARS if node.op == Op.OP_CARS else things
    for i in range(c.mission.team_size if node.op == Op.OP_ESCAPED and up else 0):
        if turn_to(c, things, i, &scope):  # They can still escape.
            gap -= min(max(value_of(c, node.a, scope), 0), gap)
    agenda.is_in_sum = True
    for attempt in range(2 * (gap > 0)):
        for i in range(0 if found else count_things(c, things)):
            if turn_to(c, things, i, &scope) and (passes(c, node.a, scope) != up or attempt and up):
                want(agenda, node.a, up, gap, scope)
                found = True
    agenda.is_in_sum = was_in_sum


cdef void want_held(Agenda* agenda, Wide items, int who, int gap) noexcept nogil:
    """Unless the whole team's cards are counted, a friend's copy will do."""
    cdef Context* c = agenda.access.c
    if not agenda.is_in_sum:
        gap -= held_by_team(agenda, items) - (count_among(&c.team[who], items) if who >= 0 else 0)
    want_cards(agenda, items, max(gap, 0), NULL)


cdef void want_more(Agenda* agenda, int at, int a, int b, int gap, Scope scope) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef int op = c.mission.nodes[at].op
    cdef Word zones[ZONE_WORDS]
    if op == Op.OP_TAKEN:
        agenda.tokens |= <unsigned>a
    elif op == Op.OP_KILLS:
        want_killed(agenda, bit(a) if a >= 0 else c.mission.all_types, gap)
    elif op in (Op.OP_XP, Op.OP_LEVEL, Op.OP_DANGER):
        want_xp(agenda, gap if op == Op.OP_XP else 10 * gap)
    elif op == Op.OP_ROUND:
        agenda.rounds_to_last = max(agenda.rounds_to_last, gap)
    elif op in (Op.OP_DRIVING, Op.OP_RIDERS, Op.OP_CAR):
        agenda.by_car = True
    elif op == Op.OP_DRIVABLE:
        agenda.wanted.results |= FIXES_CAR
    elif op == Op.OP_ON_BOARD:
        agenda.wanted.results |= RECRUITS
    elif op == Op.OP_COMPANIONS:
        want_rallied(agenda, c.mission.companions)
    elif a < 0:
        return
    elif op in (Op.OP_HOLDS, Op.OP_IN_HAND):
        want_held(agenda, only(a), b, gap)
    elif op == Op.OP_LOADED:
        want_cargo(agenda, only(a), value_of(c, at, scope) + gap, NULL)
    elif op in (Op.OP_SURVIVORS_IN, Op.OP_CARS_IN):
        agenda.by_car |= op == Op.OP_CARS_IN
        add_errand(agenda, a, playing(c), Verb.MOVE, ANY)
    elif op == Op.OP_LYING and b >= 0:
        clear(zones, ZONE_WORDS)
        add(zones, b)
        want_delivered(agenda, a, value_of(c, at, scope) + gap, zones)
    elif op == Op.OP_OPEN_DOORS and b >= 0 and way_between(c.mission, a, b) < NO_DOOR_THERE:
        want_opened(agenda, way_between(c.mission, a, b))


cdef void want_fewer(Agenda* agenda, int op, int zone, int kind, int gap) noexcept nogil:
    cdef Context* c = agenda.access.c
    if zone < 0 and zone != ANYWHERE:
        return
    if op == Op.OP_OBJECTIVES:
        agenda.tokens |= ~<Word>0 if zone == ANYWHERE else c.mission.zones[zone].objectives
        agenda.wanted.results |= TAKES_OBJECTIVE
    elif op == Op.OP_CRATES:
        want_crates(agenda, zone)
    elif op == Op.OP_SPAWNS:
        want_spawns_stopped(agenda, zone)
    elif op == Op.OP_ZOMBIES and zone == ANYWHERE:
        want_killed(agenda, bit(kind) if kind >= 0 else c.mission.all_types, gap)
    elif op == Op.OP_ZOMBIES:
        want_cleared(agenda, zone)


cdef void want(Agenda* agenda, int at, bint up, int gap, Scope scope) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef const Node* node = &c.mission.nodes[at]
    cdef int op = node.op
    cdef int index
    if op in (Op.OP_CONSTANT, Op.OP_ROLL):
        return
    if op == Op.OP_VARIABLE:
        (&agenda.wanted.raised if up else &agenda.wanted.lowered)[0] |= bit(node.a & 63)
        index = value_of(c, node.b, scope) if node.b != ALWAYS else -1
        if index >= 0:
            add(agenda.indices, index)
    elif op == Op.OP_NOT:
        want(agenda, node.a, not up, 1, scope)
    elif op in (Op.OP_AND, Op.OP_OR):
        if passes(c, node.a, scope) != up:
            want(agenda, node.a, up, 1, scope)
        if passes(c, node.b, scope) != up:
            want(agenda, node.b, up, 1, scope)
    elif op == Op.OP_IF_ELSE:
        want(agenda, node.b if passes(c, node.a, scope) else node.c, up, gap, scope)
    elif op in (Op.OP_ADD, Op.OP_SUBTRACT, Op.OP_MULTIPLY, Op.OP_DIVIDE, Op.OP_MIN, Op.OP_MAX):
        want(agenda, node.a, up, gap, scope)
        want(agenda, node.b, up != (op in (Op.OP_SUBTRACT, Op.OP_DIVIDE)), gap, scope)
    elif Op.OP_EQUAL <= op <= Op.OP_AT_LEAST:
        want_compared(agenda, node, up, scope)
    elif op == Op.OP_SAME and up:
        want_same(agenda, node.a, node.b, scope)
        want_same(agenda, node.b, node.a, scope)
    elif op in (Op.OP_SURVIVORS, Op.OP_ESCAPED, Op.OP_TEAM, Op.OP_ZONES, Op.OP_CARS):
        want_sum(agenda, node, up, gap, scope)
    elif op == Op.OP_HOLDS_AMONG:
        if up:
            want_held(agenda, (<const Wide*>(c.mission.nodes + node.b))[0], value_of(c, node.a, scope), gap)
    elif up:
        want_more(agenda, at, value_of(c, node.a, scope), value_of(c, node.b, scope), gap, scope)
    else:
        want_fewer(agenda, op, value_of(c, node.a, scope), value_of(c, node.b, scope), gap)


cdef void want_items(Agenda* agenda, const Condition* condition) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef int item, car, lacking
    for item in range(c.mission.item_count):
        if condition.items[item] and condition.kind == ConditionKind.IF_DELIVER:
            want_delivered(agenda, item, condition.items[item], condition.zones)
        elif condition.items[item]:
            lacking = condition.items[item] - held_by_team(agenda, only(item))
            if condition.in_cars and contains(c.mission.traits.cargo, item):
                for car in range(c.mission.car_count):
                    lacking -= cargo_of(c, car, item)[0]
            want_cards(agenda, only(item), lacking, NULL)


cdef Wide items_of(Context* c, const Condition* condition) noexcept nogil:
    cdef Wide items = only(-1)
    cdef int item
    for item in range(c.mission.item_count):
        add_to(&items, item if condition.items[item] else -1)
    return items


cdef void want_party(Agenda* agenda, const Condition* goal) noexcept nogil:
    """The survivors who must escape, or stand in a zone."""
    cdef Context* c = agenda.access.c
    cdef Word living = playing(c) | with_status(c, Status.ESCAPED) & ~c.mission.companions
    cdef int needed = goal.count if goal.survivors == SurvivorCount.NUMBER else count_bits(living)
    cdef bint has_car = False
    cdef int car
    agenda.final, agenda.by_car = goal, goal.in_cars
    if goal.named & with_status(c, Status.WAITING) or needed > count_bits(living):
        agenda.wanted.results |= RECRUITS
    want_rallied(agenda, goal.named)
    for car in range(c.mission.car_count if goal.in_cars else 0):
        has_car |= car_is(c, car, CAR_IS_DRIVABLE)
    agenda.wanted.results |= FIXES_CAR if goal.in_cars and not has_car else 0
    if any_in(goal.holding):
        agenda.one_each = goal.holding
        want_cards(agenda, goal.holding, max(needed - held_by_team(agenda, goal.holding), 0), NULL)


cdef void want_visit(Agenda* agenda, const Condition* condition, Word able) noexcept nogil:
    """For what happens, or must not be, in the condition's zones or doors."""
    cdef Context* c = agenda.access.c
    cdef int kind = condition.kind
    cdef int words = c.mission.door_words if kind == ConditionKind.IF_DOOR_OPENED else c.words
    cdef int count = count_members(condition.zones, words)
    cdef Cursor places = each(condition.zones, words)
    cdef int i
    if kind == ConditionKind.IF_CLEAR_ZOMBIES and count == c.mission.zone_count:
        want_killed(agenda, c.mission.all_types, 0)
    elif kind == ConditionKind.IF_ZONE_BURNED and count > MOST_PLACES:
        for i in range(c.mission.zone_count):
            if c.mission.zones[i].spawns:
                want_burned(agenda, i)
    if count > MOST_PLACES and kind != ConditionKind.IF_CLEAR_ZOMBIES:
        return
    while advance(&places):
        if kind == ConditionKind.IF_CLEAR_ZOMBIES:
            want_cleared(agenda, places.at)
        elif kind == ConditionKind.IF_DOOR_OPENED:
            want_opened(agenda, places.at)
        elif kind == ConditionKind.IF_ZONE_BURNED:
            want_burned(agenda, places.at)
        elif kind == ConditionKind.IF_ACTION_TAKEN:
            add_errand(agenda, places.at, able, lowest(condition.among), ANY)
        elif count < c.mission.zone_count:
            add_errand(agenda, places.at, able, Verb.SEARCH if kind == ConditionKind.IF_SEARCHED else Verb.MOVE, ANY)


cdef void want_condition(Agenda* agenda, const Condition* condition, bint has_items, Word able) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef int kind = condition.kind
    cdef Progress found = Progress(0, 1)
    cdef int door
    if kind in (ConditionKind.IF_ESCAPE, ConditionKind.IF_OCCUPY):
        want_party(agenda, condition)
    elif kind < ConditionKind.IF_ROUND:
        found = progress_of(c, condition)
        agenda.is_waiting |= found.done < found.needed
    if has_items and kind in (ConditionKind.IF_ESCAPE, ConditionKind.IF_CARRY, ConditionKind.IF_DELIVER):
        want_items(agenda, condition)
    if found.done == found.needed:
        return
    if not passes(c, condition.condition, scope_at(-1, -1)) and kind < ConditionKind.IF_ROUND:
        want(agenda, condition.condition, True, 1, scope_at(-1, -1))
    if kind in (ConditionKind.IF_TAKE_OBJECTIVES, ConditionKind.IF_OBJECTIVE_TAKEN):
        agenda.tokens |= condition.among
        agenda.wanted.results |= TAKES_OBJECTIVE
    elif kind == ConditionKind.IF_REACH_DANGER:
        want_xp(agenda, found.needed - found.done)
    elif kind == ConditionKind.IF_LOAD_CARS:
        want_cargo(agenda, items_of(c, condition), found.needed, condition.zones)
    elif kind == ConditionKind.IF_NEUTRALIZE_SPAWNS:
        want_spawns_stopped(agenda, ANYWHERE)
    elif kind in (ConditionKind.IF_KILL, ConditionKind.IF_ZOMBIE_KILLED):
        want_killed(agenda, condition.among, found.needed - found.done)
    elif kind == ConditionKind.IF_SURVIVE:
        agenda.rounds_to_last = found.needed - found.done
    elif kind == ConditionKind.IF_OPEN_DOORS:
        for door in range(c.mission.door_count):
            want_opened(agenda, door)
    elif kind == ConditionKind.IF_ITEM_FOUND:
        want_cards(agenda, items_of(c, condition), 1, NULL)
    elif kind in (
        ConditionKind.IF_CLEAR_ZOMBIES, ConditionKind.IF_DOOR_OPENED, ConditionKind.IF_ZONE_ENTERED,
        ConditionKind.IF_SEARCHED, ConditionKind.IF_ZONE_BURNED, ConditionKind.IF_TURN_ENDED,
        ConditionKind.IF_TURN_BEGAN, ConditionKind.IF_ACTION_TAKEN,
    ):
        want_visit(agenda, condition, able)
