# cython: language_level=3

from libc.stdint cimport uint32_t

from zcore.board.position cimport Table
from zcore.protocol cimport Head

cdef void measure(Table* t, float* features) noexcept nogil
# The score of a finished game.
cdef double final_score(Table* t) noexcept nogil
cdef void appraise(const void* tables, Head* head, uint32_t first_round, double* values) noexcept nogil
