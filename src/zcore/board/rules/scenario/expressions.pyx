"""Works out expressions. zombicide/missions/vocabulary.py says what each word means.

A zone, survivor, car, item or type that is below 0 is none, and every count about it is 0.
"""

from libc.stdint cimport int16_t, int64_t, uint32_t

from zcore.board.model.codes cimport (
    ANYWHERE, CAR_IS_DRIVABLE, CAR_IS_WRECKED, MAX_SIDES, MAX_VALUE, MAX_ZONES, USED_SEARCH, Op, Status, Things,
)
from zcore.board.model.fields cimport Survivor
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport FAR, NO_DOOR_THERE, is_room, way_between
from zcore.board.model.parts cimport cars, deck, discards, kills, leaders, noise_tokens, supply, thrown, variables
from zcore.board.model.position cimport (
    ORDINARY, car_is, cargo_of, danger, followers_of, is_car_in, is_in, is_in_turn, level_at, on_board, riders_of,
    survivors_in, top, with_status,
)
from zcore.board.model.scopes cimport car_in, count_things, passes, turn_to, zone_in
from zcore.board.model.script cimport ALWAYS
from zcore.board.rules.map.changes cimport crates_in, equipment_deck, lasting_noise, lying_of, spawns_in, total_of
from zcore.board.rules.map.sight cimport range_to
from zcore.board.rules.survivors.combat cimport farthest
from zcore.board.rules.survivors.inventory cimport copies_of, count_among, item_of
from zcore.board.rules.zombies.counts cimport count_zombies, horde_in
from zcore.board.rules.zombies.routing cimport distances_to, is_heading
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport Word, count_bits, has
from zcore.util.wide cimport Wide, contains


cdef inline int bounded(int64_t number) noexcept nogil:
    return max(-<int64_t>MAX_VALUE, min(number, <int64_t>MAX_VALUE))


cdef inline int operand(Evaluation* e, int node, const Scope* scope) noexcept nogil:
    """As `value`, but with no call for the commonest leaves."""
    cdef const Node* leaf = e.nodes + node
    if leaf.op == Op.OP_CONSTANT:
        return leaf.a
    if leaf.op == Op.OP_SURVIVOR:
        return scope.survivor - 1
    if leaf.op == Op.OP_HERE:
        return zone_in(e.c, scope)
    if leaf.op == Op.OP_VARIABLE and (leaf.b == ALWAYS or e.nodes[leaf.b].op == Op.OP_SURVIVOR and scope.survivor):
        return variables(e.c)[leaf.a + (scope.survivor - 1 if leaf.b else 0)]
    return value(e, node, scope)


cdef inline int arithmetic(int op, int64_t a, int64_t b) noexcept nogil:
    cdef int64_t remainder
    if op == Op.OP_ADD:
        return bounded(a + b)
    if op == Op.OP_SUBTRACT:
        return bounded(a - b)
    if op == Op.OP_MULTIPLY:
        return bounded(a * b)
    if b == 0:
        return 0
    remainder = (a % b + b) % b  # As in Python, it has the divisor's sign.
    return remainder if op == Op.OP_REMAINDER else bounded((a - remainder) // b)


cdef int roll(Evaluation* e, int sides, int die) noexcept nogil:
    if not thrown(e.c)[die] and not e.sides:
        e.die, e.sides = die, max(1, min(sides, <int>MAX_SIDES))
    return thrown(e.c)[die]


cdef int add_up(Evaluation* e, const Node* node, const Scope* outer) noexcept nogil:
    cdef Context* c = e.c
    cdef int things = Things.OF_ZONES if node.op == Op.OP_ZONES else Things.OF_SURVIVORS
    cdef bint counts_escaped = node.op in (Op.OP_ESCAPED, Op.OP_TEAM)
    cdef Word escaped = with_status(c, Status.ESCAPED) & ~c.mission.companions if counts_escaped else 0
    cdef Scope scope = outer[0]
    cdef int64_t total = 0
    cdef int i
    if node.op == Op.OP_CARS:
        things = Things.OF_CARS
    for i in range(count_things(c, things)):
        if turn_to(c, things, i, &scope) and node.op != Op.OP_ESCAPED or escaped and is_in(escaped, i):
            total += operand(e, node.a, &scope)
    return bounded(total)


cdef int about_game(Context* c, int op, int a) noexcept nogil:
    cdef Word found = 0
    cdef int total = 0
    cdef int i
    if op == Op.OP_DANGER:
        return danger(c)
    if op == Op.OP_PLAYERS:
        return c.mission.players
    if op == Op.OP_LIVING:
        return count_bits((c.position.on_board | with_status(c, Status.ESCAPED)) & ~c.mission.companions)
    if op == Op.OP_DEAD:
        return count_bits(with_status(c, Status.DEAD))
    if op == Op.OP_PLAYERS_ESCAPED:
        for i in range(c.mission.team_size):
            if c.team[i].status == Status.ESCAPED and not is_in(c.mission.companions, i):
                found |= <Word>1 << c.team[i].player
        return count_bits(found)
    if op == Op.OP_KILLS:
        for i in range(c.mission.type_count * c.mission.counts_kills):
            total += kills(c)[i] if a in (i, ANYWHERE) else 0
        return total
    if op == Op.OP_ZOMBIE_CARDS:
        return c.position.zombie_deck_size
    if a < 0:
        return 0
    if op == Op.OP_SUPPLY:
        return supply(c)[a]
    if op == Op.OP_IN_DECK:
        for i in range(c.mission.top_count):
            total += is_in(c.position.top_left, i) and c.mission.top_cards[i] == a
        return total + deck(c)[a]
    if op == Op.OP_IN_DISCARDS:
        return discards(c)[a]
    a += 1 + c.mission.equipment_deck_count - c.mission.pile_count
    return total_of(equipment_deck(c, a), c.mission.item_count)


cdef int about_zone(Context* c, int op, int zone, int other) noexcept nogil:
    """`other` is the type of zombie, or the item."""
    cdef int total = 0
    cdef int i
    if zone == ANYWHERE:
        for i in range(c.mission.zone_count):
            total += about_zone(c, op, i, other)
        return total
    if zone < 0:
        return -(op == Op.OP_BUILDING)
    if op == Op.OP_ZOMBIES:
        return count_zombies(c, zone) if other == ANYWHERE else <int>horde_in(c, zone)[other] if other >= 0 else 0
    if op == Op.OP_SURVIVORS_IN:
        return count_bits(survivors_in(c, zone))
    if op == Op.OP_CARS_IN:
        for i in range(c.mission.car_count):
            total += is_car_in(c, i, zone)
        return total
    if op == Op.OP_OBJECTIVES:
        return count_bits(c.position.places_left & c.mission.zones[zone].objectives)
    if op == Op.OP_CRATES:
        return count_bits(crates_in(c, zone))
    if op == Op.OP_SPAWNS:
        return count_bits(spawns_in(c, zone) & active_spawns(c)) if spawns_in(c, zone) else 0
    if op == Op.OP_NOISE:
        return noise_tokens(c)[zone] + lasting_noise(c, zone)
    if op == Op.OP_IS_LOUD:
        return c.position.loud_by and c.position.loud_zone == zone
    if op == Op.OP_LYING:
        return lying_of(c, zone, other)[0] if other >= 0 and contains(c.mission.traits.portable, other) else 0
    return c.mission.zones[zone].building


cdef int about_way(Context* c, int op, int origin, int zone) noexcept nogil:
    cdef int16_t scratch[MAX_ZONES]
    cdef int found
    if origin < 0 or zone < 0:
        return -(op not in (Op.OP_OPEN_DOORS, Op.OP_HEADING))
    if op == Op.OP_HEADING:
        return is_heading(c, origin, zone)
    if op == Op.OP_RANGE:
        return range_to(c, origin, zone)
    if op == Op.OP_STEPS:
        found = distances_to(c, zone, scratch)[origin]
        return found if found < FAR else -1
    found = way_between(c.mission, origin, zone)
    if found >= NO_DOOR_THERE:
        return -(op == Op.OP_DOOR)
    if op == Op.OP_DOOR:
        return found
    cdef int twin = c.mission.doors[found].twin
    return has(c.open_doors, found) + (twin >= 0 and has(c.open_doors, twin))


cdef int about_survivor(Context* c, int op, int who, int other) noexcept nogil:
    """`other` is the item or the skill."""
    if who < 0 or other < 0:
        return -(op in (Op.OP_ZONE_OF, Op.OP_LEADER))
    cdef const Survivor* survivor = &c.team[who]
    if op == Op.OP_XP:
        return survivor.xp
    if op == Op.OP_LEVEL:
        return level_at(c, survivor.xp)
    if op == Op.OP_WOUNDS:
        return survivor.wounds
    if op == Op.OP_PLAYER:
        return survivor.player
    if op == Op.OP_ON_BOARD:
        return on_board(c, who)
    if op == Op.OP_HAS_ESCAPED:
        return survivor.status == Status.ESCAPED
    if op == Op.OP_COMPANIONS:
        return count_bits(followers_of(c, who))
    if op == Op.OP_LEADER:
        return leaders(c)[who] - 1 if c.mission.has_companions else -1
    if op == Op.OP_ZONE_OF:
        return <int>survivor.zone if on_board(c, who) else -1
    if op == Op.OP_HOLDS:
        return copies_of(survivor, other)
    if op == Op.OP_IN_HAND:
        return (item_of(survivor.hands[0]) == other) + (item_of(survivor.hands[1]) == other)
    if op == Op.OP_HAS_SKILL:
        return contains(survivor.skills, other)
    if op == Op.OP_DRIVING:
        return survivor.driving
    if op == Op.OP_MAX_RANGE:
        return farthest(&c.mission.items[other].ranged, survivor) if contains(c.mission.traits.ranged, other) else 0
    if not is_in_turn(c, who):
        return 0
    return c.position.turn.left[ORDINARY] if op == Op.OP_ACTIONS_LEFT else c.position.turn.used & USED_SEARCH != 0


cdef int about_car(Context* c, int op, int car, int item) noexcept nogil:
    cdef int total = 0
    cdef int i
    if op == Op.OP_LOADED:
        for i in range(c.mission.car_count if item >= 0 and contains(c.mission.traits.cargo, item) else 0):
            total += cargo_of(c, i, item)[0] if car in (i, ANYWHERE) else 0
        return total
    if car < 0:
        return -(op == Op.OP_CAR_ZONE)
    if op == Op.OP_CAR_ZONE:
        return -1 if is_in(c.position.escaped_cars, car) else <int>cars(c)[car].zone
    if op == Op.OP_RIDERS:
        return count_bits(riders_of(c, car))
    if op == Op.OP_IS_POLICE:
        return c.mission.cars[car].police
    return car_is(c, car, CAR_IS_DRIVABLE if op == Op.OP_DRIVABLE else CAR_IS_WRECKED)


cdef int word(Evaluation* e, const Node* node, const Scope* scope) noexcept nogil:
    """An operand that a word does not have is ALWAYS, and so harmless."""
    cdef Context* c = e.c
    cdef int op = node.op
    cdef int a = operand(e, node.a, scope)
    cdef int b = operand(e, node.b, scope)
    if op == Op.OP_LYING:
        return about_zone(c, op, b, a)
    if op in (Op.OP_HOLDS, Op.OP_IN_HAND, Op.OP_HAS_SKILL, Op.OP_MAX_RANGE):
        return about_survivor(c, op, b, a)
    if op == Op.OP_LOADED:
        return about_car(c, op, b, a)
    if op == Op.OP_DRIVEN:
        return top(c).count if c.position.depth and top(c).job == Job.DRIVING else 0
    # The vocabulary lists its words by what they are about.
    if op >= Op.OP_CAR_ZONE:
        return about_car(c, op, a, 0)
    if op >= Op.OP_XP:
        return about_survivor(c, op, a, 0)
    if op >= Op.OP_OPEN_DOORS or op == Op.OP_DOOR:
        return about_way(c, op, a, b)
    return about_zone(c, op, a, b) if op >= Op.OP_ZOMBIES else about_game(c, op, a)


# Called through a pointer, so that the compiler keeps its large frame out of `value`.
cdef int (*ask_word)(Evaluation* e, const Node* node, const Scope* scope) noexcept nogil
ask_word = word


cdef int value(Evaluation* e, int at, const Scope* scope) noexcept nogil:
    cdef const Node* node = e.nodes + at
    cdef int op = node.op
    cdef int a, b
    if op == Op.OP_CONSTANT:
        return node.a
    elif op == Op.OP_VARIABLE:
        a = operand(e, node.b, scope) if node.b else 0
        return variables(e.c)[node.a + a] if a >= 0 else 0
    elif op == Op.OP_NOT:
        return operand(e, node.a, scope) == 0
    elif op == Op.OP_AND:
        return operand(e, node.b, scope) if operand(e, node.a, scope) else 0
    elif op == Op.OP_OR:
        a = operand(e, node.a, scope)
        return a if a else operand(e, node.b, scope)
    elif op == Op.OP_IF_ELSE:
        return operand(e, node.b if operand(e, node.a, scope) else node.c, scope)
    elif op in (Op.OP_ADD, Op.OP_SUBTRACT, Op.OP_MULTIPLY, Op.OP_DIVIDE, Op.OP_REMAINDER):
        a = operand(e, node.a, scope)
        return arithmetic(op, a, operand(e, node.b, scope))
    elif op in (Op.OP_EQUAL, Op.OP_UNEQUAL, Op.OP_SAME):
        a = operand(e, node.a, scope)
        b = operand(e, node.b, scope)
        if op == Op.OP_SAME and a < 0:
            return False
        return (a == b) != (op == Op.OP_UNEQUAL)
    elif op in (Op.OP_LESS, Op.OP_AT_LEAST):
        a = operand(e, node.a, scope)
        return (a < operand(e, node.b, scope)) == (op == Op.OP_LESS)
    elif op in (Op.OP_MORE, Op.OP_AT_MOST):
        a = operand(e, node.a, scope)
        return (a > operand(e, node.b, scope)) == (op == Op.OP_MORE)
    elif op in (Op.OP_MIN, Op.OP_MAX):
        a = operand(e, node.a, scope)
        b = operand(e, node.b, scope)
        return min(a, b) if op == Op.OP_MIN else max(a, b)
    elif op == Op.OP_ABS:
        a = operand(e, node.a, scope)
        return bounded(max(<int64_t>a, -<int64_t>a))
    elif op == Op.OP_ROLL:
        return roll(e, operand(e, node.a, scope), node.b)
    elif op in (Op.OP_SURVIVORS, Op.OP_ESCAPED, Op.OP_TEAM, Op.OP_ZONES, Op.OP_CARS):
        return add_up(e, node, scope)
    elif op == Op.OP_SURVIVOR:
        return scope.survivor - 1
    elif op == Op.OP_HERE:
        return zone_in(e.c, scope)
    elif op == Op.OP_THERE:
        return scope.there - 1
    elif op == Op.OP_CAR:
        return car_in(e.c, scope)
    elif op == Op.OP_CARD:
        return scope.card - 1
    elif op == Op.OP_ZOMBIE:
        return scope.zombie - 1
    elif op == Op.OP_HITS:
        return scope.hits
    elif op == Op.OP_ROUND:
        return bounded(e.c.position.head.round)
    elif op == Op.OP_IS_ROOM:
        a = operand(e, node.a, scope)
        return a >= 0 and is_room(e.c.mission, a)
    elif op == Op.OP_HOLDS_AMONG:
        a = operand(e, node.a, scope)
        return count_among(&e.c.team[a], (<const Wide*>(e.nodes + node.b))[0]) if a >= 0 else 0
    elif op == Op.OP_TAKEN:
        return count_bits(e.c.position.tokens_taken & <uint32_t>e.nodes[node.a].a)
    return ask_word(e, node, scope)


cdef int evaluate(void* context, int node, const Scope* scope) noexcept nogil:
    cdef Evaluation e = Evaluation(<Context*>context, (<Context*>context).mission.nodes, 0, 0)
    return operand(&e, node, scope)


cdef int failing_part(Context* c, int node, Scope scope) noexcept nogil:
    cdef const Node* nodes = c.mission.nodes
    while nodes[node].op == Op.OP_AND:
        node = nodes[node].b if passes(c, nodes[node].a, scope) else nodes[node].a
    return node
