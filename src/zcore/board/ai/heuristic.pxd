# cython: language_level=3

from zcore.protocol cimport ActionId, Head
from zcore.rng cimport Rng

cdef void rate(const void* mission, const Head* head, const ActionId* legal, int count, float* ratings) noexcept nogil
cdef int advise(const void* mission, const Head* head, const ActionId* legal, int count, Rng* rng) noexcept nogil
