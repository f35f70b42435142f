"""When triggers fire, and how their effects and those of objectives follow one another."""

from zcore.board.model.codes cimport Event, Prompt
from zcore.board.model.fields cimport TriggerState
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport Effect, Effects
from zcore.board.model.parts cimport trigger_states
from zcore.board.model.position cimport ask, is_in_turn, pop, push, top
from zcore.board.rules.map.changes cimport effects_of, make_due
from zcore.board.rules.scenario.effects cimport apply_effect, draws_recruit, follow_up
from zcore.board.rules.scenario.goals cimport holds
from zcore.codes cimport CHANCE
from zcore.sink cimport tell


cdef bint start_next(Context* c) noexcept nogil:
    cdef TriggerState* state
    cdef Task* task
    cdef int i, who
    for i in range(c.mission.trigger_count):
        state = trigger_states(c) + i
        for who in range(c.mission.team_size + 1):
            if state.due[who]:
                state.due[who] -= 1
                state.fired = True
                task = push(c, Job.FIRING)
                task.who, task.detail = who, i
                tell(c.sink, Event.TRIGGER_FIRED, i, who if who < c.mission.team_size else -1)
                return True
    return False


cdef void watch_triggers(Context* c) noexcept nogil:
    cdef TriggerState* states = trigger_states(c)
    cdef int cause = c.position.turn.actor if is_in_turn(c, c.position.turn.actor) else -1
    cdef bint holding
    cdef int i
    for i in range(c.mission.trigger_count):
        if not (c.mission.triggers[i].on_event or states[i].spent):
            holding = holds(c, &c.mission.triggers[i].when)
            if holding and not states[i].holding:
                make_due(c, i, cause)
            states[i].holding = holding
    if c.position.head.prompt or top(c).job not in (Job.TAKING_TURN, Job.PLAYERS_PHASE, Job.SPAWNING, Job.END_PHASE):
        return
    if not start_next(c):
        for i in range(c.mission.trigger_count):
            states[i].fired = False


cdef inline int cause_of(Context* c, const Task* task) noexcept nogil:
    return task.who if task.who < c.mission.team_size else -1


cdef void apply_next_effect(Context* c, Task* task) noexcept nogil:
    cdef const Effects* effects = effects_of(c, task)
    if follow_up(c):
        return
    if task.count >= effects.count:
        pop(c)
    elif draws_recruit(c, &effects.each[task.count], cause_of(c, task)):
        ask(c, Prompt.ASK_RECRUIT, CHANCE)
    else:
        task.count += 1
        apply_effect(c, &effects.each[task.count - 1], cause_of(c, task))


cdef void draw_recruit(Context* c, int who) noexcept nogil:
    cdef Effect effect = effects_of(c, top(c)).each[top(c).count]
    effect.who = who
    top(c).count += 1
    apply_effect(c, &effect, cause_of(c, top(c)))
