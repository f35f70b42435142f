"""Lines of sight.

Each row and column of the map is stored once in either direction, as a run of steps, and a ray is a place in such a
run. Most ranges are the same whether every door is open or closed; those are looked up, and the rest are traced.
"""

from libc.string cimport memset

from zcore.bits cimport add
from zcore.board.tables cimport DOOR_WORDS, MAX_ZONES, UNSEEN, WALL, Link, is_room, passable, way_between


cdef inline void see(int16_t* ranges, int zone, int distance) noexcept nogil:
    if ranges[zone] == UNSEEN or distance < ranges[zone]:
        ranges[zone] = distance


cdef void look_around(const Tables* tables, const Word* open_doors, int here, int16_t* ranges) noexcept nogil:
    cdef const Link* step
    cdef int i, distance
    memset(ranges, UNSEEN, tables.zone_count * sizeof(int16_t))
    ranges[here] = 0
    for i in range(tables.zones[here].links, tables.zones[here + 1].links):
        if passable(open_doors, tables.links[i].way):
            ranges[tables.links[i].zone] = 1
    for i in range(tables.zones[here].rays, tables.zones[here + 1].rays):
        step = tables.ray_steps + tables.rays[i]
        distance = 1
        while passable(open_doors, step.way):
            see(ranges, step.zone, distance)
            if is_room(tables, step.zone):
                break
            step += 1
            distance += 1


cdef int range_past_doors(const Tables* tables, const Word* open_doors, int here, int there) noexcept nogil:
    cdef int16_t ranges[MAX_ZONES]
    look_around(tables, open_doors, here, ranges)
    return ranges[there]


cdef int lay_rays(Setup owner, Tables* tables, lines) except -1:
    cdef int zone, previous, way
    cdef int at = 0
    runs = [run for line in lines for run in (line, line[::-1])]
    starts = [[] for _ in range(tables.zone_count)]
    tables.ray_steps = <Link*>owner.reserve((sum(map(len, runs)) + 1) * sizeof(Link))
    for run in runs:
        previous = -1
        for zone in run:
            way = WALL if previous < 0 or zone < 0 else way_between(tables, previous, zone)
            tables.ray_steps[at] = Link(max(zone, 0), way)
            if way != WALL and (tables.switches.rooms_see_far or not is_room(tables, previous)):
                starts[previous].append(at)
            previous = zone
            at += 1
    tables.ray_steps[at].way = WALL

    tables.rays = <int*>owner.reserve(sum(map(len, starts)) * sizeof(int))
    at = 0
    for zone in range(tables.zone_count):
        for start in starts[zone]:
            tables.rays[at] = start
            at += 1
        tables.zones[zone + 1].rays = at
    return 0


cdef int prepare_sight(Setup owner, Tables* tables, lines) except -1:
    """`lines` are the rows and columns of the map, as the zones met along each, with -1 for solid ground."""
    cdef Word none_open[DOOR_WORDS]
    cdef Word all_open[DOOR_WORDS]
    cdef int16_t shut[MAX_ZONES]
    cdef int16_t* ranges
    cdef int count = tables.zone_count
    cdef int here, there
    memset(none_open, 0, sizeof(none_open))
    memset(all_open, 255, sizeof(all_open))
    lay_rays(owner, tables, lines)
    tables.ranges = <int16_t*>owner.reserve(count * count * sizeof(int16_t))
    tables.in_view = <Word*>owner.reserve(count * tables.words * sizeof(Word))
    tables.seen_from = <Word*>owner.reserve(count * tables.words * sizeof(Word))
    for here in range(count):
        ranges = tables.ranges + here * count
        look_around(tables, all_open, here, ranges)
        look_around(tables, none_open, here, shut)
        for there in range(count):
            if ranges[there] != UNSEEN:
                add(tables.in_view + here * tables.words, there)
                add(tables.seen_from + there * tables.words, here)
            if ranges[there] != shut[there]:
                ranges[there] = BEHIND_DOORS
    return 0
