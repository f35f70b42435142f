# cython: language_level=3

from zcore.board.model.codes cimport ConditionKind, Prompt
from zcore.board.model.context cimport Context
from zcore.codes cimport CHANCE, ChanceMode
from zcore.protocol cimport ActionId, Head
from zcore.sink cimport Sink

# Does one piece of the pending work, which may be to raise a prompt.
cdef void work(Context* c) noexcept nogil
cdef int settle(const void* mission, Head* position, Sink* sink, ActionId* legal) noexcept nogil
cdef int step(const void* mission, Head* head, int action, Sink* sink, ActionId* legal) noexcept nogil


cdef enum:
    LATE_ROUND = 100


cdef inline bint is_always_asked(Context* c) noexcept nogil:
    """Whether the prompt waits even if it has only one answer.

    Special rules can leave the players no choice at all, and the rounds would then go by for ever within one step.
    """
    cdef const Head* head = &c.position.head
    if head.round >= LATE_ROUND and head.prompt == Prompt.ASK_ACTIVATE:
        return c.mission.has_expressions or c.mission.waiting_for[<int>ConditionKind.IF_TURN_BEGAN] != 0
    return head.prompt == Prompt.ASK_TABLE or head.to_act == CHANCE and head.manual == ChanceMode.TABLE_CHANCE
