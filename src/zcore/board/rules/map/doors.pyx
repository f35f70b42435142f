"""Doors, and the zombies that wait behind them."""

from zcore.board.model.codes cimport ConditionKind, Event
from zcore.board.model.fields cimport Scope
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport Door, way_between
from zcore.board.model.parts cimport rooms_to_fill, unexplored_rooms
from zcore.board.model.position cimport actor, has_skill, make_noise, pop, push
from zcore.board.model.scopes cimport scope_at
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport door_to_open, is_locked
from zcore.board.rules.scenario.happenings cimport happen, is_awaited
from zcore.board.rules.survivors.inventory cimport in_hands
from zcore.sink cimport tell
from zcore.util.bits cimport Cursor, add, advance, each, first, has, remove
from zcore.util.wide cimport overlap


cdef void explore(Context* c, int zone, bint filling) noexcept nogil:
    cdef Cursor rooms = each(unexplored_rooms(c), c.words)
    if not has(unexplored_rooms(c), zone):
        return
    while advance(&rooms):
        if c.mission.zones[rooms.at].building == c.mission.zones[zone].building:
            remove(unexplored_rooms(c), rooms.at)
            if filling and (c.mission.zones[rooms.at].is_dark or not c.mission.switches.only_dark_rooms_draw):
                add(rooms_to_fill(c), rooms.at)


cdef Scope scope_at_door(Context* c, int door, int who) noexcept nogil:
    """`here` is the survivor's side, if they stand at it."""
    cdef const Door* sides = &c.mission.doors[door]
    cdef Scope scope = scope_at(who, sides.b if who >= 0 and c.team[who].zone == sides.b else sides.a)
    scope.there = sides.a + sides.b - scope.here + 2
    return scope


cdef void open_door(Context* c, int door, int who, bint filling) noexcept nogil:
    add(c.open_doors, door)
    tell(c.sink, Event.DOOR_OPENED, door)
    explore(c, c.mission.doors[door].a, filling)
    explore(c, c.mission.doors[door].b, filling)
    if is_awaited(c, ConditionKind.IF_DOOR_OPENED):
        happen(c, ConditionKind.IF_DOOR_OPENED, scope_at_door(c, door, who), door, 0, 1)


cdef void open_link(Context* c, int link, int who, bint filling) noexcept nogil:
    cdef int door
    for door in range(c.mission.door_count):
        if c.mission.doors[door].link == link and not has(c.open_doors, door):
            open_door(c, door, who, filling)


cdef void force_door(Context* c, int zone) noexcept nogil:
    cdef int door = door_to_open(c, way_between(c.mission, actor(c).zone, zone))
    cdef bint silent = has_skill(actor(c), Skill.NINJA) or has_skill(actor(c), Skill.BREAK_IN)
    if not (silent or overlap(in_hands(actor(c)), c.mission.traits.quiet_tools)):
        make_noise(c, actor(c).zone)
    open_door(c, door, c.position.turn.actor, True)
    if c.mission.doors[door].link >= 0:
        open_link(c, c.mission.doors[door].link, c.position.turn.actor, True)
    push(c, Job.FILLING_ROOMS)


cdef void close_door(Context* c, int door) noexcept nogil:
    if c.mission.doors[door].twin >= 0 and has(c.open_doors, c.mission.doors[door].twin):
        door = c.mission.doors[door].twin
    remove(c.open_doors, door)
    tell(c.sink, Event.DOOR_CLOSED, door, is_locked(c, door))


cdef void fill_next_room(Context* c) noexcept nogil:
    cdef int room = first(rooms_to_fill(c), c.words)
    if room < 0:
        pop(c)
    else:
        remove(rooms_to_fill(c), room)
        push(c, Job.DRAWING_ZOMBIES).zone = room
