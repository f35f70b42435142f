# cython: language_level=3

from libc.stdint cimport uint32_t

from zcore.protocol cimport ActionId, Head
from zcore.rng cimport Rng

cdef void rate(const void* rules, const Head* head, const ActionId* legal, int count, float* ratings) noexcept nogil
cdef int advise(const void* rules, const Head* head, const ActionId* legal, int count, Rng* rng) noexcept nogil
cdef void appraise(
    const void* rules, Head* head, uint32_t first_round, bint second_opinion, double* values, double* wins
) noexcept nogil
