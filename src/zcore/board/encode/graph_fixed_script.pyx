"""The fixed arrays of the graph that hold a mission's expressions and clauses."""

from libc.stdint cimport uint32_t

from zcore.batch.graph cimport Index, array_of
from zcore.board.encode.graph_counts cimport block_clause, count_spawn_clauses, pointer, write_number
from zcore.board.encode.graph_fixed_rows cimport (
    CLAUSE_KEYS, CLAUSE_ZONES, FIXED_CLAUSES, TERM_CARDS, TERM_POINTERS, TERM_ROWS, VARIABLE_POINTERS, ClauseKind,
    FixedClauseRow, Role, TermRow, VariablePointers,
)
from zcore.board.encode.graph_rows cimport CARD_AXIS, OBJECTIVE_AXIS, ZONE_AXIS
from zcore.board.encode.label_counts cimport DEEDS
from zcore.board.model.codes cimport ANYWHERE, Op, Slot, Things, Verb
from zcore.board.model.mission cimport next_node
from zcore.board.model.position cimport is_in
from zcore.board.model.script cimport ALWAYS, Block, Node, OwnAction
from zcore.util.bits cimport count_bits, has, lowest
from zcore.util.fields cimport mark, mark_all

# A constant's second number, in the order of `Sort` in zombicide/missions/vocabulary.py.
cdef enum Sort:
    A_NUMBER, A_ZONE, A_SURVIVOR, A_CAR, AN_ITEM, A_ZOMBIE, A_COLOR, A_PILE, A_SKILL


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


cdef FixedClauseRow* begin_clause(
    const Graph* graph, int index, ClauseKind kind, int condition, int cost
) noexcept nogil:
    cdef FixedClauseRow* row = <FixedClauseRow*>array_of(graph, FIXED_CLAUSES) + index
    row.exists = row.clause[<int>kind] = True
    if condition != ALWAYS:
        claim(graph, condition, Role.TEST_ROLE).clause = pointer(index)
    if cost != ALWAYS:
        claim(graph, cost, Role.COST_ROLE).clause = pointer(index)
    return row


cdef void write_clauses(const CompiledMission* mission, const Graph* graph) noexcept nogil:
    cdef const OwnAction* action
    cdef const Block* block
    cdef FixedClauseRow* row
    cdef int i, zone, clause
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
        clause = block_clause(mission, mission.block_count) + i
        begin_clause(graph, clause, ClauseKind.SPAWN_CLAUSE, mission.spawn_conditions[i], ALWAYS)
        mark(<uint8_t*>array_of(graph, CLAUSE_KEYS) + clause * graph.sizes[<int>OBJECTIVE_AXIS], mission.spawns[i].keys)


cdef void write_fixed_script(const CompiledMission* mission, const Graph* graph) noexcept nogil:
    cdef int i = 1
    while mission.nodes[i].op >= 0:
        write_term(mission, graph, i)
        i = next_node(mission, i)
    write_clauses(mission, graph)
    for i in range(mission.door_count):
        if mission.doors[i].condition != ALWAYS:
            claim(graph, mission.doors[i].condition, Role.TEST_ROLE).link = i
    for i in range(mission.objective_count):
        if mission.objectives[i].condition != ALWAYS:
            claim(graph, mission.objectives[i].condition, Role.TEST_ROLE).objective = i
    for i in range(mission.zone_count):
        if mission.exit_conditions[i] != ALWAYS:
            claim(graph, mission.exit_conditions[i], Role.EXIT_ROLE).zone = i
