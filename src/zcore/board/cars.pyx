"""Cars: seats, driving, running figures over, and cargo."""

from zcore.bits cimport Word, bit, count_bits, pop_lowest
from zcore.board.codes cimport Event, Job, Marker, Prompt, Zombie
from zcore.board.inventory cimport card_of, gain, give_up
from zcore.board.position cimport (
    CHOOSING_ROAD, PULLING_OUT, ROLLING, ROLLING_ON, Roll, actor, ask, cargo, cars, count_zombies, figures_in,
    horde_in, is_in, pop, push, push_for, riders_of, top,
)
from zcore.sink cimport tell

cdef enum:
    ZONES_PER_DRIVE = 2


cdef void take_seat(Table* t, int car, bint driving) noexcept nogil:
    actor(t).car = car + 1
    actor(t).driving = driving
    tell(t.sink, Event.SEAT_CHANGED, t.position.turn.actor, car, driving)


cdef void start_drive(Table* t, int zone) noexcept nogil:
    cdef Task* task = push(t, Job.DRIVING)
    task.zone = zone
    task.stage = PULLING_OUT


cdef void drive_on(Table* t, int zone) noexcept nogil:
    top(t).zone = zone
    top(t).stage = ROLLING_ON


cdef void move_car(Table* t, int car, int zone) noexcept nogil:
    cdef Word riders = riders_of(t, car)
    tell(t.sink, Event.CAR_MOVED, car, cars(t)[car].zone, zone)
    cars(t)[car].zone = zone
    while riders:
        t.team[pop_lowest(&riders)].zone = zone


cdef void drive(Table* t, Task* task) noexcept nogil:
    if task.stage == CHOOSING_ROAD:
        ask(t, Prompt.ASK_DRIVE, actor(t).player)
        return
    if task.stage == PULLING_OUT:
        task.stage = ROLLING_ON
    else:
        move_car(t, actor(t).car - 1, task.zone)
        task.count += 1
        task.zone = 0
        task.stage = CHOOSING_ROAD
        if task.count >= ZONES_PER_DRIVE:
            pop(t)
    push(t, Job.RUNNING_OVER)


cdef void roll_for(Table* t, Word figures, int dice) noexcept nogil:
    t.position.rolls[0] = Roll(
        zone=actor(t).zone, dice=dice, hits=0, figures=figures, accuracy=4, damage=1, weapon=Marker.CAR,
        by_priority=True,
    )
    push(t, Job.ATTACKING).stage = ROLLING


cdef void run_over(Table* t, Task* task) noexcept nogil:
    cdef int zone = actor(t).zone
    cdef int team_size = t.tables.team_size
    cdef Word exposed = figures_in(t, zone) & ~(riders_of(t, actor(t).car - 1) << <int>Marker.FIRST_SURVIVOR)
    cdef int figure
    if t.tables.switches.cars_pool_dice:
        pop(t)
        if exposed:
            roll_for(t, exposed, count_zombies(t, zone) + count_bits(exposed >> <int>Marker.FIRST_SURVIVOR))
        return
    # One roll for each survivor, then one for the Walkers and one for the Runners.
    while exposed and task.count <= team_size + Zombie.RUNNER:
        figure = Marker.FIRST_SURVIVOR + task.count if task.count < team_size else task.count - team_size
        task.count += 1
        if is_in(exposed, figure):
            roll_for(t, bit(figure), 1 if figure >= Marker.FIRST_SURVIVOR else horde_in(t, zone)[figure])
            return
    pop(t)


cdef void load(Table* t, int car, int item) noexcept nogil:
    tell(t.sink, Event.CARGO_MOVED, t.position.turn.actor, car, item, True)
    give_up(t, t.position.turn.actor, item, 0)
    cargo(t, car, item)[0] += cargo(t, car, item)[0] < 255


cdef void unload(Table* t, int car, int item) noexcept nogil:
    tell(t.sink, Event.CARGO_MOVED, t.position.turn.actor, car, item, False)
    cargo(t, car, item)[0] -= 1
    gain(t, t.position.turn.actor, card_of(item))
    push_for(t, Job.REARRANGING, t.position.turn.actor)
