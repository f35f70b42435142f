# cython: language_level=3

from libc.stdint cimport uint32_t

from zcore.board.position cimport Context
from zcore.protocol cimport Head

cdef void measure(Context* c, float* features) noexcept nogil
# The score of a finished game.
cdef double final_score(Context* c) noexcept nogil
cdef void appraise(const void* mission, Head* head, uint32_t first_round, double* values) noexcept nogil
