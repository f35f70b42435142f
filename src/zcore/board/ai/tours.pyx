"""In which order, and by which doors, to open the buildings that hold objectives.

Door tools are few, so this decides how long a mission takes. For every set of such buildings and every zone, a table
holds the best first door, and the time by which the last objective could then be taken.
"""

from libc.stdint cimport int8_t

from zcore.board.ai.lore cimport MAX_ENTRANCES, MAX_VAULTS, Entrance, Instincts
from zcore.board.tables cimport FAR, Door


cdef void note_entrance(const Tables* tables, Lore* lore, int outside, int inside) noexcept nogil:
    cdef int building = tables.zones[inside].building
    cdef int depth = 0
    cdef int rooms = 0
    cdef int zone
    if lore.vaults[inside] < 0 or tables.zones[outside].building == building or lore.entrance_count == MAX_ENTRANCES:
        return
    for zone in range(tables.zone_count):
        if tables.zones[zone].building == building:
            rooms += 1
            if tables.zones[zone].objectives:
                depth = max(depth, tables.shut_distances[inside * tables.stride + zone])
    lore.entrances[lore.entrance_count] = Entrance(outside, inside, lore.vaults[inside], depth, rooms)
    lore.entrance_count += 1


cdef int chart_entrances(Setup owner, const Tables* tables, Lore* lore) except -1:
    cdef const Door* door
    cdef int i
    plain = [(tables.doors[i].a, tables.doors[i].b) for i in range(tables.door_count) if not tables.doors[i].keys]
    enterable = {tables.zones[zone].building for sides in plain for zone in sides} - {-1}
    prized = {tables.zones[tables.objectives[i].zone].building for i in range(tables.objective_count)}
    vaults = sorted(prized & enterable)[:MAX_VAULTS]
    lore.vault_count = len(vaults)
    for i in range(tables.zone_count):
        lore.vaults[i] = vaults.index(tables.zones[i].building) if tables.zones[i].building in vaults else -1
    for i in range(tables.door_count):
        door = &tables.doors[i]
        if not door.keys:
            note_entrance(tables, lore, door.a, door.b)
            note_entrance(tables, lore, door.b, door.a)
    lore.tour_times = <float*>owner.reserve((tables.zone_count << lore.vault_count) * sizeof(float))
    lore.tour_starts = <int8_t*>owner.reserve(tables.zone_count << lore.vault_count)
    return 0


cdef void plan_tours(const Tables* tables, Lore* lore) noexcept nogil:
    cdef const Instincts* w = &lore.instincts
    cdef const Entrance* entrance
    cdef float inside, onward, time
    cdef int vaults, zone, i, at
    for vaults in range(1 << lore.vault_count):
        for zone in range(tables.zone_count):
            lore.tour_times[zone << lore.vault_count | vaults] = FAR if vaults else 0
            lore.tour_starts[zone << lore.vault_count | vaults] = -1
        for i in range(lore.entrance_count):
            entrance = &lore.entrances[i]
            if not vaults >> entrance.vault & 1:
                continue
            inside = w.tour_depth * entrance.depth + w.tour_rooms * entrance.rooms
            onward = lore.tour_times[entrance.outside << lore.vault_count | vaults & ~(1 << entrance.vault)]
            onward = w.tour_stop + max(inside, onward) + w.tour_slack * min(inside, onward)
            onward += w.tour_spawn * (tables.zones[entrance.outside].spawns != 0)
            for zone in range(tables.zone_count):
                at = zone << lore.vault_count | vaults
                time = lore.walks[entrance.outside * tables.stride + zone] + onward
                if time < lore.tour_times[at]:
                    lore.tour_times[at], lore.tour_starts[at] = time, i
