# cython: language_level=3, cdivision=True
"""Where a survivor can go on foot, and by which way."""

from zcore.board.model.codes cimport USED_SLIPPERY, USED_SPRINT, ZONE_WORDS, Verb
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor
from zcore.board.model.mission cimport Link, Zone, passable, way_between
from zcore.board.model.position cimport has_skill
from zcore.board.model.skills cimport Skill
from zcore.board.rules.zombies.counts cimport has_zombies
from zcore.util.bits cimport Cursor, Word, advance, bit, clear, each

# The zones that a move passes, or -1.
cdef struct Way:
    int first
    int second


cdef inline bint may_have_open_door(Context* c, int zone) noexcept nogil:
    return c.mission.zones[zone].doors & c.open_doors[0] or c.mission.multiword


cdef inline void add_steps(Context* c, int zone, Word* zones) noexcept nogil:
    cdef const Zone* place = &c.mission.zones[zone]
    cdef const Link* link
    cdef int i
    zones[0] |= place.open_ways
    if may_have_open_door(c, zone):
        for i in range(place.links, place[1].links):
            link = &c.mission.links[i]
            zones[link.zone >> 6] |= <Word>passable(c.open_doors, link.way) << (link.zone & 63)


cdef inline int longer_move(const Survivor* me) noexcept nogil:
    return has_skill(me, Skill.TWO_ZONES_PER_MOVE) + has_skill(me, Skill.EXTRA_ZONE_PER_MOVE)


cdef inline int zones_to_pass(Context* c, const Survivor* me, int verb) noexcept nogil:
    """The most that this move can pass on its way."""
    if verb != Verb.MOVE:
        return 1
    return 2 if has_skill(me, Skill.SPRINT) and not c.position.turn.used & USED_SPRINT else longer_move(me)


cdef inline bint is_slippery(Context* c, const Survivor* me) noexcept nogil:
    """A kid is, for one move a turn."""
    if has_skill(me, Skill.SLIPPERY):
        return True
    return c.mission.members[me - c.team].is_kid and not c.position.turn.used & USED_SLIPPERY


cdef inline void find_destinations(Context* c, const Survivor* me, int verb, Word* zones) noexcept nogil:
    cdef bint passes_zombies = verb == Verb.JUMP or c.mission.switches.slippery_passes and is_slippery(c, me)
    cdef Word crossable[ZONE_WORDS]
    cdef Cursor crossed
    cdef int w
    clear(zones, c.words)
    add_steps(c, me.zone, zones)
    for _ in range(zones_to_pass(c, me, verb)):
        for w in range(c.words):
            crossable[w] = zones[w] if passes_zombies else zones[w] & ~c.zombie_zones[w]
            zones[w] *= verb != Verb.JUMP
        crossed = each(crossable, c.words)
        while advance(&crossed):
            add_steps(c, crossed.at, zones)
        zones[me.zone >> 6] &= ~bit(me.zone & 63)


cdef inline bint is_step(Context* c, int origin, int zone) noexcept nogil:
    return passable(c.open_doors, way_between(c.mission, origin, zone))


cdef inline Way way_within(Context* c, int origin, int zone, int most, bint passes_zombies) noexcept nogil:
    """The shortest that passes one zone or, if `most` allows, two; of several, the first in board order."""
    cdef Way found = Way(-1, -1)
    cdef int i, j, first, second
    for i in range(c.mission.zones[origin].links, c.mission.zones[origin + 1].links):
        first = c.mission.links[i].zone
        if not is_step(c, origin, first) or has_zombies(c, first) and not passes_zombies:
            continue
        if is_step(c, first, zone):
            return Way(first, -1)
        for j in range(c.mission.zones[first].links, c.mission.zones[first + 1].links if most > 1 else 0):
            second = c.mission.links[j].zone
            if found.first < 0 and is_step(c, first, second) and is_step(c, second, zone):
                found = Way(first, second) if passes_zombies or not has_zombies(c, second) else found
    return found


cdef inline Way way_to(Context* c, const Survivor* me, int verb, int zone) noexcept nogil:
    """The way to one of the destinations. A kid slips past zombies only if there is no other."""
    cdef bint always_passes = verb == Verb.JUMP or c.mission.switches.slippery_passes and has_skill(me, Skill.SLIPPERY)
    cdef int most = zones_to_pass(c, me, verb)
    if verb != Verb.JUMP and is_step(c, me.zone, zone):
        return Way(-1, -1)
    cdef Way way = way_within(c, me.zone, zone, most, always_passes)
    return way if way.first >= 0 else way_within(c, me.zone, zone, most, True)


cdef inline void spend_move_skills(Context* c, const Survivor* me, int verb, Way way) noexcept nogil:
    """Sprint and a kid's Slippery are spent by the first move that needs them."""
    cdef bint meets_zombies = has_zombies(c, me.zone) or way.first >= 0 and has_zombies(c, way.first)
    meets_zombies |= way.second >= 0 and has_zombies(c, way.second)
    if verb == Verb.MOVE and (way.first >= 0) + (way.second >= 0) > longer_move(me):
        c.position.turn.used |= USED_SPRINT
    if verb != Verb.JUMP and meets_zombies and not has_skill(me, Skill.SLIPPERY):
        c.position.turn.used |= USED_SLIPPERY * c.mission.members[me - c.team].is_kid
