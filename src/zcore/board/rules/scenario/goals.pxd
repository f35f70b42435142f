# cython: language_level=3

from zcore.board.model.context cimport Context
from zcore.board.model.script cimport Condition
from zcore.board.rules.survivors.inventory cimport carried
from zcore.codes cimport Ending
from zcore.util.bits cimport Word, pop_lowest
from zcore.util.wide cimport any_in, overlap

# How far a goal or a losing condition has come. It holds when `done` equals `needed`, which is at least 1.
cdef struct Progress:
    int done
    int needed

# Copies a condition, with numbers for the counts that are expressions.
cdef void work_out(Context* c, const Condition* written, Condition* out) noexcept nogil
cdef Progress progress_of(Context* c, const Condition* condition) noexcept nogil
# Whether the first `count` goals all hold.
cdef bint goals_hold(Context* c, int count) noexcept nogil
# Ends the game if it is won or lost.
cdef void check_end(Context* c) noexcept nogil
cdef void end_game(Context* c, Ending ending) noexcept nogil
cdef double progress(Context* c) noexcept nogil


cdef inline bint holds(Context* c, const Condition* condition) noexcept nogil:
    cdef Progress found = progress_of(c, condition)
    return found.done == found.needed


cdef inline Word holding_enough(Context* c, const Condition* escape, Word survivors) noexcept nogil:
    """Those of them who hold what the goal asks of each who escapes."""
    cdef Word left = survivors & ~c.mission.companions if any_in(escape.holding) else 0
    cdef int who
    while left:
        who = pop_lowest(&left)
        survivors &= ~(<Word>(not overlap(carried(&c.team[who]), escape.holding)) << who)
    return survivors
