# cython: language_level=3

from zcore.eaten.codes cimport Result
from zcore.eaten.fields cimport Pile
from zcore.eaten.position cimport Context

# What a survivor's cards would achieve against the horde.
cdef struct Encounter:
    Result result
    int total
    int kills
    int budget
    int losses

cdef Encounter encounter_with(Context* c, const Pile* cards, int mode) noexcept nogil
