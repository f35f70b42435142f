# cython: language_level=3, cdivision=True
"""The parts of a position that only effects change, or that few missions have."""

from libc.stdint cimport uint8_t, uint32_t

from zcore.board.model.codes cimport MAX_COPIES, ConditionKind, Event
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport CompiledMission, Crate
from zcore.board.model.parts cimport (
    cars, crates_taken, equipment_decks, locks, lying, moved_spawns, noise_changes, zombie_decks,
)
from zcore.board.model.position cimport followers_of, is_car_in
from zcore.board.rules.scenario.happenings cimport set_off
from zcore.sink cimport tell
from zcore.util.bits cimport Word, bit, has, lowest, pop_lowest


cdef inline uint8_t* lying_of(Context* c, int zone, int item) noexcept nogil:
    return lying(c, zone) + c.mission.portable_slots[item]


cdef inline uint8_t* equipment_deck(Context* c, int number) noexcept nogil:
    """One of the zones' own decks, counted from 1. NULL for 0."""
    return equipment_decks(c, number - 1) if number else NULL


cdef inline uint8_t* own_zombie_deck(Context* c, int number) noexcept nogil:
    """Likewise."""
    return zombie_decks(c, number - 1) if number else NULL


cdef inline int total_of(const uint8_t* counts, int kinds) noexcept nogil:
    cdef int total = 0
    cdef int kind
    for kind in range(kinds):
        total += counts[kind]
    return total


cdef inline bint unlocked(Context* c, uint32_t keys) noexcept nogil:
    return keys == 0 or (keys & c.position.tokens_taken) != 0


cdef inline bint is_locked(Context* c, int door) noexcept nogil:
    return not unlocked(c, c.mission.doors[door].keys) or c.mission.has_locks and has(locks(c), door)


cdef inline int doors_to_check(const CompiledMission* mission) noexcept nogil:
    """For locks: all, or in most missions none."""
    return mission.door_count if mission.has_locks or mission.has_keys else 0


cdef inline int door_to_open(Context* c, int way) noexcept nogil:
    """Of a garage's two doors the first opens first, and closes last."""
    return c.mission.doors[way].twin if c.mission.doors[way].twin >= 0 and has(c.open_doors, way) else way


cdef inline int spawn_zone(Context* c, int spawn) noexcept nogil:
    if c.mission.moves_spawns and moved_spawns(c)[spawn]:
        return moved_spawns(c)[spawn] - 1
    return c.mission.spawns[spawn].zone


cdef inline uint32_t spawns_in(Context* c, int zone) noexcept nogil:
    """Whether they are active or not."""
    cdef uint32_t found = 0
    cdef int spawn
    if not c.mission.moves_spawns:
        return c.mission.zones[zone].spawns
    for spawn in range(c.mission.spawn_count):
        found |= <uint32_t>(spawn_zone(c, spawn) == zone) << spawn
    return found


cdef inline Word crates_in(Context* c, int zone) noexcept nogil:
    """With those in its cars."""
    cdef Word left = bit(c.mission.crate_count) - 1 & ~crates_taken(c)[0] if c.mission.has_crates else 0
    cdef Word found = 0
    cdef const Crate* crate
    while left:
        crate = &c.mission.crates[lowest(left)]
        found |= bit(lowest(left)) if crate.zone == zone or crate.car >= 0 and is_car_in(c, crate.car, zone) else 0
        pop_lowest(&left)
    return found


cdef inline int permanent_noise(Context* c, int zone) noexcept nogil:
    cdef int i
    for i in range(c.position.noise_change_count):
        if noise_changes(c)[i].zone == zone:
            return noise_changes(c)[i].tokens
    return c.mission.zones[zone].permanent_noise


cdef inline int lasting_noise(Context* c, int zone) noexcept nogil:
    """The noise that the end phase leaves: the zone's own, and that of its cars."""
    cdef Word noisy = c.position.noisy_cars
    cdef int noise, car
    if not noisy | c.position.noise_change_count:
        return c.mission.zones[zone].permanent_noise
    noise = permanent_noise(c, zone)
    while noisy:
        car = pop_lowest(&noisy)
        noise += cars(c)[car].noise * is_car_in(c, car, zone)
    return noise


cdef inline bint lay_card(Context* c, int who, int zone, int item) noexcept nogil:
    """False if the zone has no room for another copy. `who` is -1 if no survivor puts it there."""
    if lying_of(c, zone, item)[0] == MAX_COPIES:
        return False
    lying_of(c, zone, item)[0] += 1
    tell(c.sink, Event.CARD_LAID, who, zone, item)
    return True


cdef inline void set_off_entry(Context* c, int who, int zone) noexcept nogil:
    if not c.mission.companions >> who & 1:
        set_off(c, ConditionKind.IF_ZONE_ENTERED, who, zone)


cdef inline void move_survivor(Context* c, int who, int zone) noexcept nogil:
    """The caller tells the event, since only it knows the way taken."""
    cdef Word followers = followers_of(c, who)
    c.team[who].zone = zone
    set_off_entry(c, who, zone)
    while followers:
        who = pop_lowest(&followers)
        tell(c.sink, Event.SURVIVOR_MOVED, who, c.team[who].zone, zone)
        c.team[who].zone = zone
