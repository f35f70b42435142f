# cython: language_level=3

from zcore.protocol cimport ActionId, Head
from zcore.sink cimport Sink

cdef int settle(const void* rules, Head* head, Sink* sink, ActionId* legal) noexcept nogil
cdef int step(const void* rules, Head* head, int action, Sink* sink, ActionId* legal) noexcept nogil
cdef void returns(const void* rules, const Head* head, double* out) noexcept nogil
cdef double progress(const void* rules, const Head* head) noexcept nogil
