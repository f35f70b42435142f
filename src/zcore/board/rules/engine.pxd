# cython: language_level=3

from zcore.board.model.codes cimport Prompt
from zcore.board.model.context cimport Context
from zcore.codes cimport CHANCE, ChanceMode
from zcore.protocol cimport ActionId, Head
from zcore.sink cimport Sink

# Does one piece of the pending work, which may be to raise a prompt.
cdef void work(Context* c) noexcept nogil
cdef int settle(const void* mission, Head* position, Sink* sink, ActionId* legal) noexcept nogil
cdef int step(const void* mission, Head* head, int action, Sink* sink, ActionId* legal) noexcept nogil


cdef inline bint is_always_asked(const Head* head) noexcept nogil:
    """Whether the prompt waits even if it has only one answer."""
    return head.prompt == Prompt.ASK_TABLE or head.to_act == CHANCE and head.manual == ChanceMode.TABLE_CHANCE
