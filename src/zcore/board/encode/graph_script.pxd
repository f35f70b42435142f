# cython: language_level=3, cdivision=True
"""A graph's clauses are the mission's own actions, its restrictions, its blocks of effects and its spawn points."""

from libc.stdint cimport int64_t, uint8_t

from zcore.batch.graph cimport Graph
from zcore.board.encode.graph_rows cimport Number, TermPointers
from zcore.board.model.codes cimport Op
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport CompiledMission, Formulas
from zcore.util.bits cimport Word

# Writes the clauses, terms and variables, as far as they never change.
cdef void write_fixed_script(const CompiledMission* mission, const Graph* graph) noexcept nogil
cdef void write_script(Context* c, const Graph* graph) noexcept nogil
# Says what the expression at this node is for. The caller fills in what has it.
cdef TermPointers* claim(const Graph* graph, int node, int role) noexcept nogil
# Likewise for those of an effect or of a goal. The other is -1.
cdef void claim_formulas(const Graph* graph, Formulas formulas, int effect, int goal) noexcept nogil
# Gives the rows of a variable that each of some Things has their owners.
cdef void write_owners(const CompiledMission* mission, const Graph* graph, int first, int things) noexcept nogil
cdef void write_number(int64_t value, Number* out) noexcept nogil
cdef void mark_deeds(uint8_t* out, Word deeds) noexcept nogil


cdef inline int block_clause(const CompiledMission* mission, int block) noexcept nogil:
    return mission.own_action_count + mission.restriction_count + block


cdef inline int count_spawn_clauses(const CompiledMission* mission) noexcept nogil:
    """Other spawn points are only counted in their zones."""
    return mission.spawn_count if mission.moves_spawns or mission.conditional_spawns else 0


cdef inline int next_node(const CompiledMission* mission, int node) noexcept nogil:
    """A set of items takes the room of a node, after the one that counts them."""
    return node + 1 + (mission.nodes[node].op == Op.OP_HOLDS_AMONG)


cdef inline int count_nodes(const CompiledMission* mission) noexcept nogil:
    cdef int count = 0
    while mission.nodes[count].op >= 0:
        count = next_node(mission, count)
    return count
