# cython: language_level=3

from zcore.eaten.codes cimport Result
from zcore.eaten.position cimport Pile, Table

# What a survivor's cards would achieve against the horde.
cdef struct Verdict:
    Result result
    int total
    int kills
    int budget
    int losses

cdef Verdict weigh(Table* t, const Pile* cards, int mode) noexcept nogil
