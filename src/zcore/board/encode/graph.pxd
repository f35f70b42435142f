# cython: language_level=3

from zcore.batch.graph cimport Graph
from zcore.protocol cimport ActionId, Head

cdef void write_graph(
    const void* mission, const Head* head, int player, const ActionId* legal, int count, const Graph* graph
) noexcept nogil
