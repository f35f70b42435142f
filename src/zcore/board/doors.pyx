"""Doors, and the zombies that wait behind them."""

from zcore.bits cimport Walk, add, advance, each, first, has, remove
from zcore.board.codes cimport Event, Job, Skill
from zcore.board.inventory cimport in_hands
from zcore.board.position cimport FILLING, UNEXPLORED, actor, knows, make_noise, pop, push, zone_set
from zcore.board.tables cimport way_between
from zcore.sink cimport tell


cdef void explore(Table* t, int zone, bint filling) noexcept nogil:
    cdef Walk rooms = each(zone_set(t, UNEXPLORED), t.words)
    if not has(zone_set(t, UNEXPLORED), zone):
        return
    while advance(&rooms):
        if t.tables.zones[rooms.at].building == t.tables.zones[zone].building:
            remove(zone_set(t, UNEXPLORED), rooms.at)
            if filling:
                add(zone_set(t, FILLING), rooms.at)


cdef void open_door(Table* t, int door) noexcept nogil:
    add(t.open_doors, door)
    tell(t.sink, Event.DOOR_OPENED, door)
    explore(t, t.tables.doors[door].a, True)
    explore(t, t.tables.doors[door].b, True)


cdef void open_link(Table* t, int link) noexcept nogil:
    cdef int door
    for door in range(t.tables.door_count):
        if t.tables.doors[door].link == link and not has(t.open_doors, door):
            open_door(t, door)
    push(t, Job.FILLING_ROOMS)


cdef void force_door(Table* t, int zone) noexcept nogil:
    cdef int door = way_between(t.tables, actor(t).zone, zone)
    if not (in_hands(actor(t)) & t.tables.traits.quiet_tools or knows(actor(t), Skill.NINJA)):
        make_noise(t, actor(t).zone)
    open_door(t, door)
    if t.tables.doors[door].link < 0:
        push(t, Job.FILLING_ROOMS)
    else:
        open_link(t, t.tables.doors[door].link)


cdef void close_door(Table* t, int zone) noexcept nogil:
    cdef int door = way_between(t.tables, actor(t).zone, zone)
    remove(t.open_doors, door)
    tell(t.sink, Event.DOOR_CLOSED, door)


cdef void fill_next_room(Table* t) noexcept nogil:
    cdef int room = first(zone_set(t, FILLING), t.words)
    if room < 0:
        pop(t)
    else:
        remove(zone_set(t, FILLING), room)
        push(t, Job.DRAWING_ZOMBIES).zone = room
