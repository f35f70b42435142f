# cython: language_level=3

from zcore.board.mission cimport CompiledMission
from zcore.graph cimport Graph

# The arrays must hold nothing but padding.
cdef void write_fixed(const CompiledMission* mission, const Graph* graph) noexcept nogil
