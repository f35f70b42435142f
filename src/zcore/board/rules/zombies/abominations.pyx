"""The two switches that concern the standard Abomination alone: the hits that it survives, and devouring."""

from zcore.board.model.codes cimport MAX_ZONES, Event
from zcore.board.model.fields cimport Hurt
from zcore.board.model.parts cimport hurt_abominations
from zcore.board.rules.zombies.counts cimport horde_in, types_in
from zcore.sink cimport tell
from zcore.util.bits cimport Word, bit, pop_lowest


cdef int hits_taken(Context* c, int zone, bint in_all) noexcept nogil:
    cdef const Hurt* hurt = hurt_abominations(c)
    cdef int hits = 0
    cdef int i
    for i in range(c.mission.hurt_slots):
        if hurt[i].zone == zone and (in_all or hits == 0):
            hits += hurt[i].hits
    return hits


cdef void hurt_abomination(Context* c, int zone) noexcept nogil:
    cdef Hurt* hurt = hurt_abominations(c)
    while hurt.hits and hurt.zone != zone:
        hurt += 1
    hurt.zone = zone
    hurt.hits += 1
    tell(c.sink, Event.ABOMINATION_HIT, zone, hurt.hits)
    sort_hurt(c)


cdef void move_hurt(Context* c, int origin, int zone, int count) noexcept nogil:
    cdef Hurt* hurt = hurt_abominations(c)
    cdef int i
    for i in range(c.mission.hurt_slots):
        if count and hurt[i].hits and hurt[i].zone == origin and not hurt[i].moved:
            hurt[i] = Hurt(0, 0, False) if zone < 0 else Hurt(zone, hurt[i].hits, True)
            count -= 1


cdef void tell_hurt(Context* c) noexcept nogil:
    cdef const Hurt* hurt = hurt_abominations(c)
    cdef int event[2 + 255]
    cdef int zone, length, i
    for zone in range(c.mission.zone_count if c.sink else 0):
        if horde_in(c, zone)[<int>Zombie.ABOMINATION]:
            event[0], event[1], length = Event.ABOMINATIONS_COUNTED, zone, 2
            for i in range(c.mission.hurt_slots):
                event[length] = hurt[i].hits
                length += hurt[i].hits > 0 and hurt[i].zone == zone
            c.sink.record(c.sink, event, length)


cdef void sort_hurt(Context* c) noexcept nogil:
    cdef Hurt* hurt = hurt_abominations(c)
    cdef int i, j
    for i in range(c.mission.hurt_slots):
        hurt[i].moved = False
        j = i
        while j > 0 and hurt[j - 1].hits * MAX_ZONES + hurt[j - 1].zone < hurt[j].hits * MAX_ZONES + hurt[j].zone:
            hurt[j - 1], hurt[j] = hurt[j], hurt[j - 1]
            j -= 1
    tell_hurt(c)


cdef void devour(Context* c, int zone) noexcept nogil:
    cdef Word types = types_in(c, zone) & ~bit(Zombie.ABOMINATION)
    cdef int kind, count
    while types:
        kind = pop_lowest(&types)
        count = horde_in(c, zone)[kind]
        remove_zombies(c, zone, kind, count)
        tell(c.sink, Event.ZOMBIES_DEVOURED, zone, kind, count)
