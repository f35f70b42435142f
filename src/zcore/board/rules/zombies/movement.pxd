# cython: language_level=3

from libc.stdint cimport uint16_t

from zcore.board.model.codes cimport EVERY_TYPE, FOR_A_SHORTAGE, LATER_STEPS, ZOMBIE_MOVE
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Task
from zcore.board.model.parts cimport steers
from zcore.board.rules.scenario.restrictions cimport spared
from zcore.util.bits cimport Word, bit

# Zombies of one type in one zone.
cdef struct Steered:
    int zone
    int kind
    int given  # how many ways it has been given so far

# The first group for which the players have yet to choose a way; else a zone of -1. The task is a step or a rush.
cdef Steered next_to_steer(Context* c, const Task* step) noexcept nogil
# Moves all the task's zombies one zone, at once. Returns the types that the supply was short of for a split.
cdef Word march(Context* c, const Task* task) noexcept nogil
cdef void shove(Context* c, int zone) noexcept nogil


cdef inline int allowed_branches(
    Context* c, int zone, int kind, const uint16_t* branches, int ways, uint16_t* out
) noexcept nogil:
    """Lists those that no restriction bars to this type, and returns their count."""
    cdef int count = 0
    cdef int i
    for i in range(ways):
        out[count] = branches[i]
        count += not spared(c, ZOMBIE_MOVE, -1, zone, branches[i], bit(kind))
    return count


cdef inline int count_steers(Context* c) noexcept nogil:
    cdef int count = 0
    while count < c.mission.steer_slots and steers(c)[count]:
        count += 1
    return count


cdef inline bint is_among(int zone, const uint16_t* chosen, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        if chosen[i] == zone + 1:
            return True
    return False


cdef inline Word stepping_types(Context* c, const Task* step) noexcept nogil:
    cdef int who = step.detail & ~FOR_A_SHORTAGE
    if who == LATER_STEPS:
        return c.mission.with_actions[c.mission.most_actions + 1 - step.count]
    return c.mission.all_types if who == EVERY_TYPE else c.mission.types[who].kin


cdef inline Word moving_types(Context* c, const Task* step) noexcept nogil:
    """A step's `who` counts the zones that the fastest have gone."""
    return stepping_types(c, step) & c.mission.with_speed[step.who + 1]
