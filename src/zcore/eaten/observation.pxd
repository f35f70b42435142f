# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.eaten.position cimport CompiledRules
from zcore.protocol cimport Head

# Each part's name, shape and meaning, in the order in which `observe` writes them.
cdef list observation_parts(const CompiledRules* rules)
cdef void observe(const void* rules, const Head* head, int player, uint8_t* out) noexcept nogil
