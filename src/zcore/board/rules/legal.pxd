# cython: language_level=3

from zcore.board.model.codes cimport Verb
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport Action
from zcore.codes cimport Refusal
from zcore.protocol cimport ActionId

cdef Refusal action_refusal(Context* c, Action action) noexcept nogil
cdef int list_actions(Context* c, ActionId* start) noexcept nogil


cdef inline ActionId* offer(ActionId* out, int action, Refusal refusal) noexcept nogil:
    # Always writing, and moving on only if it is legal, leaves the processor no branch to guess.
    out[0] = action
    return out + (refusal == Refusal.ALLOWED)


cdef inline int first_id(Context* c, Verb verb) noexcept nogil:
    return c.mission.first_id[<int>verb]
