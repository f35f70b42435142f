"""When triggers fire."""

from libc.stdint cimport uint8_t
from libc.string cimport memmove, memset

from zcore.board.model.codes cimport MAX_SURVIVORS, MAX_TASKS, ConditionKind, Event
from zcore.board.model.fields cimport Occasion, Scope, Task, TriggerState
from zcore.board.model.jobs cimport Job, Stage
from zcore.board.model.parts cimport occasions, trigger_states
from zcore.board.model.position cimport is_in, is_in_turn, push, top
from zcore.board.model.scopes cimport passes, room_for, scope_at, set_scope
from zcore.board.model.script cimport ALWAYS, Trigger
from zcore.board.rules.map.changes cimport total_of
from zcore.board.rules.scenario.goals cimport holds
from zcore.board.rules.scenario.happenings cimport make_due
from zcore.sink cimport tell
from zcore.util.bits cimport bit, pop_lowest


cdef bint take_occasion(Context* c, int trigger, Scope* scope) noexcept nogil:
    """Takes one firing off those that are due. False if none is."""
    cdef uint8_t* due = trigger_states(c)[trigger].due
    cdef Occasion* queue = occasions(c)
    cdef int last = c.mission.occasion_slots - 1
    cdef int i
    for i in range(c.mission.team_size + 1):
        if due[i]:
            due[i] -= 1
            scope[0] = scope_at(i if i < c.mission.team_size else -1, -1)
            return True
    for i in range(last + 1):
        if not queue[i].trigger:
            break
        if queue[i].trigger == trigger + 1:
            scope[0] = queue[i].scope
            if queue[i].times > 1:
                queue[i].times -= 1
            else:
                memmove(queue + i, queue + i + 1, (last - i) * sizeof(Occasion))
                memset(queue + last, 0, sizeof(Occasion))
            return True
    return False


cdef bint fire(Context* c, int index) noexcept nogil:
    """False if it is not due, or its `if` does not hold for any time that it is."""
    cdef const Trigger* trigger = &c.mission.triggers[index]
    cdef TriggerState* state = trigger_states(c) + index
    cdef Scope scope
    while take_occasion(c, index, &scope):
        c.needs_end_check |= trigger.when.kind == ConditionKind.IF_SETUP
        if trigger.condition == ALWAYS or not state.spent and passes(c, trigger.condition, scope):
            state.fired, state.spent = True, not trigger.repeat
            push(c, Job.FIRING).detail = index
            set_scope(c, top(c), scope)
            tell(c.sink, Event.TRIGGER_FIRED, index, scope.survivor - 1)
            return True
    return False


cdef void fire_next(Context* c, Word triggers) noexcept nogil:
    """If none of them is left to fire, they can all be set off again.

    Not so within an early trigger's effects, where two that activate zombies would set each other off for ever.
    """
    cdef Word left = triggers
    cdef bint is_nested = False
    cdef const Task* task
    cdef int i
    while left:
        i = pop_lowest(&left)
        if c.position.depth + room_for(&c.mission.triggers[i].effects) > MAX_TASKS or fire(c, i):
            return
        if not trigger_states(c)[i].fired:
            c.position.busy_triggers &= ~bit(i)
    for i in range(c.position.depth):
        task = &c.position.tasks[i]
        is_nested |= task.job == Job.FIRING and is_in(c.mission.early_triggers, task.detail)
    while triggers and not is_nested:
        i = pop_lowest(&triggers)
        trigger_states(c)[i].fired = False
        c.position.busy_triggers &= ~bit(i)


cdef void watch_triggers(Context* c) noexcept nogil:
    cdef TriggerState* states = trigger_states(c)
    cdef int cause = c.position.turn.actor if is_in_turn(c, c.position.turn.actor) else -1
    cdef Word left = c.mission.watching
    cdef bint holding
    cdef int i
    while left:
        i = pop_lowest(&left)
        if not states[i].spent:
            holding = holds(c, &c.mission.triggers[i].when)
            if holding and not states[i].holding:
                make_due(c, i, scope_at(cause, -1), 1)
            states[i].holding = holding


cdef void fire_due(Context* c) noexcept nogil:
    if c.position.tasks[0].job == Job.END_FORECAST:
        return
    if top(c).job in (Job.TAKING_TURN, Job.PLAYERS_PHASE, Job.SPAWNING, Job.END_PHASE):
        fire_next(c, c.position.busy_triggers)
    elif top(c).job == Job.STEPPING and top(c).stage == Stage.WAKING:
        fire_next(c, c.position.busy_triggers & c.mission.early_triggers)


cdef Word find_busy_triggers(Context* c) noexcept nogil:
    cdef Word found = 0
    cdef int i
    for i in range(c.mission.trigger_count):
        if trigger_states(c)[i].fired or total_of(trigger_states(c)[i].due, MAX_SURVIVORS + 1):
            found |= bit(i)
    for i in range(c.mission.occasion_slots):
        if occasions(c)[i].trigger:
            found |= bit(occasions(c)[i].trigger - 1)
    return found
