# cython: language_level=3

from zcore.board.codes cimport Refusal
from zcore.board.position cimport Table
from zcore.protocol cimport ActionId

cdef int list_answers(Table* t, ActionId* start) noexcept nogil
cdef Refusal refusal_of(Table* t, int action) noexcept nogil
cdef void odds_of(Table* t, const ActionId* legal, int count, double* odds) noexcept nogil
# Lets the generator answer a chance prompt. A roll leaves its faces in the array.
cdef int sample(Table* t, int* faces) noexcept nogil
