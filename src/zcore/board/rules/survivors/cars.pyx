"""Cars: seats, driving, running figures over, and cargo."""

from zcore.board.model.codes cimport ANY_FIGURE, CAR, FIRST_SURVIVOR, Event, Prompt, WeaponUse
from zcore.board.model.fields cimport Roll
from zcore.board.model.jobs cimport Job, Stage
from zcore.board.model.mission cimport CAR_DAMAGE
from zcore.board.model.parts cimport cars
from zcore.board.model.position cimport actor, ask, cargo_of, is_in, pop, push, push_for, riders_of, top
from zcore.board.rules.map.changes cimport set_off_entry
from zcore.board.rules.survivors.hits cimport exposed_to, place_remains
from zcore.board.rules.survivors.inventory cimport card_of, claim_starter, gain, give_up
from zcore.board.rules.zombies.counts cimport count_zombies, has_zombies, horde_in
from zcore.sink cimport tell
from zcore.util.bits cimport Word, count_bits, pop_lowest

cdef enum:
    ZONES_PER_DRIVE = 2
    CAR_ACCURACY = 4
    FAST_DICE = 3
    FAST_DAMAGE = 2


cdef void start_drive(Context* c, int zone) noexcept nogil:
    cdef Task* task
    if c.mission.leaving:
        push(c, Job.RUNNING_SHORT)  # A shortage of what the dead leave waits for the end of the action.
    task = push(c, Job.DRIVING)
    task.zone = zone
    task.stage = Stage.ROLLING_ON if c.mission.switches.drives_fast else Stage.PULLING_OUT


cdef void drive_on(Context* c, int zone) noexcept nogil:
    top(c).zone = zone
    # Only now is it known that the drive is a fast one, which attacks the zone that it passes.
    top(c).stage = Stage.PULLING_OUT if c.mission.switches.drives_fast else Stage.ROLLING_ON


cdef void move_car(Context* c, int car, int zone) noexcept nogil:
    cdef Word riders = riders_of(c, car)
    cdef int who
    tell(c.sink, Event.CAR_MOVED, car, cars(c)[car].zone, zone)
    cars(c)[car].zone = zone
    while riders:
        who = pop_lowest(&riders)
        c.team[who].zone = zone
        set_off_entry(c, who, zone)


cdef void drive(Context* c, Task* task) noexcept nogil:
    """While the driver chooses the road of a fast drive, the task's zone is the one that they may not go back to."""
    cdef int origin
    if task.stage == Stage.CHOOSING_ROAD:
        ask(c, Prompt.ASK_DRIVE, actor(c).player)
        return
    if task.stage == Stage.PULLING_OUT:
        task.stage = Stage.ROLLING_ON
    else:
        origin = actor(c).zone
        task.count += 1
        move_car(c, actor(c).car - 1, task.zone)
        task.zone = origin if c.mission.switches.drives_fast else c.mission.zone_count
        task.stage = Stage.CHOOSING_ROAD
        if task.count >= ZONES_PER_DRIVE:
            pop(c)
        elif c.mission.switches.drives_fast:
            return
    push(c, Job.RUNNING_OVER)


cdef void throw_dice(Context* c, Roll roll, int dice) noexcept nogil:
    roll.dice = dice
    c.position.rolls[0] = roll
    push(c, Job.ATTACKING).stage = Stage.ROLLING


cdef void run_over(Context* c, Task* task) noexcept nogil:
    cdef int zone = actor(c).zone
    cdef int team_size = c.mission.team_size
    cdef Roll roll = Roll(
        zone=zone, dice=0, hits=0, ones=0, accuracy=CAR_ACCURACY, damage=CAR_DAMAGE, weapon=CAR, use=WeaponUse.BY_CAR,
        by_priority=True, target=ANY_FIGURE, misses=0, reaps=False,
    )
    cdef Word exposed = exposed_to(c, &roll)
    cdef int figure
    if c.mission.switches.drives_fast:
        pop(c)
        roll.damage = FAST_DAMAGE
        if has_zombies(c, zone):
            throw_dice(c, roll, FAST_DICE)
        return
    if c.mission.switches.cars_pool_dice:
        pop(c)
        if exposed:
            throw_dice(c, roll, count_zombies(c, zone) + count_bits(exposed >> FIRST_SURVIVOR))
        return
    # One roll for each survivor, then one for each type that a car can hurt.
    while exposed and task.count < team_size + c.mission.run_over_count:
        figure = FIRST_SURVIVOR + task.count if task.count < team_size else c.mission.run_over[task.count - team_size]
        task.count += 1
        if is_in(exposed, figure):
            roll.target = figure + 1
            throw_dice(c, roll, 1 if figure >= FIRST_SURVIVOR else horde_in(c, zone)[figure])
            return
    pop(c)
    if c.mission.leaving:
        place_remains(c, zone)


cdef void load(Context* c, int car, int item) noexcept nogil:
    tell(c.sink, Event.CARGO_MOVED, c.position.turn.actor, car, item, True)
    give_up(c, c.position.turn.actor, item, 0)
    cargo_of(c, car, item)[0] += 1


cdef void unload(Context* c, int car, int item) noexcept nogil:
    tell(c.sink, Event.CARGO_MOVED, c.position.turn.actor, car, item, False)
    cargo_of(c, car, item)[0] -= 1
    claim_starter(c, item, c.position.turn.actor)
    gain(c, c.position.turn.actor, card_of(item))
    push_for(c, Job.REARRANGING, c.position.turn.actor)
