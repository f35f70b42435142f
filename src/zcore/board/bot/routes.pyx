"""The routes of a mission that forbids some steps."""

from zcore.board.bot.facts cimport word
from zcore.board.bot.tables cimport is_cheap_everywhere
from zcore.board.model.codes cimport Op, Verb
from zcore.board.model.mission cimport NO_DOOR_THERE, Link, passable
from zcore.board.model.parts cimport trigger_states
from zcore.board.model.position cimport is_in
from zcore.board.model.scopes cimport passes, scope_at
from zcore.board.model.script cimport ALWAYS, Restriction, Trigger
from zcore.util.bits cimport add, bit, clear, has, pop_lowest


cdef inline bint is_barrier(const Tables* tables, int test) noexcept nogil:
    """It must ask where the step leads, and not how far the turn has got."""
    cdef Word words = tables.reads[test].words
    if words & (word(Op.OP_ACTIONS_LEFT) | word(Op.OP_DRIVEN)):
        return False
    return words & word(Op.OP_THERE) != 0 and is_cheap_everywhere(tables, test)


cdef int forbidding(const Access* access, Scope scope) noexcept nogil:
    cdef Context* c = access.c
    cdef int verb = Verb.DRIVE if c.team[scope.survivor - 1].driving else Verb.MOVE
    cdef const Restriction* rule
    cdef int i
    for i in range(c.mission.restriction_count):
        rule = &c.mission.restrictions[i]
        if is_in(rule.deeds, verb) and is_barrier(access.tables, rule.condition):
            if not passes(c, rule.condition, scope):
                return rule.condition
    return ALWAYS


cdef bint is_mined(const Access* access, int who, int zone) noexcept nogil:
    cdef Context* c = access.c
    cdef Word left = access.tables.mines
    cdef const Trigger* mine
    cdef int i
    while left:
        i = pop_lowest(&left)
        mine = &c.mission.triggers[i]
        if has(mine.when.zones, zone) and is_in(mine.when.named or bit(who), who) and not trigger_states(c)[i].spent:
            if passes(c, mine.when.condition, scope_at(who, zone)) and passes(c, mine.condition, scope_at(who, zone)):
                return True
    return False


cdef void find_barriers(Access* access, int who) noexcept nogil:
    cdef Context* c = access.c
    cdef Scope scope
    cdef int zone, i
    access.walker = who
    clear(access.barriers, LINK_WORDS)
    for zone in range(c.mission.zone_count):
        scope = scope_at(who, zone)
        for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
            scope.there = c.mission.links[i].zone + 1
            if forbidding(access, scope) != ALWAYS or is_mined(access, who, scope.there - 1):
                add(access.barriers, i)
                access.has_barriers = True


cdef inline int steps_by(const Access* access, int way, bint opens_doors) noexcept nogil:
    if passable(access.c.open_doors, way):
        return 1
    if opens_doors and way < NO_DOOR_THERE and (has(access.freed, way) or not has(access.tables.barred, way)):
        return DOOR_STEPS
    return FAR


cdef const int16_t* past_barriers(const Access* access, int zone, bint opens_doors, int16_t* distances) noexcept nogil:
    cdef Context* c = access.c
    cdef bint shortened = True
    cdef const Link* link
    cdef int i, steps
    for i in range(c.mission.zone_count):
        distances[i] = FAR * (i != zone)
    while shortened:
        shortened = False
        for zone in range(c.mission.zone_count):
            for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
                link = &c.mission.links[i]
                steps = distances[zone] + steps_by(access, link.way, opens_doors)
                steps += BARRIER_STEPS * has(access.barriers, i)
                if steps < distances[link.zone]:
                    distances[link.zone], shortened = steps, True
    return distances
