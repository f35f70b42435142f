# cython: language_level=3

from zcore.board.model.content cimport Figures
from zcore.board.model.mission cimport CompiledMission

cdef int compile_types(CompiledMission* mission, dict plan) except -1
# Takes counts by type.
cdef int compile_figures(const CompiledMission* mission, Figures* figures, list counts) except -1
