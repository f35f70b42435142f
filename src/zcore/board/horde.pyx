"""A step of the zombies: the bites, then the moves, with splitting."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from zcore.bits cimport Cursor, Word, add, advance, bit, clear, each, each_common, has, pop_lowest
from zcore.board.codes cimport FOR_A_SHORTAGE, MAX_ZONES, SURVIVOR_ZONES, Event, Phase, Prompt, Zombie
from zcore.board.jobs cimport Job, Stage
from zcore.board.position cimport (
    ALL_ZOMBIES, ask, has_skill, horde_in, is_in, lift_zombies, pop, push, put_zombies, return_to_supply, survivors_in,
    top, zone_set,
)
from zcore.board.routing cimport ZombieTargets, find_branches, find_targets
from zcore.board.skills cimport Skill
from zcore.board.spawn cimport run_short
from zcore.board.wounds cimport wound
from zcore.codes cimport MAX_COUNT
from zcore.sink cimport tell

# The zombies of one zone that are about to move.
cdef struct Group:
    int zone
    uint8_t counts[4]


cdef inline uint32_t byte_mask(Word types) noexcept nogil:
    """A zone's four counts can be read as one word. Returns the mask that keeps the counts of these types."""
    cdef uint8_t[4] order = [1, 2, 4, 8]
    cdef uint32_t mask = 0
    memcpy(&mask, order, 4)
    mask &= <uint32_t>types * 0x01010101U
    return ((mask + 0x7F7F7F7FU) >> 7 & 0x01010101U) * 255


cdef inline bint any_on_board(Context* c, Word types) noexcept nogil:
    cdef uint32_t supply = 0
    cdef uint32_t box = 0
    memcpy(&supply, c.position.supply, 4)
    memcpy(&box, c.mission.box, 4)
    return (supply ^ box) & byte_mask(types) != 0


cdef inline int count_of(Context* c, int zone, Word types) noexcept nogil:
    cdef int count = 0
    cdef int kind
    for kind in range(4):
        count += horde_in(c, zone)[kind] * is_in(types, kind)
    return count


cdef inline bint attack_next_zone(Context* c, Task* step) noexcept nogil:
    cdef Cursor zones = each_common(zone_set(c, SURVIVOR_ZONES), c.zombie_zones, c.words)
    cdef Task* bites
    cdef int count
    while advance(&zones):
        count = count_of(c, zones.at, step.detail)
        if zones.at >= step.zone and count:
            step.zone = zones.at + 1
            bites = push(c, Job.BITING)
            bites.zone = zones.at
            bites.count = count
            tell(c.sink, Event.ZOMBIES_ATTACKED, zones.at, count)
            return True
    return False


cdef int abomination_zone(Context* c) noexcept nogil:
    cdef Cursor zones = each(c.zombie_zones, c.words)
    if any_on_board(c, bit(Zombie.ABOMINATION)):
        while advance(&zones):
            if horde_in(c, zones.at)[<int>Zombie.ABOMINATION]:
                return zones.at
    return -1


cdef bint abomination_has_choice(Context* c) noexcept nogil:
    cdef uint16_t branches[MAX_ZONES]
    cdef ZombieTargets targets
    cdef int zone = abomination_zone(c)
    if zone < 0 or has(zone_set(c, SURVIVOR_ZONES), zone):
        return False
    find_targets(c, &targets)
    return find_branches(c, &targets, zone, branches) > 1


cdef void take_step(Context* c, Task* task) noexcept nogil:
    cdef Word left = c.position.on_board
    if task.stage == Stage.WAKING:
        if not any_on_board(c, task.detail & ALL_ZOMBIES):
            pop(c)
            return
        tell(c.sink, Event.ZOMBIES_ACTIVATED, task.detail & ALL_ZOMBIES)
        while left:
            add(zone_set(c, SURVIVOR_ZONES), c.team[pop_lowest(&left)].zone)
        task.stage = Stage.FEEDING
    if task.stage == Stage.FEEDING:
        if attack_next_zone(c, task):
            return
        task.stage = Stage.MARCHING
        task.zone = 0
    if is_in(task.detail, Zombie.ABOMINATION) and abomination_has_choice(c):
        ask(c, Prompt.ASK_STEER, c.position.first_player)
    else:
        march(c, -1)


cdef void bite_next(Context* c, Task* task) noexcept nogil:
    if task.count and survivors_in(c, task.zone):
        ask(c, Prompt.ASK_WOUND, c.position.first_player)
    else:
        pop(c)


cdef void bite(Context* c, int who) noexcept nogil:
    cdef bint tough = has_skill(&c.team[who], Skill.TOUGH) and not is_in(c.position.toughened, who)
    top(c).count -= 1
    if tough and c.position.phase == Phase.ZOMBIES:
        c.position.toughened |= bit(who)
        tell(c.sink, Event.WOUND_AVOIDED, who, -1)
    else:
        wound(c, who, 1)


cdef inline void arrive(Context* c, int origin, int zone, int kind, int count, int added, int* gone) noexcept nogil:
    tell(c.sink, Event.ZOMBIES_MOVED, origin, zone, kind, count, added)
    if c.mission.zones[zone].is_zombie_exit:
        gone[kind] += count
        tell(c.sink, Event.ZOMBIES_LEFT, zone, kind, count)
    else:
        put_zombies(c, zone, kind, count)


cdef inline void shift(Context* c, const Group* group, int zone) noexcept nogil:
    """The usual move, of a whole group to one zone, done on all four counts at once. No count can carry over."""
    cdef uint32_t figures = 0
    cdef uint32_t left = 0
    cdef uint32_t met = 0
    memcpy(&figures, group.counts, 4)
    memcpy(&left, horde_in(c, group.zone), 4)
    memcpy(&met, horde_in(c, zone), 4)
    left -= figures
    met += figures
    memcpy(horde_in(c, group.zone), &left, 4)
    memcpy(horde_in(c, zone), &met, 4)
    c.zombie_zones[group.zone >> 6] &= ~(<Word>(left == 0) << (group.zone & 63))
    add(c.zombie_zones, zone)


cdef int split(Context* c, const Group* group, int kind, const uint16_t* branches, int ways, int* gone) noexcept nogil:
    """Deals the figures of one type out over the branches. Returns its set if the supply could not even them up."""
    cdef int own = group.counts[kind]
    cdef int wanted = (ways - own % ways) % ways
    cdef int added = min(wanted, c.position.supply[kind])
    cdef int total = own + added
    cdef int i, share
    c.position.supply[kind] -= added
    for i in range(min(ways, total)):
        share = total // ways + (i < total % ways)
        arrive(c, group.zone, branches[i], kind, share, share - min(share, own), gone)
        own -= min(share, own)
    return 0 if added == wanted else 1 << kind


cdef inline int collect_groups(Context* c, Word types, Group* groups) noexcept nogil:
    """Notes the groups before any moves, so that none moves twice."""
    cdef const Word* occupied = zone_set(c, SURVIVOR_ZONES)
    cdef Cursor zones = each(c.zombie_zones, c.words)
    cdef uint32_t mask = byte_mask(types)
    cdef uint32_t horde = 0
    cdef int count = 0
    while advance(&zones):
        memcpy(&horde, horde_in(c, zones.at), 4)
        horde &= mask
        groups[count].zone = zones.at
        memcpy(groups[count].counts, &horde, 4)
        count += (horde != 0) & (not has(occupied, zones.at))
    return count


cdef int move_groups(Context* c, const Group* groups, int count, int steered) noexcept nogil:
    """Returns the set of types that the supply ran short of."""
    cdef uint16_t branches[MAX_ZONES]
    cdef ZombieTargets targets
    cdef int gone[4]
    cdef const Group* group
    cdef int short_of = 0
    cdef int i, ways, kind
    gone[:] = [0, 0, 0, 0]
    find_targets(c, &targets)
    for i in range(count):
        group = &groups[i]
        ways = find_branches(c, &targets, group.zone, branches)
        if ways == 1 and not c.sink and not c.mission.zones[branches[0]].is_zombie_exit:
            shift(c, group, branches[0])
            continue
        for kind in range(4 if ways else 0):
            if group.counts[kind] == 0:
                continue
            lift_zombies(c, group.zone, kind, group.counts[kind])
            if ways == 1:
                arrive(c, group.zone, branches[0], kind, group.counts[kind], 0, gone)
            elif kind == Zombie.ABOMINATION:
                arrive(c, group.zone, steered, kind, 1, 0, gone)
            else:
                short_of |= split(c, group, kind, branches, ways, gone)
    # The moves are all at once, so those who left the board were not there to be added to a split.
    for kind in range(4):
        if gone[kind]:
            return_to_supply(c, kind, gone[kind])
            c.position.zombies_gone = min(c.position.zombies_gone + gone[kind], <int>MAX_COUNT)
    return short_of


cdef void march(Context* c, int steered) noexcept nogil:
    cdef Group groups[MAX_ZONES]
    cdef Task* step = top(c)
    cdef bint may_run_short = not (step.detail & FOR_A_SHORTAGE)
    cdef int count = collect_groups(c, step.detail & ALL_ZOMBIES, groups)
    cdef int short_of = move_groups(c, groups, count, steered) if count else 0
    clear(zone_set(c, SURVIVOR_ZONES), c.words)
    step.stage = Stage.WAKING
    step.count -= 1
    if step.count == 0:
        pop(c)
    if may_run_short:
        run_short(c, short_of)
