"""Doors, and the zombies that wait behind them."""

from zcore.bits cimport Cursor, Word, add, advance, bit, each, first, has, remove
from zcore.board.changes cimport is_locked, set_off
from zcore.board.codes cimport ROOMS_TO_FILL, UNEXPLORED_ROOMS, ConditionKind, Event
from zcore.board.inventory cimport in_hands
from zcore.board.jobs cimport Job
from zcore.board.mission cimport way_between
from zcore.board.position cimport actor, make_noise, pop, push, zone_set
from zcore.board.skills cimport Skill
from zcore.sink cimport tell


cdef void explore(Context* c, int zone, bint filling) noexcept nogil:
    cdef Cursor rooms = each(zone_set(c, UNEXPLORED_ROOMS), c.words)
    if not has(zone_set(c, UNEXPLORED_ROOMS), zone):
        return
    while advance(&rooms):
        if c.mission.zones[rooms.at].building == c.mission.zones[zone].building:
            remove(zone_set(c, UNEXPLORED_ROOMS), rooms.at)
            if filling:
                add(zone_set(c, ROOMS_TO_FILL), rooms.at)


cdef void open_door(Context* c, int door, int who, bint filling) noexcept nogil:
    add(c.open_doors, door)
    tell(c.sink, Event.DOOR_OPENED, door)
    explore(c, c.mission.doors[door].a, filling)
    explore(c, c.mission.doors[door].b, filling)
    set_off(c, ConditionKind.IF_DOOR_OPENED, who, door, -1)


cdef void open_link(Context* c, int link, int who, bint filling) noexcept nogil:
    cdef int door
    for door in range(c.mission.door_count):
        if c.mission.doors[door].link == link and not has(c.open_doors, door):
            open_door(c, door, who, filling)


cdef void force_door(Context* c, int zone) noexcept nogil:
    cdef int door = way_between(c.mission, actor(c).zone, zone)
    cdef Word silent = bit(Skill.NINJA) | bit(Skill.BREAK_IN)
    if not (in_hands(actor(c)) & c.mission.traits.quiet_tools or actor(c).skills & silent):
        make_noise(c, actor(c).zone)
    open_door(c, door, c.position.turn.actor, True)
    if c.mission.doors[door].link >= 0:
        open_link(c, c.mission.doors[door].link, c.position.turn.actor, True)
    push(c, Job.FILLING_ROOMS)


cdef void close_door(Context* c, int door) noexcept nogil:
    remove(c.open_doors, door)
    tell(c.sink, Event.DOOR_CLOSED, door, is_locked(c, door))


cdef void fill_next_room(Context* c) noexcept nogil:
    cdef int room = first(zone_set(c, ROOMS_TO_FILL), c.words)
    if room < 0:
        pop(c)
    else:
        remove(zone_set(c, ROOMS_TO_FILL), room)
        push(c, Job.DRAWING_ZOMBIES).zone = room
