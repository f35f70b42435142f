"""In which order, and by which doors, to open the buildings that hold objectives.

Door tools are few, so this decides how long a mission takes. For every set of such buildings and every zone, a table
holds the best first door, and the time by which the last objective could then be taken.
"""

from libc.stdint cimport int8_t

from zcore.board.bot.data cimport MAX_ENTRANCES, MAX_TOURED, Entrance, Weights
from zcore.board.model.mission cimport FAR, Door


cdef void note_entrance(const CompiledMission* mission, HeuristicData* data, int outside, int inside) noexcept nogil:
    cdef int building = mission.zones[inside].building
    cdef int depth = 0
    cdef int rooms = 0
    cdef int zone
    if data.objective_building[inside] < 0 or mission.zones[outside].building == building or (
        data.entrance_count == MAX_ENTRANCES
    ):
        return
    for zone in range(mission.zone_count):
        if mission.zones[zone].building == building:
            rooms += mission.zones[zone].is_dark != 0 or not mission.switches.only_dark_rooms_draw
            if mission.zones[zone].objectives:
                depth = max(depth, mission.shut_distances[inside * mission.stride + zone])
    data.entrances[data.entrance_count] = Entrance(outside, inside, data.objective_building[inside], depth, rooms)
    data.entrance_count += 1


cdef int find_entrances(Setup owner, const CompiledMission* mission, HeuristicData* data) except -1:
    cdef const Door* door
    cdef int i
    plain = [(mission.doors[i].a, mission.doors[i].b) for i in range(mission.door_count) if not mission.doors[i].keys]
    enterable = {mission.zones[zone].building for sides in plain for zone in sides} - {-1}
    with_objectives = {mission.zones[mission.objectives[i].zone].building for i in range(mission.objective_count)}
    buildings = sorted(with_objectives & enterable)[:MAX_TOURED]
    data.building_count = len(buildings)
    for i in range(mission.zone_count):
        building = mission.zones[i].building
        data.objective_building[i] = buildings.index(building) if building in buildings else -1
    for i in range(mission.door_count):
        door = &mission.doors[i]
        if not door.keys:
            note_entrance(mission, data, door.a, door.b)
            note_entrance(mission, data, door.b, door.a)
    data.tour_times = <float*>owner.allocate((mission.zone_count << data.building_count) * sizeof(float))
    data.tour_starts = <int8_t*>owner.allocate(mission.zone_count << data.building_count)
    return 0


cdef void plan_tours(const CompiledMission* mission, HeuristicData* data) noexcept nogil:
    cdef const Weights* w = &data.weights
    cdef const Entrance* entrance
    cdef float inside, onward, time
    cdef int buildings, zone, i, at
    for buildings in range(1 << data.building_count):
        for zone in range(mission.zone_count):
            data.tour_times[zone << data.building_count | buildings] = FAR if buildings else 0
            data.tour_starts[zone << data.building_count | buildings] = -1
        for i in range(data.entrance_count):
            entrance = &data.entrances[i]
            if not buildings >> entrance.building & 1:
                continue
            inside = w.tour_depth * entrance.depth + w.tour_rooms * entrance.rooms
            onward = data.tour_times[entrance.outside << data.building_count | buildings & ~(1 << entrance.building)]
            onward = w.tour_stop + max(inside, onward) + w.tour_slack * min(inside, onward)
            onward += w.tour_spawn * (mission.zones[entrance.outside].spawns != 0)
            for zone in range(mission.zone_count):
                at = zone << data.building_count | buildings
                time = data.walks[entrance.outside * mission.stride + zone] + onward
                if time < data.tour_times[at]:
                    data.tour_times[at], data.tour_starts[at] = time, i
