# cython: language_level=3, cdivision=True
"""What an expression knows of the moment, and how the rules ask one. A Scope holds each number plus 1, or 0."""

from libc.string cimport memset

from zcore.board.model.codes cimport Things
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Frame, Scope, Sixes, Task
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport Door, way_between
from zcore.board.model.parts cimport bosses, cars, frames, sixes, thrown
from zcore.board.model.position cimport is_in, on_board, playing, push, top
from zcore.board.model.script cimport ALWAYS, Effects
from zcore.util.wide cimport contains


cdef inline Scope scope_at(int who, int zone) noexcept nogil:
    """Either may be -1."""
    return Scope(survivor=who + 1, here=zone + 1, there=0, car=0, card=0, zombie=0, hits=0)


cdef inline int zone_in(Context* c, const Scope* scope) noexcept nogil:
    if scope.here or not scope.survivor:
        return scope.here - 1
    return <int>c.team[scope.survivor - 1].zone if on_board(c, scope.survivor - 1) else -1


cdef inline int car_in(Context* c, const Scope* scope) noexcept nogil:
    return (scope.car if scope.car or not scope.survivor else c.team[scope.survivor - 1].car) - 1


cdef inline int value_of(Context* c, int node, Scope scope) noexcept nogil:
    return c.mission.evaluate(c, node, &scope)


cdef inline bint passes(Context* c, int node, Scope scope) noexcept nogil:
    return node == ALWAYS or value_of(c, node, scope) != 0


cdef inline bint is_equipment(Context* c, int item) noexcept nogil:
    return item != c.mission.wounded and not contains(c.mission.traits.ambush, item)


cdef inline int count_things(Context* c, int things) noexcept nogil:
    if things == Things.OF_SURVIVORS:
        return c.mission.team_size
    if things == Things.OF_ZONES:
        return c.mission.zone_count
    if things == Things.OF_CARS:
        return c.mission.car_count
    return c.mission.item_count if things == Things.OF_ITEMS else c.mission.door_count


cdef inline bint turn_to(Context* c, int things, int index, Scope* scope) noexcept nogil:
    """Makes one of the Things the one of the moment. False for one that is off the board, or is not of its sort."""
    cdef const Door* door
    if things == Things.OF_SURVIVORS:
        scope.survivor, scope.here, scope.car = index + 1, (c.team[index].zone + 1) * on_board(c, index), 0
        return is_in(playing(c), index)
    if things == Things.OF_CARS:
        scope.car, scope.here = index + 1, cars(c)[index].zone + 1
        return not is_in(c.position.escaped_cars, index)
    if things == Things.OF_DOORS:
        door = &c.mission.doors[index]
        scope.here, scope.there = door.a + 1, door.b + 1
        return way_between(c.mission, door.a, door.b) == index
    if things == Things.OF_ZONES:
        scope.here = index + 1
        return True
    scope.card = index + 1
    return is_equipment(c, index)


cdef inline int room_for(const Effects* effects) noexcept nogil:
    """The most tasks that these can need: their own, their blocks', and the seven that opening a building can."""
    return 1 + effects.nesting + 7


# These take a task that applies effects.

cdef inline const Effects* effects_of(Context* c, const Task* task) noexcept nogil:
    if task.job == Job.REWARDING:
        return &c.mission.objectives[task.detail].effects
    if task.job == Job.FIRING:
        return &c.mission.triggers[task.detail].effects
    if task.job == Job.USING:
        return &c.mission.own_actions[task.detail].effects
    return &c.mission.crate_effects if task.job == Job.LOOTING else &c.mission.blocks[task.zone].effects


cdef inline Frame* frame_of(Context* c, const Task* task) noexcept nogil:
    """Only in a mission with `frame_slots`."""
    return frames(c) + (task - &c.position.tasks[0])


cdef inline Scope scope_of(Context* c, const Task* task) noexcept nogil:
    cdef Scope scope = frame_of(c, task).scope if c.mission.frame_slots else scope_at(-1, -1)
    scope.survivor = task.who + 1 if task.who < c.mission.team_size else 0
    return scope


cdef inline void set_scope(Context* c, Task* task, Scope scope) noexcept nogil:
    task.who = scope.survivor - 1 if scope.survivor else c.mission.team_size
    scope.survivor = 0
    if c.mission.frame_slots:
        frame_of(c, task).scope = scope


cdef inline void begin_effects(Context* c, Job job, int who, int index) noexcept nogil:
    """Those of an objective or an action. `here` stays where they began."""
    push(c, job).detail = index
    set_scope(c, top(c), scope_at(who, c.team[who].zone))


cdef inline void forget_effects(Context* c) noexcept nogil:
    """For when all tasks are dropped."""
    memset(frames(c), 0, c.mission.frame_slots * sizeof(Frame))
    memset(thrown(c), 0, c.mission.die_slots)
    memset(sixes(c), 0, c.mission.has_sixes * sizeof(Sixes))
    if c.mission.has_bosses:
        bosses(c).zone = 0
