# cython: language_level=3

from zcore.board.bot.data cimport HeuristicData
from zcore.board.model.mission cimport CompiledMission
from zcore.state cimport Setup

cdef HeuristicData* precompute(Setup owner, const CompiledMission* compiled) except NULL
# Works out all that depends on the weights.
cdef void apply_weights(HeuristicData* data) noexcept
