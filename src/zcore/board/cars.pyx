"""Cars: seats, driving, running figures over, and cargo."""

from zcore.bits cimport Word, bit, count_bits, pop_lowest
from zcore.board.codes cimport CAR, FIRST_SURVIVOR, MAX_COPIES, Event, Prompt, Zombie
from zcore.board.inventory cimport card_of, gain, give_up
from zcore.board.jobs cimport Job, Stage
from zcore.board.position cimport (
    Roll, actor, ask, cargo, cars, count_zombies, figures_in, horde_in, is_in, pop, push, push_for, riders_of, top,
)
from zcore.sink cimport tell

cdef enum:
    ZONES_PER_DRIVE = 2
    CAR_ACCURACY = 4


cdef void take_seat(Context* c, int car, bint driving) noexcept nogil:
    actor(c).car = car + 1
    actor(c).driving = driving
    tell(c.sink, Event.SEAT_CHANGED, c.position.turn.actor, car, -1 if car < 0 else <int>driving)


cdef void start_drive(Context* c, int zone) noexcept nogil:
    cdef Task* task = push(c, Job.DRIVING)
    task.zone = zone
    task.stage = Stage.PULLING_OUT


cdef void drive_on(Context* c, int zone) noexcept nogil:
    top(c).zone = zone
    top(c).stage = Stage.ROLLING_ON


cdef void move_car(Context* c, int car, int zone) noexcept nogil:
    cdef Word riders = riders_of(c, car)
    tell(c.sink, Event.CAR_MOVED, car, cars(c)[car].zone, zone)
    cars(c)[car].zone = zone
    while riders:
        c.team[pop_lowest(&riders)].zone = zone


cdef void drive(Context* c, Task* task) noexcept nogil:
    if task.stage == Stage.CHOOSING_ROAD:
        ask(c, Prompt.ASK_DRIVE, actor(c).player)
        return
    if task.stage == Stage.PULLING_OUT:
        task.stage = Stage.ROLLING_ON
    else:
        move_car(c, actor(c).car - 1, task.zone)
        task.count += 1
        task.zone = c.mission.zone_count
        task.stage = Stage.CHOOSING_ROAD
        if task.count >= ZONES_PER_DRIVE:
            pop(c)
    push(c, Job.RUNNING_OVER)


cdef void roll_for(Context* c, Word figures, int dice) noexcept nogil:
    c.position.rolls[0] = Roll(
        zone=actor(c).zone, dice=dice, hits=0, figures=figures, accuracy=CAR_ACCURACY, damage=1, weapon=CAR,
        by_priority=True,
    )
    push(c, Job.ATTACKING).stage = Stage.ROLLING


cdef void run_over(Context* c, Task* task) noexcept nogil:
    cdef int zone = actor(c).zone
    cdef int team_size = c.mission.team_size
    cdef Word exposed = figures_in(c, zone) & ~(riders_of(c, actor(c).car - 1) << FIRST_SURVIVOR)
    cdef int figure
    if c.mission.switches.cars_pool_dice:
        pop(c)
        if exposed:
            roll_for(c, exposed, count_zombies(c, zone) + count_bits(exposed >> FIRST_SURVIVOR))
        return
    # One roll for each survivor, then one for the Walkers and one for the Runners.
    while exposed and task.count <= team_size + Zombie.RUNNER:
        figure = FIRST_SURVIVOR + task.count if task.count < team_size else task.count - team_size
        task.count += 1
        if is_in(exposed, figure):
            roll_for(c, bit(figure), 1 if figure >= FIRST_SURVIVOR else horde_in(c, zone)[figure])
            return
    pop(c)


cdef void load(Context* c, int car, int item) noexcept nogil:
    tell(c.sink, Event.CARGO_MOVED, c.position.turn.actor, car, item, True)
    give_up(c, c.position.turn.actor, item, 0)
    cargo(c, car, item)[0] += cargo(c, car, item)[0] < MAX_COPIES


cdef void unload(Context* c, int car, int item) noexcept nogil:
    tell(c.sink, Event.CARGO_MOVED, c.position.turn.actor, car, item, False)
    cargo(c, car, item)[0] -= 1
    gain(c, c.position.turn.actor, card_of(item))
    push_for(c, Job.REARRANGING, c.position.turn.actor)
