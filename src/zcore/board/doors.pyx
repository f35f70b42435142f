"""Doors, and the zombies that wait behind them."""

from zcore.bits cimport Cursor, Word, add, advance, bit, each, first, has, remove
from zcore.board.codes cimport ROOMS_TO_FILL, UNEXPLORED_ROOMS, Event
from zcore.board.inventory cimport in_hands
from zcore.board.jobs cimport Job
from zcore.board.mission cimport way_between
from zcore.board.position cimport actor, make_noise, pop, push, zone_set
from zcore.board.skills cimport Skill
from zcore.board.spawn cimport unlocked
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


cdef void open_door(Context* c, int door) noexcept nogil:
    add(c.open_doors, door)
    tell(c.sink, Event.DOOR_OPENED, door)
    explore(c, c.mission.doors[door].a, True)
    explore(c, c.mission.doors[door].b, True)


cdef void open_link(Context* c, int link) noexcept nogil:
    cdef int door
    for door in range(c.mission.door_count):
        if c.mission.doors[door].link == link and not has(c.open_doors, door):
            open_door(c, door)
    push(c, Job.FILLING_ROOMS)


cdef void force_door(Context* c, int zone) noexcept nogil:
    cdef int door = way_between(c.mission, actor(c).zone, zone)
    cdef Word silent = bit(Skill.NINJA) | bit(Skill.BREAK_IN)
    if not (in_hands(actor(c)) & c.mission.traits.quiet_tools or actor(c).skills & silent):
        make_noise(c, actor(c).zone)
    open_door(c, door)
    if c.mission.doors[door].link < 0:
        push(c, Job.FILLING_ROOMS)
    else:
        open_link(c, c.mission.doors[door].link)


cdef void close_door(Context* c, int zone) noexcept nogil:
    cdef int door = way_between(c.mission, actor(c).zone, zone)
    remove(c.open_doors, door)
    tell(c.sink, Event.DOOR_CLOSED, door, not unlocked(c, c.mission.doors[door].keys))


cdef void fill_next_room(Context* c) noexcept nogil:
    cdef int room = first(zone_set(c, ROOMS_TO_FILL), c.words)
    if room < 0:
        pop(c)
    else:
        remove(zone_set(c, ROOMS_TO_FILL), room)
        push(c, Job.DRAWING_ZOMBIES).zone = room
