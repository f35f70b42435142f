"""Lines of sight.

Each row and column of the map is stored once in either direction, as a run of steps, and a ray is a place in such a
run. Most ranges are the same whether every door is open or closed; those are looked up, and the rest are traced.
"""

from libc.string cimport memset

from zcore.board.model.codes cimport MAX_ZONES
from zcore.board.model.mission cimport DOOR_WORDS, UNSEEN, WALL, Link, is_passage, is_room, passable, way_between
from zcore.util.bits cimport add


cdef inline void see(int16_t* ranges, int zone, int distance) noexcept nogil:
    if ranges[zone] == UNSEEN or distance < ranges[zone]:
        ranges[zone] = distance


cdef void look_around(const CompiledMission* mission, const Word* open_doors, int here, int16_t* ranges) noexcept nogil:
    cdef const Link* step
    cdef int i, distance
    memset(ranges, UNSEEN, mission.zone_count * sizeof(int16_t))
    ranges[here] = 0
    for i in range(mission.zones[here].links, mission.zones[here + 1].links):
        if passable(open_doors, mission.links[i].way) and not is_passage(mission, here, mission.links[i].zone):
            ranges[mission.links[i].zone] = 1
    for i in range(mission.zones[here].rays, mission.zones[here + 1].rays):
        step = mission.ray_steps + mission.rays[i]
        distance = 1
        while passable(open_doors, step.way):
            if distance == 1 or not (mission.switches.dark_zones and mission.zones[step.zone].is_dark):
                see(ranges, step.zone, distance)
            if is_room(mission, step.zone):
                break
            step += 1
            distance += 1


cdef int range_past_doors(const CompiledMission* mission, const Word* open_doors, int here, int there) noexcept nogil:
    cdef int16_t ranges[MAX_ZONES]
    look_around(mission, open_doors, here, ranges)
    return ranges[there]


cdef int lay_rays(Setup owner, CompiledMission* mission, lines) except -1:
    cdef int zone, previous, way
    cdef int at = 0
    runs = [run for row in lines for run in (row, row[::-1])]
    starts = [[] for _ in range(mission.zone_count)]
    mission.ray_steps = <Link*>owner.allocate((sum(map(len, runs)) + 1) * sizeof(Link))
    for run in runs:
        previous = -1
        for zone in run:
            way = WALL if previous < 0 or zone < 0 else way_between(mission, previous, zone)
            mission.ray_steps[at] = Link(max(zone, 0), way)
            if way != WALL and (mission.switches.rooms_see_far or not is_room(mission, previous)):
                starts[previous].append(at)
            previous = zone
            at += 1
    mission.ray_steps[at].way = WALL

    mission.rays = <int*>owner.allocate(sum(map(len, starts)) * sizeof(int))
    at = 0
    for zone in range(mission.zone_count):
        for start in starts[zone]:
            mission.rays[at] = start
            at += 1
        mission.zones[zone + 1].rays = at
    return 0


cdef int prepare_sight(Setup owner, CompiledMission* mission, lines) except -1:
    """`lines` are the rows and columns of the map, as the zones met along each, with -1 for solid ground."""
    cdef Word none_open[DOOR_WORDS]
    cdef Word all_open[DOOR_WORDS]
    cdef int16_t shut[MAX_ZONES]
    cdef int16_t* ranges
    cdef int count = mission.zone_count
    cdef int here, there
    memset(none_open, 0, sizeof(none_open))
    memset(all_open, 255, sizeof(all_open))
    lay_rays(owner, mission, lines)
    mission.ranges = <int16_t*>owner.allocate(count * count * sizeof(int16_t))
    mission.in_view = <Word*>owner.allocate(count * mission.words * sizeof(Word))
    mission.seen_from = <Word*>owner.allocate(count * mission.words * sizeof(Word))
    for here in range(count):
        ranges = mission.ranges + here * count
        look_around(mission, all_open, here, ranges)
        look_around(mission, none_open, here, shut)
        for there in range(count):
            if ranges[there] != UNSEEN:
                add(mission.in_view + here * mission.words, there)
                add(mission.seen_from + there * mission.words, here)
            if ranges[there] != shut[there]:
                ranges[there] = BEHIND_DOORS
    return 0
