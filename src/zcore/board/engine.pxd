# cython: language_level=3

from zcore.board.position cimport Table
from zcore.protocol cimport ActionId, Head
from zcore.sink cimport Sink

# Does one piece of the pending work, which may be to raise a prompt.
cdef void work(Table* t) noexcept nogil
cdef int settle(const void* tables, Head* position, Sink* sink, ActionId* legal) noexcept nogil
cdef int step(const void* tables, Head* head, int action, Sink* sink, ActionId* legal) noexcept nogil
