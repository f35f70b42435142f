# cython: language_level=3, cdivision=True
"""How what happens in a game sets triggers off. triggers.pyx fires them."""

from libc.stdint cimport uint8_t
from libc.string cimport memcmp

from zcore.board.model.codes cimport MAX_FIGURES, ConditionKind
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Occasion, Scope, Task, TriggerState
from zcore.board.model.jobs cimport Stage
from zcore.board.model.parts cimport occasions, trigger_states
from zcore.board.model.scopes cimport passes, scope_at
from zcore.board.model.script cimport ALWAYS, Condition, Trigger
from zcore.util.bits cimport Word, bit, has, pop_lowest


cdef inline bint remember(Context* c, int trigger, Scope scope, int times) noexcept nogil:
    cdef Occasion* occasion
    cdef int i
    for i in range(c.mission.occasion_slots):
        occasion = occasions(c) + i
        if not occasion.trigger:
            occasion.trigger, occasion.scope = trigger + 1, scope
        if occasion.trigger == trigger + 1 and memcmp(&occasion.scope, &scope, sizeof(Scope)) == 0:
            occasion.times = min(occasion.times + times, <int>MAX_FIGURES)
            return True
    return False


cdef inline bint make_due(Context* c, int index, Scope scope, int times) noexcept nogil:
    """False if the trigger cannot be set off now."""
    cdef const Trigger* trigger = &c.mission.triggers[index]
    cdef TriggerState* state = trigger_states(c) + index
    cdef uint8_t* due = &state.due[scope.survivor - 1 if scope.survivor else c.mission.team_size]
    cdef bint is_last = not trigger.repeat and trigger.condition == ALWAYS
    if state.spent or state.fired or due[0] == 255:
        return False
    if not trigger.remembers:
        due[0] = min(due[0] + (1 if is_last else times), 255)
    elif not remember(c, index, scope, 1 if is_last else times):
        return False
    state.spent = is_last
    c.position.busy_triggers |= bit(index)
    return True


cdef inline bint is_awaited(Context* c, ConditionKind kind) noexcept nogil:
    return c.mission.waiting_for[<int>kind] != 0


cdef inline void happen(Context* c, ConditionKind kind, Scope scope, int place, Word among, int times) noexcept nogil:
    """`place` is its zone or door, or 0. `among` holds its objective token, types of zombie or verb, or nothing."""
    cdef Word waiting = c.mission.waiting_for[<int>kind]
    cdef const Condition* when
    cdef int index
    while waiting:
        index = pop_lowest(&waiting)
        when = &c.mission.triggers[index].when
        if not has(when.zones, place) or among and not among & when.among:
            continue
        if when.named and not when.named << 1 & bit(scope.survivor) or scope.card and not when.items[scope.card - 1]:
            continue
        if passes(c, when.condition, scope):
            make_due(c, index, scope, times)


cdef inline void set_off(Context* c, ConditionKind kind, int who, int zone) noexcept nogil:
    """Either may be -1."""
    if is_awaited(c, kind):
        happen(c, kind, scope_at(who, zone), max(zone, 0), 0, 1)


cdef inline void set_off_by_card(Context* c, ConditionKind kind, int who, int item) noexcept nogil:
    cdef Scope scope
    if is_awaited(c, kind):
        scope = scope_at(who, c.team[who].zone)
        scope.card = item + 1
        happen(c, kind, scope, c.team[who].zone, 0, 1)


cdef inline void set_off_by_zombies(
    Context* c, ConditionKind kind, int who, int zone, int there, int zombie, int count
) noexcept nogil:
    cdef Scope scope
    if is_awaited(c, kind) and count:
        scope = scope_at(who, zone)
        scope.there, scope.zombie = there + 1, zombie + 1
        happen(c, kind, scope, zone, bit(zombie), count)


cdef inline bint reaches_moment(Context* c, Task* task, Stage stage, ConditionKind kind) noexcept nogil:
    """True if the task must wait, at this stage, for the triggers of a moment of the round."""
    if not is_awaited(c, kind) or task.stage >= stage:
        return False
    task.stage = stage
    set_off(c, kind, -1, -1)
    return True
