# cython: language_level=3

from zcore.board.model.codes cimport Level, Prompt
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor, Task
from zcore.board.model.jobs cimport Job
from zcore.board.model.position cimport actor, ask, on_board, push_for
from zcore.board.model.skills cimport Skill
from zcore.board.rules.survivors.ultrared cimport is_ultrared_due

cdef enum:
    ACTIONS_PER_TURN = 3

cdef void promote(Context* c, Task* task) noexcept nogil
cdef void play_phase(Context* c) noexcept nogil
cdef void begin_zombies_phase(Context* c) noexcept nogil
cdef void activate(Context* c, int who) noexcept nogil
cdef void end_turn(Context* c, bint passed) noexcept nogil
# Where the goal is to escape by car, all who sit in the survivor's car leave with it.
cdef void escape(Context* c, int who) noexcept nogil
cdef void end_round(Context* c, Task* task) noexcept nogil
# Drops the work under way. The zombies will activate, and then the game will stop.
cdef void start_forecast(Context* c) noexcept nogil
cdef void level_up(Context* c, Task* task) noexcept nogil
# After a loss of XP, takes away the levels that it no longer earns.
cdef void lose_levels(Context* c, int who) noexcept nogil
cdef void learn(Context* c, int skill) noexcept nogil


cdef inline int actions_in_turn(const Survivor* survivor) noexcept nogil:
    """The ordinary actions with which their next turn begins."""
    return ACTIONS_PER_TURN + survivor.copies[<int>Skill.EXTRA_ACTION] + survivor.gifted


cdef inline bint level_is_due(Context* c, const Survivor* survivor) noexcept nogil:
    if survivor.level == Level.RED:
        return is_ultrared_due(c, survivor - c.team)
    return survivor.xp >= c.mission.switches.danger_xp[survivor.level]


cdef inline bint continue_turn(Context* c) noexcept nogil:
    """True if it only asks for the next action."""
    if not on_board(c, c.position.turn.actor):
        end_turn(c, False)
    elif level_is_due(c, actor(c)):
        push_for(c, Job.LEVELING_UP, c.position.turn.actor)
    else:
        ask(c, Prompt.ASK_ACTION, actor(c).player)
        return True
    return False
