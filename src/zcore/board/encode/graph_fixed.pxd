# cython: language_level=3

from zcore.batch.graph cimport Graph
from zcore.board.model.mission cimport CompiledMission

# The arrays must hold nothing but padding.
cdef void write_fixed(const CompiledMission* mission, const Graph* graph) noexcept nogil
