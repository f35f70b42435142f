# cython: language_level=3

from zcore.eaten.fields cimport Pile
from zcore.eaten.position cimport Context
from zcore.protocol cimport ActionId, Head
from zcore.util.bits cimport Word

# The kinds of zombie that this seat could add now, whether or not it holds any.
cdef Word addable(Context* c, int seat) noexcept nogil
# The cards in the active hand that can be played in this mode.
cdef Word playable(Context* c, int mode) noexcept nogil
cdef bint can_lose(Context* c) noexcept nogil
# At a deal: the pile that the card comes from, which may be made up in `scratch`.
cdef const Pile* dealt_from(Context* c, Pile* scratch) noexcept nogil
cdef int list_answers(const void* rules, const Head* head, ActionId* start) noexcept nogil
cdef int refusal(const void* rules, const Head* head, int id) noexcept nogil
cdef void odds(const void* rules, const Head* head, const ActionId* legal, int count, double* out) noexcept nogil
cdef int source_of_chance(const void* rules, const Head* head) noexcept nogil
