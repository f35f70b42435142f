# cython: language_level=3

from zcore.board.codes cimport Job, Level, Prompt, Skill
from zcore.board.position cimport Survivor, Table, Task, actor, ask, on_board, push_for

cdef void promote(Table* t, Task* task) noexcept nogil
cdef void play_phase(Table* t) noexcept nogil
cdef void activate(Table* t, int who) noexcept nogil
cdef void end_turn(Table* t) noexcept nogil
cdef void escape(Table* t) noexcept nogil
cdef void end_round(Table* t) noexcept nogil
cdef void schedule_activation(Table* t) noexcept nogil
cdef void teach(Survivor* survivor, Skill skill) noexcept nogil
cdef void level_up(Table* t, Task* task) noexcept nogil
cdef void learn(Table* t, int skill) noexcept nogil


cdef inline bint level_is_due(Table* t, const Survivor* survivor) noexcept nogil:
    return survivor.level < Level.RED and survivor.xp >= t.tables.switches.danger_xp[survivor.level]


cdef inline bint continue_turn(Table* t) noexcept nogil:
    """True if it only asks for the next action."""
    if not on_board(t, t.position.turn.actor):
        end_turn(t)
    elif level_is_due(t, actor(t)):
        push_for(t, Job.LEVELING_UP, t.position.turn.actor)
    else:
        ask(t, Prompt.ASK_ACTION, actor(t).player)
        return True
    return False
