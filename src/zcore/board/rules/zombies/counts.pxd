# cython: language_level=3, cdivision=True
"""The zombies' parts of a position, and the primitives through which they change."""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from zcore.board.model.context cimport Context
from zcore.board.model.parts cimport hurt_abominations, remains, resting, steers, supply, survivor_zones
from zcore.board.rules.zombies.rows cimport byte_mask, four_counts, types_among
from zcore.util.bits cimport Word, clear, has, pop_lowest, remove


cdef inline uint8_t* horde_in(Context* c, int zone) noexcept nogil:
    return c.hordes + c.width * zone


cdef inline bint has_zombies(Context* c, int zone) noexcept nogil:
    return has(c.zombie_zones, zone)


cdef inline int count_zombies(Context* c, int zone) noexcept nogil:
    cdef const uint8_t* horde = horde_in(c, zone)
    cdef int count = horde[0] + horde[1] + horde[2] + horde[3]
    cdef int at = 4
    while at < c.width:
        count += horde[at] + horde[at + 1] + horde[at + 2] + horde[at + 3]
        at += 4
    return count


cdef inline Word types_in(Context* c, int zone) noexcept nogil:
    return types_among(horde_in(c, zone), c.width)


cdef inline int count_of(Context* c, int zone, Word types) noexcept nogil:
    cdef int count = 0
    types &= types_in(c, zone)
    while types:
        count += horde_in(c, zone)[pop_lowest(&types)]
    return count


cdef inline bint any_on_board(Context* c, Word types) noexcept nogil:
    cdef int at = 0
    types &= c.mission.all_types
    while types:
        if (four_counts(supply(c) + at) ^ four_counts(c.mission.box + at)) & byte_mask(types):
            return True
        types >>= 4
        at += 4
    return False


cdef inline bint any_hurt(Context* c) noexcept nogil:
    """Whether an Abomination has survived a hit."""
    return c.mission.hurt_slots and hurt_abominations(c)[0].hits


cdef inline void put_zombies(Context* c, int zone, int kind, int count) noexcept nogil:
    horde_in(c, zone)[kind] += count
    c.zombie_zones[zone >> 6] |= <Word>(count > 0) << (zone & 63)


cdef inline void lift_zombies(Context* c, int zone, int kind, int count) noexcept nogil:
    horde_in(c, zone)[kind] -= count
    if count_zombies(c, zone) == 0:
        remove(c.zombie_zones, zone)


cdef inline void forget_step(Context* c) noexcept nogil:
    """Clears all that a step of the zombies, or an attack, notes while it is under way."""
    clear(survivor_zones(c), c.words)
    c.position.short_of = 0
    memset(steers(c), 0, c.mission.steer_slots * sizeof(uint16_t))
    memset(remains(c), 0, c.width * c.mission.has_remains)
    memset(resting(c, 0), 0, c.mission.zone_count * c.mission.fast_count)
