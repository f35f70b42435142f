"""Companions, who go where their leader goes, and lend the leader their skill."""

from zcore.board.model.codes cimport Event
from zcore.board.model.parts cimport leaders
from zcore.board.model.position cimport top
from zcore.board.rules.survivors.inventory cimport sort_inventory, update_skills
from zcore.board.rules.survivors.seats cimport take_seat
from zcore.sink cimport tell
from zcore.util.bits cimport bit


cdef void set_leader(Context* c, int companion, int leader) noexcept nogil:
    cdef int former = leaders(c)[companion] - 1
    if former == leader:
        return
    leaders(c)[companion] = leader + 1
    tell(c.sink, Event.LEADER_CHANGED, companion, leader)
    if former >= 0:
        update_skills(c, former)
        sort_inventory(c, former)
    if leader >= 0:
        update_skills(c, leader)
        sort_inventory(c, leader)


cdef void rally(Context* c, int companion, int leader) noexcept nogil:
    set_leader(c, companion, leader)
    if c.team[companion].car != c.team[leader].car:
        take_seat(c, companion, c.team[leader].car - 1, False)


cdef void entrust(Context* c, int companion) noexcept nogil:
    """In a trade."""
    top(c).count |= bit(companion)
    rally(c, companion, top(c).who + c.position.turn.actor - (leaders(c)[companion] - 1))
