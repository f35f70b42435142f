# cython: language_level=3

from zcore.board.codes cimport Refusal, Verb
from zcore.board.position cimport Table
from zcore.board.tables cimport NO_DOOR_THERE, Action, is_room, passable
from zcore.protocol cimport ActionId

cdef Refusal action_refusal(Table* t, Action action) noexcept nogil
cdef int list_actions(Table* t, ActionId* start) noexcept nogil


cdef inline ActionId* offer(ActionId* out, int action, Refusal refusal) noexcept nogil:
    # Always writing, and moving on only if it is legal, leaves the processor no branch to guess.
    out[0] = action
    return out + (refusal == Refusal.ALLOWED)


cdef inline int first_id(Table* t, Verb verb) noexcept nogil:
    return t.tables.first_id[<int>verb]


cdef inline Refusal road_refusal(Table* t, int zone, int way) noexcept nogil:
    if not passable(t.open_doors, way):
        return Refusal.DOOR_IS_CLOSED if way < NO_DOOR_THERE else Refusal.NO_WAY
    return Refusal.NOT_A_STREET if is_room(t.tables, zone) else Refusal.ALLOWED
