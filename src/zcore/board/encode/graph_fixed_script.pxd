# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.batch.graph cimport Graph
from zcore.board.encode.graph_fixed_rows cimport TermPointers
from zcore.board.model.mission cimport CompiledMission
from zcore.board.model.script cimport Formulas
from zcore.util.bits cimport Word

# Writes the clauses and the terms.
cdef void write_fixed_script(const CompiledMission* mission, const Graph* graph) noexcept nogil
# Says what the expression at this node is for. The caller fills in what has it.
cdef TermPointers* claim(const Graph* graph, int node, int role) noexcept nogil
# Likewise for those of an effect or of a goal. The other is -1.
cdef void claim_formulas(const Graph* graph, Formulas formulas, int effect, int goal) noexcept nogil
# Gives the rows of a variable that each of some Things has their owners.
cdef void write_owners(const CompiledMission* mission, const Graph* graph, int first, int things) noexcept nogil
cdef void mark_deeds(uint8_t* out, Word deeds) noexcept nogil
