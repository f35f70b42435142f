# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.board.mission cimport CompiledMission
from zcore.protocol cimport Head

# Each part's name, shape and meaning.
cdef list plan_extra(const CompiledMission* mission)
cdef void observe_extra(const void* mission, const Head* head, int player, uint8_t* out) noexcept nogil
