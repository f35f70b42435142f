"""A step of the zombies: the bites, and then the moves, which movement.pyx makes."""

from libc.string cimport memset

from zcore.board.model.codes cimport FOR_A_SHORTAGE, Event, Prompt
from zcore.board.model.jobs cimport Job, Phase, Stage
from zcore.board.model.parts cimport resting, steers, survivor_zones
from zcore.board.model.position cimport ask, pop, push, survivors_in, top
from zcore.board.rules.survivors.wounds cimport begin_attack_step, use_tough, wound
from zcore.board.rules.zombies.counts cimport any_on_board, count_of, horde_in
from zcore.board.rules.zombies.movement cimport count_steers, march, moving_types, next_to_steer, stepping_types
from zcore.board.rules.zombies.spawn cimport run_short
from zcore.sink cimport tell
from zcore.util.bits cimport Cursor, Word, add, advance, clear, each, each_common, pop_lowest


cdef inline bint attack_next_zone(Context* c, Task* step, Word types) noexcept nogil:
    cdef Cursor zones = each_common(survivor_zones(c), c.zombie_zones, c.words)
    cdef Task* bites
    cdef int count
    while advance(&zones):
        count = count_of(c, zones.at, types)
        if zones.at >= step.zone and count:
            step.zone = zones.at + 1
            if not c.mission.switches.tracks_zombies:
                bites = push(c, Job.BITING)
                bites.zone, bites.count = zones.at, count
            tell(c.sink, Event.ZOMBIES_ATTACKED, zones.at, count)
            return True
    return False


cdef void note_resting(Context* c) noexcept nogil:
    cdef Cursor zones = each_common(survivor_zones(c), c.zombie_zones, c.words)
    cdef Word fast
    cdef int kind
    while advance(&zones):
        fast = 0 if survivors_in(c, zones.at) else c.mission.with_speed[2]
        while fast:
            kind = pop_lowest(&fast)
            resting(c, zones.at)[c.mission.types[kind].resting_slot] = horde_in(c, zones.at)[kind]


cdef inline void end_step(Context* c, Task* step) noexcept nogil:
    cdef bint may_run_short = not (step.detail & FOR_A_SHORTAGE)
    cdef Cursor zones = each(survivor_zones(c), c.words)
    while c.mission.fast_count and advance(&zones):
        memset(resting(c, zones.at), 0, c.mission.fast_count)
    clear(survivor_zones(c), c.words)
    step.stage, step.who = Stage.WAKING, 0
    step.count -= 1
    if step.count == 0:
        pop(c)
    if may_run_short:
        run_short(c)


cdef void take_step(Context* c, Task* task) noexcept nogil:
    cdef Word left = c.position.on_board
    cdef Word types = stepping_types(c, task)
    cdef Word short_of
    if task.stage == Stage.WAKING:
        if not any_on_board(c, types):
            pop(c)
            return
        tell(c.sink, Event.ZOMBIES_ACTIVATED, <int>types)
        while left:
            add(survivor_zones(c), c.team[pop_lowest(&left)].zone)
        task.stage = Stage.FEEDING
        begin_attack_step(c)
    if task.stage == Stage.FEEDING:
        if attack_next_zone(c, task, types):
            return
        task.stage, task.zone = Stage.MARCHING, 0
        if types & c.mission.with_speed[2]:
            note_resting(c)
    types = moving_types(c, task)
    if any_on_board(c, types & c.mission.steered) and next_to_steer(c, task).zone >= 0:
        ask(c, Prompt.ASK_STEER, c.position.first_player)
        return
    short_of = march(c, task)
    if not task.detail & FOR_A_SHORTAGE:
        c.position.short_of |= short_of
    task.who += 1
    if not (types & c.mission.with_speed[2] and any_on_board(c, moving_types(c, task))):
        end_step(c, task)


cdef void rush(Context* c, Task* task) noexcept nogil:
    cdef Task bites = Task(job=Job.BITING, zone=task.zone, count=task.count, who=0, stage=0, detail=0)
    if survivors_in(c, task.zone):
        tell(c.sink, Event.ZOMBIES_ATTACKED, task.zone, task.count)
        begin_attack_step(c)
        task[0] = bites
        task.count *= not c.mission.switches.tracks_zombies
    elif next_to_steer(c, task).zone >= 0:
        ask(c, Prompt.ASK_STEER, c.position.first_player)
    else:
        c.position.short_of |= march(c, task)
        pop(c)


cdef void steer(Context* c, int zone) noexcept nogil:
    steers(c)[count_steers(c)] = zone + 1


cdef void bite_next(Context* c, Task* task) noexcept nogil:
    if task.count and survivors_in(c, task.zone):
        ask(c, Prompt.ASK_WOUND, c.position.first_player)
    else:
        pop(c)


cdef void bite(Context* c, int who) noexcept nogil:
    cdef bint may_be_tough = c.position.phase == Phase.ZOMBIES or c.mission.switches.tough_each_attack
    top(c).count -= 1
    if not (may_be_tough and use_tough(c, who)):
        wound(c, who, 1)
