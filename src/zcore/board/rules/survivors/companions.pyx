"""Companions, who go where their leader goes, and lend the leader their skill."""

from zcore.board.model.codes cimport USED_BREAK_IN, Event, Level
from zcore.board.model.fields cimport Survivor, Turn
from zcore.board.model.jobs cimport Job
from zcore.board.model.parts cimport leaders
from zcore.board.model.position cimport actor, has_skill, is_in, is_in_turn, push_for, tell_actions, top
from zcore.board.model.skills cimport COUNTED_SKILLS, Skill
from zcore.board.rules.survivors.inventory cimport reserve_slots, sort_inventory, update_skills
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


cdef void recount_actions(Context* c, const Survivor* before) noexcept nogil:
    """The actions of a companion's skill come at once, and go with the companion unless they are spent.

    Once spent ones have gone, no more come in this turn. Otherwise swapping two companions could go on for ever.
    """
    cdef const Survivor* now = actor(c)
    cdef Turn* turn = &c.position.turn
    cdef bint breaks_in = has_skill(now, Skill.BREAK_IN)
    cdef bint spent = False
    cdef int i, left
    if is_in(turn.spent_levels, Level.BLUE):
        return
    for i in range(COUNTED_SKILLS):
        left = turn.left[i] + now.copies[i] - before.copies[i]
        turn.left[i], spent = min(max(left, 0), 255), spent or left < 0
    if breaks_in != has_skill(before, Skill.BREAK_IN):
        spent |= not breaks_in and turn.used & USED_BREAK_IN != 0
        turn.used = turn.used & ~USED_BREAK_IN | USED_BREAK_IN * (not breaks_in)
    turn.spent_levels |= spent << <int>Level.BLUE
    tell_actions(c)


cdef void rally(Context* c, int companion, int leader) noexcept nogil:
    cdef Survivor before = actor(c)[0]
    cdef int former = leaders(c)[companion] - 1
    set_leader(c, companion, leader)
    if is_in_turn(c, leader) or former >= 0 and is_in_turn(c, former):
        recount_actions(c, &before)
    if c.team[companion].car != c.team[leader].car:
        take_seat(c, companion, c.team[leader].car - 1, False)


cdef void take_lead(Context* c, int companion) noexcept nogil:
    cdef int former = leaders(c)[companion] - 1
    rally(c, companion, c.position.turn.actor)
    if former >= 0 and c.team[former].stored > reserve_slots(&c.team[former]):
        push_for(c, Job.REARRANGING, former)


cdef void entrust(Context* c, int companion) noexcept nogil:
    """In a trade."""
    top(c).count |= bit(companion)
    rally(c, companion, top(c).who + c.position.turn.actor - (leaders(c)[companion] - 1))
