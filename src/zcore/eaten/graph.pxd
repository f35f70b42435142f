# cython: language_level=3

from zcore.batch.graph cimport Graph
from zcore.eaten.position cimport CompiledRules
from zcore.protocol cimport ActionId, Head

cdef dict graph_sizes(const CompiledRules* rules)
cdef list graph_arrays()
cdef list fixed_graph_arrays()
cdef void write_fixed(const void* setup, const Graph* graph) noexcept nogil
cdef void write_graph(
    const void* rules, const Head* head, int player, const ActionId* legal, int count, const Graph* graph
) noexcept nogil
