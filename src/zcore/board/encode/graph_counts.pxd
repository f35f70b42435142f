# cython: language_level=3, cdivision=True
"""How the rows of a graph are counted, and how a number is written.

The clauses are the mission's own actions, its restrictions, its blocks of effects and its spawn points.
"""

from libc.stdint cimport INT16_MAX, int64_t

from zcore.batch.graph cimport Index, saturated
from zcore.board.encode.graph_rows cimport Number
from zcore.board.model.mission cimport NO_DOOR_THERE, CompiledMission


cdef inline int block_clause(const CompiledMission* mission, int block) noexcept nogil:
    return mission.own_action_count + mission.restriction_count + block


cdef inline int count_spawn_clauses(const CompiledMission* mission) noexcept nogil:
    """Other spawn points are only counted in their zones."""
    return mission.spawn_count if mission.moves_spawns or mission.conditional_spawns else 0


cdef inline int count_links(const CompiledMission* mission) noexcept nogil:
    cdef int count = mission.door_count
    cdef int zone, i
    for zone in range(mission.zone_count):
        for i in range(mission.zones[zone].links, mission.zones[zone + 1].links):
            count += mission.links[i].way == NO_DOOR_THERE and mission.links[i].zone > zone
    return count


cdef inline void write_number(int64_t value, Number* out) noexcept nogil:
    cdef int64_t size = max(value, -value)
    cdef int i
    out.negative, out.size = value < 0, saturated(size)
    for i in range(4):
        out.byte[i] = size >> 8 * i & 255


cdef inline Index pointer(int row) noexcept nogil:
    return row if 0 <= row <= INT16_MAX else -1
