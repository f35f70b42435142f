# cython: language_level=3, cdivision=True
"""Where a survivor can go on foot, and by which way."""

from libc.limits cimport INT_MAX

from zcore.board.model.codes cimport USED_SLIPPERY, USED_SPRINT, ZONE_WORDS, Verb
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope, Survivor
from zcore.board.model.mission cimport Link, Zone, passable, way_between
from zcore.board.model.position cimport has_skill, is_in
from zcore.board.model.scopes cimport scope_at
from zcore.board.model.script cimport ALWAYS
from zcore.board.model.skills cimport Skill
from zcore.board.rules.scenario.restrictions cimport Verdict, restrict
from zcore.board.rules.zombies.counts cimport has_zombies
from zcore.util.bits cimport Cursor, Word, advance, bit, clear, each

# The zones that a move passes, or -1.
cdef struct Way:
    int first
    int second

cdef struct BestWay:
    Way way
    int rank  # the lower, the better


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
    cdef bint may_pass = verb == Verb.JUMP or c.mission.switches.slippery_passes and is_slippery(c, me)
    cdef Word crossable[ZONE_WORDS]
    cdef Cursor crossed
    cdef int w
    clear(zones, c.words)
    add_steps(c, me.zone, zones)
    for _ in range(zones_to_pass(c, me, verb)):
        for w in range(c.words):
            crossable[w] = zones[w] if may_pass else zones[w] & ~c.zombie_zones[w]
            zones[w] *= verb != Verb.JUMP
        crossed = each(crossable, c.words)
        while advance(&crossed):
            add_steps(c, crossed.at, zones)
        zones[me.zone >> 6] &= ~bit(me.zone & 63)


cdef inline bint is_step(Context* c, int origin, int zone) noexcept nogil:
    return passable(c.open_doors, way_between(c.mission, origin, zone))


cdef inline bint passes_zombies(Context* c, Way way) noexcept nogil:
    return way.first >= 0 and has_zombies(c, way.first) or way.second >= 0 and has_zombies(c, way.second)


cdef inline Verdict judge_way(Context* c, const Survivor* me, int verb, Way way, int zone) noexcept nogil:
    """What the mission's restrictions say, step by step."""
    cdef Scope scope = scope_at(me - c.team, me.zone)
    cdef Verdict verdict = Verdict(ALWAYS, scope, 0)
    cdef int[3] zones = [way.first, way.second, zone]
    cdef int i
    for i in range(3 * is_in(c.mission.restricted, verb)):
        if zones[i] >= 0:
            scope.there = zones[i] + 1
            restrict(c, verb, scope, &verdict)
            scope.here = scope.there
    return verdict


cdef inline void weigh_way(Context* c, const Survivor* me, int verb, Way way, int zone, BestWay* best) noexcept nogil:
    """The best is allowed, then cheapest, then one on which no kid must slip past zombies, then shortest."""
    cdef bint slips = verb != Verb.JUMP and passes_zombies(c, way)
    if slips and not (c.mission.switches.slippery_passes and is_slippery(c, me)):
        return
    cdef Verdict verdict = judge_way(c, me, verb, way, zone)
    cdef bint is_barred = verdict.failed != ALWAYS
    cdef bint spends_slippery = slips and not has_skill(me, Skill.SLIPPERY)
    cdef int zones_passed = (way.first >= 0) + (way.second >= 0)
    cdef int rank = is_barred << 11 | min(verdict.cost, 255) << 3 | spends_slippery << 2 | zones_passed
    if rank < best.rank:
        best[0] = BestWay(way, rank)


cdef inline Way way_to(Context* c, const Survivor* me, int verb, int zone) noexcept nogil:
    """The way to one of the destinations. Of equal ones, the first in board order."""
    cdef int most = zones_to_pass(c, me, verb)
    cdef BestWay best = BestWay(Way(-1, -1), INT_MAX)
    cdef int i, j, first, second
    if verb != Verb.JUMP and is_step(c, me.zone, zone):
        weigh_way(c, me, verb, Way(-1, -1), zone, &best)
    for i in range(c.mission.zones[me.zone].links, c.mission.zones[me.zone + 1].links if most and best.rank else 0):
        first = c.mission.links[i].zone
        if not is_step(c, me.zone, first):
            continue
        if is_step(c, first, zone):
            weigh_way(c, me, verb, Way(first, -1), zone, &best)
        for j in range(c.mission.zones[first].links, c.mission.zones[first + 1].links if most > 1 else 0):
            second = c.mission.links[j].zone
            if is_step(c, first, second) and is_step(c, second, zone):
                weigh_way(c, me, verb, Way(first, second), zone, &best)
    return best.way


cdef inline void spend_move_skills(Context* c, const Survivor* me, int verb, Way way) noexcept nogil:
    """Sprint and a kid's Slippery are spent by the first move that needs them."""
    cdef bint meets_zombies = has_zombies(c, me.zone) or passes_zombies(c, way)
    if verb == Verb.MOVE and (way.first >= 0) + (way.second >= 0) > longer_move(me):
        c.position.turn.used |= USED_SPRINT
    if verb != Verb.JUMP and meets_zombies and not has_skill(me, Skill.SLIPPERY):
        c.position.turn.used |= USED_SLIPPERY * c.mission.members[me - c.team].is_kid
