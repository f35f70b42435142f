# cython: language_level=3

from zcore.board.codes cimport Verb
from zcore.board.mission cimport NO_DOOR_THERE, Action, is_room, passable
from zcore.board.position cimport Context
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


cdef inline Refusal road_refusal(Context* c, int zone, int way) noexcept nogil:
    if not passable(c.open_doors, way):
        return Refusal.DOOR_IS_CLOSED if way < NO_DOOR_THERE else Refusal.NO_WAY
    return Refusal.NOT_A_STREET if is_room(c.mission, zone) else Refusal.ALLOWED
