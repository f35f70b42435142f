# cython: language_level=3, cdivision=True
"""Getting in and out of cars."""

from zcore.board.model.codes cimport Event
from zcore.board.model.context cimport Context
from zcore.board.model.position cimport followers_of
from zcore.sink cimport tell
from zcore.util.bits cimport Word, pop_lowest


cdef inline void take_seat(Context* c, int who, int car, bint driving) noexcept nogil:
    """A car of -1 is none. Their companions follow, as passengers."""
    c.team[who].car = car + 1
    c.team[who].driving = driving
    tell(c.sink, Event.SEAT_CHANGED, who, car, -1 if car < 0 else <int>driving)
    cdef Word followers = followers_of(c, who)
    while followers:
        who = pop_lowest(&followers)
        if c.team[who].car != car + 1:
            take_seat(c, who, car, False)
