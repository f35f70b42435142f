"""In which order, and by which doors, to open buildings.

Door tools are few, so this decides how long a mission takes. For every set of buildings and every zone, a table holds
the best first door, and the steps until the last of them could be visited and the exit reached.
"""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from zcore.board.bot.tables cimport DOOR_STEPS
from zcore.board.model.mission cimport CompiledMission, Door
from zcore.util.bits cimport has

cdef enum:
    MAX_TOURED = 7  # Any more buildings are simply taken nearest first.


cdef list entrances_of(const Tables* tables):
    """Each door that any tool opens, as the zone before it and the room behind it."""
    cdef const CompiledMission* mission = tables.mission
    cdef const Door* door
    entrances = []
    for i in range(mission.door_count):
        door = &mission.doors[i]
        for outside, inside in ((door.a, door.b), (door.b, door.a)):
            if not has(tables.barred, i) and mission.zones[outside].building != mission.zones[inside].building >= 0:
                entrances.append((outside, inside))
    return entrances


cdef int steps_to_leave(const Tables* tables, int zone) noexcept nogil:
    cdef int nearest = LONGEST_TOUR
    cdef int other
    for other in range(tables.mission.zone_count):
        if has(tables.exits, other):
            nearest = min(nearest, tables.mission.open_distances[zone * tables.mission.stride + other])
    return nearest % LONGEST_TOUR


cdef void add_entrance(Tables* tables, int buildings, int outside, int inside, int depth) noexcept nogil:
    """The opener goes on to the next door, while another goes in."""
    cdef int shift = tables.building_count
    cdef int onward = tables.tour_times[outside << shift | buildings & ~(1 << tables.building_of[inside])]
    cdef int zone, time
    onward = DOOR_STEPS + depth // 2 + max(onward, 2 * depth + tables.tour_times[outside << shift])
    for zone in range(tables.mission.zone_count):
        time = tables.walks[outside * tables.mission.stride + zone] + onward
        if time < tables.tour_times[zone << shift | buildings]:
            tables.tour_times[zone << shift | buildings], tables.tour_starts[zone << shift | buildings] = time, inside


cdef int plan_tours(Setup owner, Tables* tables) except -1:
    cdef const CompiledMission* mission = tables.mission
    cdef int zone, buildings, outside, inside, depth
    entrances = entrances_of(tables)
    places = [mission.objectives[i].zone for i in range(mission.objective_count)]
    with_objectives = {mission.zones[zone].building for zone in places}
    enterable = {mission.zones[inside].building for _, inside in entrances}
    toured = [*sorted(enterable & with_objectives), *sorted(enterable - with_objectives)][:MAX_TOURED]
    tables.building_count = len(toured)
    cdef size_t size = mission.zone_count << tables.building_count
    tables.tour_times = <uint8_t*>memset(owner.allocate(size), LONGEST_TOUR, size)
    tables.tour_starts = <uint16_t*>owner.allocate(size * sizeof(uint16_t))
    for zone in range(mission.zone_count):
        building = mission.zones[zone].building
        tables.building_of[zone] = toured.index(building) if building in toured else -1
        tables.tour_times[zone << tables.building_count] = steps_to_leave(tables, zone)
    doors = []
    for outside, inside in entrances:
        depth = 0
        for zone in places:
            if mission.zones[zone].building == mission.zones[inside].building:
                depth = max(depth, mission.shut_distances[inside * mission.stride + zone])
        doors += [(outside, inside, depth + 1)] * (tables.building_of[inside] >= 0)
    for buildings in range(1, 1 << tables.building_count):
        for outside, inside, depth in doors:
            if buildings >> tables.building_of[inside] & 1:
                add_entrance(tables, buildings, outside, inside, depth)
    return 0
