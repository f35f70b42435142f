# cython: language_level=3, cdivision=True
"""The zombies' parts of a position, and the primitives through which they change."""

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from zcore.bits cimport Word, clear, has, pop_lowest, remove
from zcore.board.codes cimport SURVIVOR_ZONES
from zcore.board.counts cimport byte_mask, four_counts, types_among
from zcore.board.position cimport Context, Hurt, part, zone_set


cdef inline uint8_t* supply(Context* c) noexcept nogil:
    return part(c, c.mission.at.supply)


cdef inline uint16_t* kills(Context* c) noexcept nogil:
    """By type. Only a mission whose goals ask has them, so that transpositions meet."""
    return <uint16_t*>part(c, c.mission.at.kills)


cdef inline Hurt* hurt_abominations(Context* c) noexcept nogil:
    return <Hurt*>part(c, c.mission.at.hurt)


cdef inline uint16_t* steers(Context* c) noexcept nogil:
    """The zones + 1 that the players have chosen so far for the coming move, and then zeros."""
    return <uint16_t*>part(c, c.mission.at.steers)


cdef inline uint8_t* remains(Context* c) noexcept nogil:
    """By type, what this attack's kills will leave. Only a mission with such types has them."""
    return part(c, c.mission.at.remains)


cdef inline uint8_t* resting(Context* c, int zone) noexcept nogil:
    """During a step: the fast zombies that have bitten in a zone where nobody is left."""
    return part(c, c.mission.at.resting) + zone * c.mission.fast_count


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


cdef inline void put_zombies(Context* c, int zone, int kind, int count) noexcept nogil:
    horde_in(c, zone)[kind] += count
    c.zombie_zones[zone >> 6] |= <Word>(count > 0) << (zone & 63)


cdef inline void lift_zombies(Context* c, int zone, int kind, int count) noexcept nogil:
    horde_in(c, zone)[kind] -= count
    if count_zombies(c, zone) == 0:
        remove(c.zombie_zones, zone)


cdef inline void forget_step(Context* c) noexcept nogil:
    """Clears all that a step of the zombies, or an attack, notes while it is under way."""
    clear(zone_set(c, SURVIVOR_ZONES), c.words)
    c.position.short_of = 0
    memset(steers(c), 0, c.mission.steer_slots * sizeof(uint16_t))
    memset(remains(c), 0, c.mission.at.noise - c.mission.at.remains)  # and the resting
