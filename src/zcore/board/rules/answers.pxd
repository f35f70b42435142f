# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.board.model.context cimport Context
from zcore.codes cimport Refusal
from zcore.protocol cimport ActionId, Head

cdef int list_answers(Context* c, ActionId* start) noexcept nogil
cdef Refusal refusal_of(Context* c, int action) noexcept nogil
cdef void odds_of(Context* c, const ActionId* legal, int count, double* odds) noexcept nogil
# Lets the generator answer a chance prompt. A roll leaves its faces in the array, and `thrown` says that the
# generator gave the last answer too.
cdef int sample(Context* c, uint8_t* faces, bint thrown) noexcept nogil
# The same under SEARCH_CHANCE, where each survivor's turn and each zombies' phase has its own stream of luck.
cdef int sample_for_search(Context* c, uint8_t* faces, bint thrown) noexcept nogil
cdef int source_of_chance(const void* mission, const Head* position) noexcept nogil
