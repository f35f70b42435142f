# cython: language_level=3

from zcore.board.ai.data cimport HeuristicData
from zcore.board.mission cimport CompiledMission
from zcore.game cimport Setup

cdef int find_entrances(Setup owner, const CompiledMission* mission, HeuristicData* data) except -1
cdef void plan_tours(const CompiledMission* mission, HeuristicData* data) noexcept nogil
