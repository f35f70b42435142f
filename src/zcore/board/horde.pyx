"""A step of the zombies: the bites, then the moves, with splitting."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from zcore.bits cimport Walk, Word, add, advance, bit, clear, each, each_common, has, pop_lowest
from zcore.board.codes cimport Event, Job, Phase, Prompt, Skill, Zombie
from zcore.board.position cimport (
    ALL_ZOMBIES, FED, FEEDING, MARCHING, WAKING, WITHOUT_SHORTAGE, ask, horde_in, is_in, knows, lift_zombies, pop,
    push, put_zombies, return_to_supply, survivors_in, top, zone_set,
)
from zcore.board.routing cimport Lure, find_branches, listen
from zcore.board.spawn cimport run_short
from zcore.board.tables cimport MAX_ZONES
from zcore.board.wounds cimport wound
from zcore.sink cimport tell

# The zombies of one zone that are about to move.
cdef struct Group:
    int zone
    uint8_t counts[4]


cdef inline uint32_t lanes_of(Word types) noexcept nogil:
    """Four counts can be read as one word. This masks such a word down to some of the types."""
    cdef uint8_t[4] order = [1, 2, 4, 8]
    cdef uint32_t lanes = 0
    memcpy(&lanes, order, 4)
    lanes &= <uint32_t>types * 0x01010101U
    return ((lanes + 0x7F7F7F7FU) >> 7 & 0x01010101U) * 255


cdef inline bint any_on_board(Table* t, Word types) noexcept nogil:
    cdef uint32_t supply = 0
    cdef uint32_t box = 0
    memcpy(&supply, t.position.supply, 4)
    memcpy(&box, t.tables.box, 4)
    return (supply ^ box) & lanes_of(types) != 0


cdef inline int count_of(Table* t, int zone, Word types) noexcept nogil:
    cdef int count = 0
    cdef int kind
    for kind in range(4):
        count += horde_in(t, zone)[kind] * is_in(types, kind)
    return count


cdef inline bint attack_next_zone(Table* t, Task* step) noexcept nogil:
    cdef Walk zones = each_common(zone_set(t, FED), t.infested, t.words)
    cdef Task* bites
    cdef int count
    while advance(&zones):
        count = count_of(t, zones.at, step.detail)
        if zones.at >= step.zone and count:
            step.zone = zones.at + 1
            bites = push(t, Job.BITING)
            bites.zone = zones.at
            bites.count = count
            tell(t.sink, Event.ZOMBIES_ATTACKED, zones.at, count)
            return True
    return False


cdef int abomination_zone(Table* t) noexcept nogil:
    cdef Walk zones = each(t.infested, t.words)
    if any_on_board(t, bit(Zombie.ABOMINATION)):
        while advance(&zones):
            if horde_in(t, zones.at)[<int>Zombie.ABOMINATION]:
                return zones.at
    return -1


cdef bint abomination_has_choice(Table* t) noexcept nogil:
    cdef uint16_t branches[MAX_ZONES]
    cdef Lure lure
    cdef int zone = abomination_zone(t)
    if zone < 0 or has(zone_set(t, FED), zone):
        return False
    listen(t, &lure)
    return find_branches(t, &lure, zone, branches) > 1


cdef void take_step(Table* t, Task* task) noexcept nogil:
    cdef Word left = t.position.on_board
    if task.stage == WAKING:
        if not any_on_board(t, task.detail & ALL_ZOMBIES):
            pop(t)
            return
        tell(t.sink, Event.ZOMBIES_ACTIVATED, task.detail & ALL_ZOMBIES)
        while left:
            add(zone_set(t, FED), t.team[pop_lowest(&left)].zone)
        task.stage = FEEDING
    if task.stage == FEEDING:
        if attack_next_zone(t, task):
            return
        task.stage = MARCHING
        task.zone = 0
    if is_in(task.detail, Zombie.ABOMINATION) and abomination_has_choice(t):
        ask(t, Prompt.ASK_STEER, t.position.first_player)
    else:
        march(t, -1)


cdef void bite_next(Table* t, Task* task) noexcept nogil:
    if task.count and survivors_in(t, task.zone):
        ask(t, Prompt.ASK_WOUND, t.position.first_player)
    else:
        pop(t)


cdef void bite(Table* t, int who) noexcept nogil:
    top(t).count -= 1
    if knows(&t.team[who], Skill.TOUGH) and t.position.phase == Phase.ZOMBIES and not is_in(t.position.toughened, who):
        t.position.toughened |= bit(who)
        tell(t.sink, Event.WOUND_AVOIDED, who, -1)
    else:
        wound(t, who, 1)


cdef inline void arrive(Table* t, int origin, int zone, int kind, int count, int added, int* gone) noexcept nogil:
    tell(t.sink, Event.ZOMBIES_MOVED, origin, zone, kind, count, added)
    if t.tables.zones[zone].is_zombie_exit:
        gone[kind] += count
        tell(t.sink, Event.ZOMBIES_LEFT, zone, kind, count)
    else:
        put_zombies(t, zone, kind, count)


cdef inline void shift(Table* t, const Group* group, int zone) noexcept nogil:
    """The usual move, of a whole group to one zone, done on all four counts at once. No count can carry over."""
    cdef uint32_t figures = 0
    cdef uint32_t left = 0
    cdef uint32_t met = 0
    memcpy(&figures, group.counts, 4)
    memcpy(&left, horde_in(t, group.zone), 4)
    memcpy(&met, horde_in(t, zone), 4)
    left -= figures
    met += figures
    memcpy(horde_in(t, group.zone), &left, 4)
    memcpy(horde_in(t, zone), &met, 4)
    t.infested[group.zone >> 6] &= ~(<Word>(left == 0) << (group.zone & 63))
    add(t.infested, zone)


cdef int split(Table* t, const Group* group, int kind, const uint16_t* branches, int ways, int* gone) noexcept nogil:
    """Deals the figures of one type out over the branches. Returns its set if the supply could not even them up."""
    cdef int own = group.counts[kind]
    cdef int wanted = (ways - own % ways) % ways
    cdef int added = min(wanted, t.position.supply[kind])
    cdef int total = own + added
    cdef int i, share
    t.position.supply[kind] -= added
    for i in range(min(ways, total)):
        share = total // ways + (i < total % ways)
        arrive(t, group.zone, branches[i], kind, share, share - min(share, own), gone)
        own -= min(share, own)
    return 0 if added == wanted else 1 << kind


cdef inline int muster(Table* t, Word types, Group* groups) noexcept nogil:
    """Notes the groups before any moves, so that none moves twice."""
    cdef const Word* fed = zone_set(t, FED)
    cdef Walk zones = each(t.infested, t.words)
    cdef uint32_t lanes = lanes_of(types)
    cdef uint32_t horde = 0
    cdef int count = 0
    while advance(&zones):
        memcpy(&horde, horde_in(t, zones.at), 4)
        horde &= lanes
        groups[count].zone = zones.at
        memcpy(groups[count].counts, &horde, 4)
        count += (horde != 0) & (not has(fed, zones.at))
    return count


cdef int move_groups(Table* t, const Group* groups, int count, int steered) noexcept nogil:
    """Returns the set of types that the supply ran short of."""
    cdef uint16_t branches[MAX_ZONES]
    cdef Lure lure
    cdef int gone[4]
    cdef const Group* group
    cdef int short_of = 0
    cdef int i, ways, kind
    gone[:] = [0, 0, 0, 0]
    listen(t, &lure)
    for i in range(count):
        group = &groups[i]
        ways = find_branches(t, &lure, group.zone, branches)
        if ways == 1 and not t.sink and not t.tables.zones[branches[0]].is_zombie_exit:
            shift(t, group, branches[0])
            continue
        for kind in range(4 if ways else 0):
            if group.counts[kind] == 0:
                continue
            lift_zombies(t, group.zone, kind, group.counts[kind])
            if ways == 1:
                arrive(t, group.zone, branches[0], kind, group.counts[kind], 0, gone)
            elif kind == Zombie.ABOMINATION:
                arrive(t, group.zone, steered, kind, 1, 0, gone)
            else:
                short_of |= split(t, group, kind, branches, ways, gone)
    # The moves are all at once, so those who left the board were not there to be added to a split.
    for kind in range(4):
        if gone[kind]:
            return_to_supply(t, kind, gone[kind])
            t.position.zombies_gone = min(t.position.zombies_gone + gone[kind], 65535)
    return short_of


cdef void march(Table* t, int steered) noexcept nogil:
    cdef Group groups[MAX_ZONES]
    cdef Task* step = top(t)
    cdef bint may_run_short = not (step.detail & WITHOUT_SHORTAGE)
    cdef int count = muster(t, step.detail & ALL_ZOMBIES, groups)
    cdef int short_of = move_groups(t, groups, count, steered) if count else 0
    clear(zone_set(t, FED), t.words)
    step.stage = WAKING
    step.count -= 1
    if step.count == 0:
        pop(t)
    if may_run_short:
        run_short(t, short_of)
