# cython: language_level=3

from zcore.bits cimport Word
from zcore.eaten.position cimport Pile, Table
from zcore.protocol cimport ActionId, Head

# The kinds of zombie that this seat could add now, whether or not it holds any.
cdef Word addable(Table* t, int seat) noexcept nogil
# The cards in the active hand that can be played in this mode.
cdef Word playable(Table* t, int mode) noexcept nogil
cdef bint can_lose(Table* t) noexcept nogil
# At a deal: the pile that the card comes from, which may be made up in `scratch`.
cdef const Pile* dealt_from(Table* t, Pile* scratch) noexcept nogil
cdef int list_answers(const void* tables, const Head* head, ActionId* start) noexcept nogil
cdef int refusal(const void* tables, const Head* head, int id) noexcept nogil
cdef void odds(const void* tables, const Head* head, const ActionId* legal, int count, double* out) noexcept nogil
