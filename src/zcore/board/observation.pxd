# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.board.mission cimport CompiledMission
from zcore.protocol cimport Head

# Lays the parts out in the tables, and returns each one's name, shape and meaning.
cdef list plan_observation(CompiledMission* mission)
cdef void observe(const void* mission, const Head* head, int player, uint8_t* out) noexcept nogil
