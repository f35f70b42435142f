# cython: language_level=3

from zcore.board.model.mission cimport CompiledMission

cdef dict graph_sizes(const CompiledMission* mission)
cdef list graph_arrays()
cdef list fixed_graph_arrays()
