"""The parts of the graph encoding that hold a mission's expressions, variables and own actions."""

from libc.stdint cimport INT16_MAX, uint32_t
from libc.string cimport memset

from zcore.batch.graph cimport Index, array_of, saturated
from zcore.board.encode.graph_rows cimport (
    CARD_AXIS, CLAUSE_POINTERS, CLAUSE_ROWS, CLAUSE_ZONES, MOMENT_POINTERS, OBJECTIVE_AXIS, PROMPT_ROW, SKILL_CHANGES,
    SPAWN_KEYS, TERM_CARDS, TERM_POINTERS, TERM_ROWS, VARIABLE_POINTERS, VARIABLE_ROWS, ZONE_AXIS, ZONE_ROWS,
    ClauseKind, ClausePointers, ClauseRow, MomentPointers, PromptRow, Role, SkillChangeRow, TermRow, VariablePointers,
    VariableRow, ZoneRow,
)
from zcore.board.encode.label_counts cimport DEEDS
from zcore.board.model.codes cimport ANYWHERE, Slot, Things, Verb
from zcore.board.model.fields cimport Occasion, Scope, Task
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport ALWAYS, Block, Node, OwnAction
from zcore.board.model.parts cimport frames, occasions, skill_changes, thrown, uses, variables
from zcore.board.model.position cimport applies_effects, is_in
from zcore.board.model.scopes cimport scope_of
from zcore.board.rules.map.changes cimport spawn_zone
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.util.bits cimport count_bits, has, lowest
from zcore.util.fields cimport mark, mark_all
from zcore.util.wide cimport Wide, any_in, pop_least

# A constant's second number, in the order of `Sort` in zombicide/missions/vocabulary.py.
cdef enum Sort:
    A_NUMBER, A_ZONE, A_SURVIVOR, A_CAR, AN_ITEM, A_ZOMBIE, A_COLOR, A_PILE, A_SKILL


cdef inline Index pointer(int row) noexcept nogil:
    return row if 0 <= row <= INT16_MAX else -1


cdef void write_number(int64_t value, Number* out) noexcept nogil:
    cdef int64_t size = max(value, -value)
    cdef int i
    out.negative, out.size = value < 0, saturated(size)
    for i in range(4):
        out.byte[i] = size >> 8 * i & 255


cdef void mark_deeds(uint8_t* out, Word deeds) noexcept nogil:
    cdef int i
    for i in range(DEEDS):  # The last of them are the set's highest bits.
        out[i] = is_in(deeds, i if i < Verb.ACTIVATE else 64 - DEEDS + i)


cdef TermPointers* claim(const Graph* graph, int node, int role) noexcept nogil:
    (<TermRow*>array_of(graph, TERM_ROWS))[node].role[role] = True
    return <TermPointers*>array_of(graph, TERM_POINTERS) + node


cdef void claim_formulas(const Graph* graph, Formulas formulas, int effect, int goal) noexcept nogil:
    cdef TermPointers* at
    cdef int i, counted
    for i in range(formulas.count):
        counted = formulas.each[i].slot - Slot.COUNTS_SLOT
        at = claim(graph, formulas.each[i].node, formulas.each[i].slot if counted < 0 else <int>Role.COUNT_ROLE)
        at.effect, at.goal = pointer(effect), goal
        if counted >= 0:
            at.zombie_type, at.card = counted if goal < 0 else -1, counted if goal >= 0 else -1


cdef void write_owners(const CompiledMission* mission, const Graph* graph, int first, int things) noexcept nogil:
    cdef VariablePointers* rows = <VariablePointers*>array_of(graph, VARIABLE_POINTERS) + first
    cdef int i
    for i in range(mission.team_size if things == Things.OF_SURVIVORS else 0):
        rows[i] = VariablePointers(pointer(first), i, -1, -1)
    for i in range(mission.zone_count if things == Things.OF_ZONES else 0):
        rows[i] = VariablePointers(pointer(first), -1, i, -1)
    for i in range(mission.car_count if things == Things.OF_CARS else 0):
        rows[i] = VariablePointers(pointer(first), -1, -1, i)


cdef void write_constant(
    const CompiledMission* mission, const Node* node, TermRow* row, TermPointers* at
) noexcept nogil:
    cdef Index named = pointer(node.a)
    if node.b == Sort.A_NUMBER:
        write_number(node.a, &row.number)
    elif node.b == Sort.A_COLOR:  # It is a set of tokens.
        row.any = count_bits(<uint32_t>node.a) == mission.objective_count
        at.objective = lowest(<uint32_t>node.a) if node.a else -1
    elif node.a < 0:
        row.any = node.a == ANYWHERE
    elif node.b == Sort.A_SKILL:
        row.names[node.a] = True
    elif node.b == Sort.A_PILE:
        at.deck = 1 + mission.equipment_deck_count - mission.pile_count + named
    elif node.b == Sort.A_ZONE:
        at.zone = named
    elif node.b == Sort.A_SURVIVOR:
        at.survivor = named
    elif node.b == Sort.A_CAR:
        at.car = named
    elif node.b == Sort.AN_ITEM:
        at.card = named
    else:
        at.zombie_type = named


cdef void write_term(const CompiledMission* mission, const Graph* graph, int index) noexcept nogil:
    cdef const Node* node = &mission.nodes[index]
    cdef TermRow* row = <TermRow*>array_of(graph, TERM_ROWS) + index
    cdef TermPointers* at = <TermPointers*>array_of(graph, TERM_POINTERS) + index
    row.exists = row.operation[node.op] = True
    if node.op == Op.OP_CONSTANT:
        write_constant(mission, node, row, at)
    elif node.op == Op.OP_VARIABLE:
        at.variable, at.first = pointer(node.a), pointer(node.b or -1)
        write_owners(mission, graph, node.a, node.c - 1)
    elif node.op == Op.OP_HOLDS_AMONG:
        at.first = pointer(node.a)
        mark_all(
            <uint8_t*>array_of(graph, TERM_CARDS) + index * graph.sizes[<int>CARD_AXIS],
            <const Word*>(mission.nodes + node.b), 2,
        )
    elif node.op == Op.OP_ROLL:
        at.first, row.die = pointer(node.a), node.b + 1
    else:
        at.first, at.second, at.third = pointer(node.a or -1), pointer(node.b or -1), pointer(node.c or -1)


cdef ClauseRow* begin_clause(const Graph* graph, int index, ClauseKind kind, int condition, int cost) noexcept nogil:
    cdef ClauseRow* row = <ClauseRow*>array_of(graph, CLAUSE_ROWS) + index
    row.exists = row.clause[<int>kind] = True
    if condition != ALWAYS:
        claim(graph, condition, Role.TEST_ROLE).clause = pointer(index)
    if cost != ALWAYS:
        claim(graph, cost, Role.COST_ROLE).clause = pointer(index)
    return row


cdef void write_clauses(const CompiledMission* mission, const Graph* graph) noexcept nogil:
    cdef const OwnAction* action
    cdef const Block* block
    cdef ClauseRow* row
    cdef int i, zone
    for i in range(mission.own_action_count):
        action = &mission.own_actions[i]
        row = begin_clause(graph, i, ClauseKind.OWN_ACTION_CLAUSE, action.condition, action.cost)
        row.per_turn, row.per_round, row.per_game = action.limits.turn, action.limits.round, action.limits.game
        for zone in range(mission.zone_count):
            (<uint8_t*>array_of(graph, CLAUSE_ZONES))[i * graph.sizes[<int>ZONE_AXIS] + zone] = has(action.zones, zone)
    for i in range(mission.restriction_count):
        row = begin_clause(
            graph, mission.own_action_count + i, ClauseKind.RESTRICTION_CLAUSE, mission.restrictions[i].condition,
            mission.restrictions[i].cost,
        )
        mark_deeds(row.deed, mission.restrictions[i].deeds)
    for i in range(mission.block_count):
        block = &mission.blocks[i]
        row = begin_clause(graph, block_clause(mission, i), ClauseKind.BLOCK_CLAUSE, block.where, ALWAYS)
        row.loops = block.loops
        if block.things >= 0:
            row.things[block.things] = True
    for i in range(count_spawn_clauses(mission)):
        begin_clause(
            graph, block_clause(mission, mission.block_count) + i, ClauseKind.SPAWN_CLAUSE, mission.spawn_conditions[i],
            ALWAYS,
        )


cdef void write_fixed_script(const CompiledMission* mission, const Graph* graph) noexcept nogil:
    cdef int i = 1
    while mission.nodes[i].op >= 0:
        write_term(mission, graph, i)
        i = next_node(mission, i)
    write_clauses(mission, graph)
    for i in range(mission.variable_slots):
        (<VariableRow*>array_of(graph, VARIABLE_ROWS))[i].exists = True
    for i in range(mission.door_count):
        if mission.doors[i].condition != ALWAYS:
            claim(graph, mission.doors[i].condition, Role.TEST_ROLE).link = i
    for i in range(mission.objective_count):
        if mission.objectives[i].condition != ALWAYS:
            claim(graph, mission.objectives[i].condition, Role.TEST_ROLE).objective = i
    for i in range(mission.zone_count):
        if mission.exit_conditions[i] != ALWAYS:
            claim(graph, mission.exit_conditions[i], Role.EXIT_ROLE).zone = i


cdef void write_spawn_points(Context* c, const Graph* graph) noexcept nogil:
    cdef int first = block_clause(c.mission, c.mission.block_count)
    cdef int width = graph.sizes[<int>OBJECTIVE_AXIS]
    cdef ZoneRow* zones = <ZoneRow*>array_of(graph, ZONE_ROWS)
    cdef uint8_t* keys = <uint8_t*>array_of(graph, SPAWN_KEYS)
    cdef Word active = active_spawns(c)
    cdef ClauseRow* row
    cdef int i, zone
    memset(keys, 0, c.mission.zone_count * width)
    for zone in range(c.mission.zone_count):
        zones[zone].spawn_points = zones[zone].dormant_spawns = 0
    for i in range(c.mission.spawn_count):
        zone, row = spawn_zone(c, i), <ClauseRow*>array_of(graph, CLAUSE_ROWS) + first + i
        (<ClausePointers*>array_of(graph, CLAUSE_POINTERS))[first + i].zone = zone
        row.active, row.started = is_in(active, i), is_in(c.position.started_spawns, i)
        row.neutralized, row.due = is_in(c.position.neutralized, i), is_in(c.position.spawns_due, i)
        zones[zone].spawn_points += 1
        zones[zone].dormant_spawns += is_in(c.mission.dormant_spawns, i)
        mark(keys + zone * width, c.mission.spawns[i].keys)


cdef inline MomentPointers moment(int task, int goal, int clause, int count, Scope scope) noexcept nogil:
    return MomentPointers(
        task, goal, pointer(clause), count, scope.survivor - 1, scope.here - 1, scope.there - 1, scope.car - 1,
        scope.card - 1, scope.zombie - 1, min(scope.hits, INT16_MAX),
    )


cdef void write_moments(Context* c, MomentPointers* rows) noexcept nogil:
    cdef int first_trigger = c.mission.goal_count + c.mission.loss_count
    cdef const Occasion* occasion
    cdef const Task* task
    cdef int i, clause
    memset(rows, -1, c.mission.frame_slots * sizeof(MomentPointers))
    for i in range(c.position.depth):
        task = &c.position.tasks[i]
        if applies_effects(task):
            clause = task.detail if task.job == Job.USING else -1
            rows[i] = moment(
                i, first_trigger + task.detail if task.job == Job.FIRING else -1,
                block_clause(c.mission, task.zone) if task.job == Job.NESTING else clause, frames(c)[i].next,
                scope_of(c, task),
            )
    rows += c.mission.frame_slots
    for i in range(c.mission.occasion_slots):
        occasion = occasions(c) + i
        if occasion.trigger:
            rows[i] = moment(-1, first_trigger + occasion.trigger - 1, -1, occasion.times, occasion.scope)
        elif rows[i].goal < 0:
            return
        else:
            memset(&rows[i], -1, sizeof(MomentPointers))


cdef void write_skill_changes(Context* c, SkillChangeRow* rows) noexcept nogil:
    cdef Wide skills
    cdef int who, i
    memset(rows, 0, c.mission.team_size * sizeof(SkillChangeRow))
    for who in range(c.mission.team_size):
        for i in range(c.mission.changeable_count):
            skills = c.mission.skill_sets[c.mission.changeable_skills[i]].skills
            while any_in(skills):
                rows[who].changes[pop_least(&skills)] |= skill_changes(c, who)[i]


cdef void write_script(Context* c, const Graph* graph) noexcept nogil:
    cdef ClauseRow* row
    cdef int i
    for i in range(c.mission.variable_slots):
        write_number(variables(c)[i], &(<VariableRow*>array_of(graph, VARIABLE_ROWS))[i].value)
    for i in range(c.mission.own_action_count):
        row = <ClauseRow*>array_of(graph, CLAUSE_ROWS) + i
        row.used_in_turn, row.used_in_round, row.used_in_game = uses(c)[i].turn, uses(c)[i].round, uses(c)[i].game
    for i in range(c.mission.die_slots):
        (<PromptRow*>array_of(graph, PROMPT_ROW)).thrown[i] = thrown(c)[i]
    if c.mission.frame_slots:
        write_moments(c, <MomentPointers*>array_of(graph, MOMENT_POINTERS))
    if c.mission.changeable_count:
        write_skill_changes(c, <SkillChangeRow*>array_of(graph, SKILL_CHANGES))
    if count_spawn_clauses(c.mission):
        write_spawn_points(c, graph)
