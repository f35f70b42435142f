# cython: language_level=3

from zcore.board.position cimport Context
from zcore.codes cimport Refusal
from zcore.protocol cimport ActionId

cdef int list_answers(Context* c, ActionId* start) noexcept nogil
cdef Refusal refusal_of(Context* c, int action) noexcept nogil
cdef void odds_of(Context* c, const ActionId* legal, int count, double* odds) noexcept nogil
# Lets the generator answer a chance prompt. A roll leaves its faces in the array.
cdef int sample(Context* c, int* faces) noexcept nogil
