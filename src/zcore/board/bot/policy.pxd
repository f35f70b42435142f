# cython: language_level=3, cdivision=True

from libc.stdint cimport int16_t

from zcore.board.model.context cimport Context
from zcore.protocol cimport ActionId, Head
from zcore.util.rng cimport Rng

# What the network was given at one prompt, for training. There is room for each legal action.
cdef struct Inputs:
    int16_t* situation
    int16_t* actions

# `inputs` may be NULL.
cdef void rate_actions(Context* c, const ActionId* legal, int count, float* ratings, Inputs* inputs) noexcept nogil
cdef void rate(const void* mission, const Head* head, const ActionId* legal, int count, float* ratings) noexcept nogil
cdef int advise(const void* mission, const Head* head, const ActionId* legal, int count, Rng* rng) noexcept nogil
# The same without the network, and with no search for what the goals do not need.
cdef int advise_by_rules(
    const void* mission, const Head* head, const ActionId* legal, int count, Rng* rng
) noexcept nogil
