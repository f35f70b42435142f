# cython: language_level=3

from zcore.board.bot.data cimport HeuristicData
from zcore.board.model.mission cimport CompiledMission
from zcore.state cimport Setup

cdef int find_entrances(Setup owner, const CompiledMission* mission, HeuristicData* data) except -1
cdef void plan_tours(const CompiledMission* mission, HeuristicData* data) noexcept nogil
