"""Follows goals and expressions down to the things that they want."""

from zcore.board.bot.agenda cimport ANY, MOST_WANTED, add_errand, count_members
from zcore.board.bot.facts cimport word
from zcore.board.bot.routes cimport plain_steps
from zcore.board.bot.tables cimport Tables, is_cheap_everywhere
from zcore.board.bot.wants cimport (
    held_by_team, want_burned, want_cards, want_cargo, want_cleared, want_crates, want_delivered, want_driven,
    want_killed, want_opened, want_rallied, want_seat, want_spawns_stopped, want_xp,
)
from zcore.board.model.codes cimport (
    ANYWHERE, CAR_IS_DRIVABLE, ZONE_WORDS, ConditionKind, Op, Status, SurvivorCount, Things, Verb,
)
from zcore.board.model.mission cimport FAR, NO_DOOR_THERE, way_between
from zcore.board.model.parts cimport cars
from zcore.board.model.position cimport car_is, cargo_of, playing, with_status
from zcore.board.model.scopes cimport count_things, passes, scope_at, turn_to, value_of
from zcore.board.model.script cimport ALWAYS, Node
from zcore.board.rules.scenario.goals cimport Progress, holding_enough, holds, progress_of, work_out
from zcore.board.rules.survivors.inventory cimport carries, count_among
from zcore.util.bits cimport Cursor, Word, add, advance, bit, clear, count_bits, each, first
from zcore.util.wide cimport Wide, add_to, any_in, contains, merged, only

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


cdef inline void set_alone(Word* zones, int zone) noexcept nogil:
    clear(zones, ZONE_WORDS)
    add(zones, zone)


cdef Word cars_for(Context* c, int op, Scope scope) noexcept nogil:
    """The police cars, or those in which the scope's survivor could sit."""
    cdef Word found = 0
    cdef int car
    for car in range(c.mission.car_count):
        if op == Op.OP_IS_POLICE:
            found |= bit(car) * c.mission.cars[car].police
        elif car_is(c, car, CAR_IS_DRIVABLE) or not scope.here or cars(c)[car].zone == scope.here - 1:
            found |= bit(car)
    return found


cdef void want_same(Agenda* agenda, int moving, int target, Scope scope) noexcept nogil:
    """For a test that a survivor or a car is in a certain zone, or a survivor in a certain car."""
    cdef Context* c = agenda.access.c
    cdef const Node* node = &c.mission.nodes[moving]
    cdef int mover = value_of(c, node.a, scope) if node.op in (Op.OP_ZONE_OF, Op.OP_CAR_ZONE) else scope.survivor - 1
    cdef int place = value_of(c, target, scope)
    cdef Word zones[ZONE_WORDS]
    if node.op == Op.OP_CAR:  # As a test by itself, `car` is compared with itself.
        want_seat(agenda, bit(place) if place >= 0 else cars_for(c, node.op, scope), who_acts(c, scope))
    elif place < 0:
        return
    elif node.op == Op.OP_CAR_ZONE and mover >= 0:
        agenda.by_car, agenda.cars = True, agenda.cars | bit(mover)
        set_alone(zones, place)
        want_driven(agenda, mover, zones)
    elif node.op == Op.OP_CAR_ZONE:
        agenda.by_car = True
    elif node.op == Op.OP_ZONE_OF or node.op == Op.OP_HERE and is_as_it_stands(c, scope):
        add_errand(agenda, place, who_acts(c, scope_at(mover, -1)), Verb.MOVE, ANY)


cdef bint want_elsewhere(Agenda* agenda, int test, bint up, Scope scope) noexcept nogil:
    """Sends the scope's survivor to the nearest zone in which the test would come out right, if there is one."""
    cdef Context* c = agenda.access.c
    cdef int who = scope.survivor - 1
    cdef int nearest = FAR
    cdef int best = -1
    cdef int zone, steps
    cdef const Tables* tables = agenda.access.tables
    if not (tables.reads[test].words & word(Op.OP_HERE) and is_cheap_everywhere(tables, test)):
        return False
    for zone in range(c.mission.zone_count):
        scope.here, steps = zone + 1, plain_steps(agenda.access, c.team[who].zone, zone)
        if 0 < steps < nearest and passes(c, test, scope) == up:
            nearest, best = steps, zone
    if best >= 0:
        add_errand(agenda, best, bit(who), Verb.MOVE, ANY)
    return best >= 0


cdef void want_sum(Agenda* agenda, const Node* node, bint up, int gap, Scope outer) noexcept nogil:
    """It turns to the things that add nothing yet. If all add something, it wants more of each."""
    cdef Context* c = agenda.access.c
    cdef int things = Things.OF_ZONES if node.op == Op.OP_ZONES else Things.OF_SURVIVORS
    cdef bint was_in_sum = agenda.is_in_sum
    cdef bint found = False
    cdef Scope scope = outer
    cdef int i
    things = Things.OF_CARS if node.op == Op.OP_CARS else things
    for i in range(c.mission.team_size if node.op == Op.OP_ESCAPED and up else 0):
        if turn_to(c, things, i, &scope):  # They can still escape.
            gap -= min(max(value_of(c, node.a, scope), 0), gap)
    agenda.is_in_sum = True
    agenda.by_escape |= node.op == Op.OP_ESCAPED and up
    for i in range(count_things(c, things) if gap > 0 else 0):
        if turn_to(c, things, i, &scope) and passes(c, node.a, scope) != up:
            found = True
            if things != Things.OF_SURVIVORS or not want_elsewhere(agenda, node.a, up, scope):
                want(agenda, node.a, up, gap, scope)
    for i in range(count_things(c, things) if gap > 0 and up and not found else 0):
        if turn_to(c, things, i, &scope):
            want(agenda, node.a, up, gap, scope)
    agenda.is_in_sum = was_in_sum


cdef void want_held(Agenda* agenda, Wide items, int who, int gap) noexcept nogil:
    """Unless the whole team's cards are counted, a friend's copy will do."""
    cdef Context* c = agenda.access.c
    cdef int own = count_among(&c.team[who], items) if who >= 0 else 0
    if who >= 0 and not (agenda.is_in_sum and (own or gap > 1)):
        agenda.owed, agenda.lacking = merged(agenda.owed, items), agenda.lacking | bit(who)
        agenda.keepers |= playing(c) if agenda.is_in_sum else bit(who)
    if not agenda.is_in_sum:
        gap -= held_by_team(agenda, items) - own
    want_cards(agenda, items, max(gap, 0), NULL)


cdef void want_more(Agenda* agenda, int at, int a, int b, int gap, Scope scope) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef int op = c.mission.nodes[at].op
    cdef Word zones[ZONE_WORDS]
    agenda.wanted.more |= word(op)
    if op == Op.OP_TAKEN:
        agenda.tokens |= <unsigned>a
    elif op == Op.OP_KILLS:
        want_killed(agenda, bit(a) if a >= 0 else c.mission.all_types, gap)
    elif op in (Op.OP_XP, Op.OP_LEVEL, Op.OP_DANGER):
        want_xp(agenda, gap if op == Op.OP_XP else 10 * gap)
    elif op == Op.OP_ROUND:
        agenda.rounds_to_last = max(agenda.rounds_to_last, gap)
    elif op in (Op.OP_HAS_ESCAPED, Op.OP_PLAYERS_ESCAPED):
        agenda.by_escape = True
    elif op == Op.OP_IS_POLICE:
        want_seat(agenda, cars_for(c, op, scope), who_acts(c, scope))
    elif op == Op.OP_RIDERS and a >= 0:
        want_seat(agenda, bit(a), playing(c))
    elif op in (Op.OP_DRIVING, Op.OP_RIDERS):
        agenda.by_car = True
    elif op == Op.OP_COMPANIONS:
        want_rallied(agenda, c.mission.companions)
    elif a < 0:
        return
    elif op == Op.OP_IN_HAND and b >= 0 and carries(&c.team[b], a):
        add_to(&agenda.for_hand, a)
        want_cards(agenda, only(a), 0, NULL)
    elif op in (Op.OP_HOLDS, Op.OP_IN_HAND):
        want_held(agenda, only(a), b, gap)
    elif op == Op.OP_LOADED:
        want_cargo(agenda, only(a), value_of(c, at, scope) + gap, NULL)
    elif op in (Op.OP_SURVIVORS_IN, Op.OP_CARS_IN, Op.OP_NOISE):
        agenda.by_car |= op == Op.OP_CARS_IN
        add_errand(agenda, a, playing(c), Verb.NOISE if op == Op.OP_NOISE else Verb.MOVE, ANY)
    elif op == Op.OP_LYING and b >= 0:
        set_alone(zones, b)
        want_delivered(agenda, a, value_of(c, at, scope) + gap, zones)
    elif op == Op.OP_OPEN_DOORS and b >= 0 and way_between(c.mission, a, b) < NO_DOOR_THERE:
        want_opened(agenda, way_between(c.mission, a, b))


cdef void want_fewer(Agenda* agenda, int op, int a, int b, int gap) noexcept nogil:
    cdef Context* c = agenda.access.c
    if a < 0 and a != ANYWHERE:
        return
    agenda.wanted.fewer |= word(op)
    if op == Op.OP_OBJECTIVES:
        agenda.tokens |= ~<Word>0 if a == ANYWHERE else c.mission.zones[a].objectives
    elif op == Op.OP_CRATES:
        want_crates(agenda, a)
    elif op == Op.OP_SPAWNS:
        want_spawns_stopped(agenda, a)
    elif op == Op.OP_ZOMBIES and a == ANYWHERE:
        want_killed(agenda, bit(b) if b >= 0 else c.mission.all_types, gap)
    elif op == Op.OP_ZOMBIES:
        want_cleared(agenda, a)
    elif op == Op.OP_LYING and a >= 0 and b >= 0:
        add_errand(agenda, b, playing(c), Verb.PICKUP, a)


cdef void want_branch(Agenda* agenda, const Node* node, bint up, int gap, Scope scope) noexcept nogil:
    """For `b if a else c`."""
    cdef Context* c = agenda.access.c
    cdef bint is_true = passes(c, node.a, scope)
    cdef int now = value_of(c, node.b if is_true else node.c, scope)
    cdef int other = value_of(c, node.c if is_true else node.b, scope)
    if other > now if up else other < now:
        want(agenda, node.a, not is_true, 1, scope)
    want(agenda, node.b if is_true else node.c, up, gap, scope)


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
        want_branch(agenda, node, up, gap, scope)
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
    elif op < Op.OP_SURVIVOR:
        return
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


cdef void want_occupied(Agenda* agenda, const Condition* goal) noexcept nogil:
    cdef Context* c = agenda.access.c
    if not holds(c, goal):
        add_errand(agenda, first(goal.zones, c.words), goal.named or playing(c), Verb.MOVE, ANY)


cdef void want_party(Agenda* agenda, const Condition* goal, int count) noexcept nogil:
    """The survivors who must escape, or stand in a zone."""
    cdef Context* c = agenda.access.c
    cdef Word living = playing(c) | with_status(c, Status.ESCAPED) & ~c.mission.companions
    cdef int needed = count if goal.survivors == SurvivorCount.NUMBER else count_bits(living)
    cdef bint has_car = False
    cdef int car
    if agenda.final and agenda.final.kind == goal.kind == ConditionKind.IF_OCCUPY:  # The team must split up.
        want_occupied(agenda, agenda.final)
        want_occupied(agenda, goal)
    agenda.final, agenda.party = goal, count
    agenda.by_car |= goal.in_cars
    if goal.named & with_status(c, Status.WAITING) or needed > count_bits(living):
        agenda.wanted.more |= word(Op.OP_ON_BOARD)
    want_rallied(agenda, goal.named)
    for car in range(c.mission.car_count if goal.in_cars else 0):
        has_car |= car_is(c, car, CAR_IS_DRIVABLE)
    agenda.wanted.more |= word(Op.OP_DRIVABLE) if goal.in_cars and not has_car else 0
    if any_in(goal.holding):
        agenda.owed, agenda.keepers = goal.holding, playing(c)
        agenda.lacking = playing(c) & ~holding_enough(c, goal, playing(c))
        want_cards(agenda, goal.holding, max(needed - held_by_team(agenda, goal.holding), 0), NULL)


cdef void want_visit(Agenda* agenda, const Condition* condition) noexcept nogil:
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
        else:
            want_burned(agenda, places.at)


cdef void want_condition(Agenda* agenda, const Condition* written, bint has_items) noexcept nogil:
    cdef Context* c = agenda.access.c
    cdef const Condition* condition = written
    cdef int kind = written.kind
    cdef Condition worked_out
    cdef Progress found = Progress(0, 1)
    cdef int door
    if written.formulas.count:
        work_out(c, written, &worked_out)
        condition = &worked_out
    if kind in (ConditionKind.IF_ESCAPE, ConditionKind.IF_OCCUPY):
        want_party(agenda, written, condition.count)
    elif kind < ConditionKind.IF_ROUND:
        found = progress_of(c, written)
        agenda.is_waiting |= found.done < found.needed
    if has_items and kind in (ConditionKind.IF_ESCAPE, ConditionKind.IF_CARRY, ConditionKind.IF_DELIVER):
        want_items(agenda, condition)
    if found.done == found.needed:
        return
    if not passes(c, condition.condition, scope_at(-1, -1)) and kind < ConditionKind.IF_ROUND:
        want(agenda, condition.condition, True, 1, scope_at(-1, -1))
    if kind in (ConditionKind.IF_TAKE_OBJECTIVES, ConditionKind.IF_OBJECTIVE_TAKEN):
        agenda.tokens |= condition.among
        agenda.wanted.fewer |= word(Op.OP_OBJECTIVES)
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
    elif kind in (ConditionKind.IF_CLEAR_ZOMBIES, ConditionKind.IF_DOOR_OPENED, ConditionKind.IF_ZONE_BURNED):
        want_visit(agenda, condition)
