# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.board.model.context cimport Context

cdef void take_objective(Context* c, int who) noexcept nogil
# What the next objective in the zone gives: 0 if there is none, and the mean of those left if it lies face down.
cdef int objective_xp(Context* c, int zone) noexcept nogil
# Counts the face-down tokens that are left, each under the first that reads alike. Returns their total.
cdef int tokens_to_reveal(Context* c, uint8_t* counts) noexcept nogil
cdef void reveal(Context* c, int alike) noexcept nogil
