"""The zombies' moves: whole groups, splits, and the ways that players choose."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from zcore.bits cimport Cursor, add, advance, each, has, lowest, pop_lowest
from zcore.board.abominations cimport move_hurt, sort_hurt
from zcore.board.codes cimport MAX_ZOMBIE_TYPES, MAX_ZONES, SURVIVOR_ZONES, Event, Zombie
from zcore.board.counts cimport byte_mask, four_counts, set_four_counts, types_among
from zcore.board.position cimport (
    actor, horde_in, is_in, lift_zombies, put_zombies, resting, supply, survivors_in, types_in, zone_set,
)
from zcore.board.routing cimport ZombieTargets, find_branches, find_targets
from zcore.codes cimport MAX_COUNT
from zcore.sink cimport tell

# The zombies of one zone that are about to move.
cdef struct Group:
    int zone
    uint8_t counts[MAX_ZOMBIE_TYPES]

# What one move of all the groups notes as it goes.
cdef struct March:
    int steers_used
    Word short_of
    Word leaving  # the types that have a count in `gone`
    uint8_t gone[MAX_ZOMBIE_TYPES]


cdef inline bint collect(Context* c, int zone, Word types, bint going_on, Group* group) noexcept nogil:
    """Notes those of the types that may move from a zone, and returns whether there are any.

    Zombies that have bitten stay. Those that are `going_on` after a first zone also stop at a survivor.
    """
    cdef uint32_t found = 0
    cdef int at = 0
    cdef int kind
    group.zone = zone
    while at < c.width:
        set_four_counts(group.counts + at, four_counts(horde_in(c, zone) + at) & byte_mask(types >> at))
        found |= four_counts(group.counts + at)
        at += 4
    if not going_on:
        return (found != 0) & (not has(zone_set(c, SURVIVOR_ZONES), zone))
    while types:
        kind = pop_lowest(&types)
        group.counts[kind] -= resting(c, zone)[c.mission.types[kind].resting_slot]
    return types_among(group.counts, c.width) != 0 and survivors_in(c, zone) == 0


cdef Steered next_to_steer(Context* c, const Task* step) noexcept nogil:
    cdef uint16_t branches[MAX_ZONES]
    cdef Cursor zones = each(c.zombie_zones, c.words)
    cdef Word unsplit = moving_types(c, step) & c.mission.unsplit
    cdef int steered = count_steers(c)
    cdef bint knows_targets = False
    cdef ZombieTargets targets
    cdef Group group
    cdef Word types
    while advance(&zones):
        if not collect(c, zones.at, unsplit, step.who > 0, &group):
            continue
        if not knows_targets:
            find_targets(c, &targets)
            knows_targets = True
        types = types_among(group.counts, c.width) if find_branches(c, &targets, zones.at, branches) > 1 else 0
        while types:
            if steered == 0:
                return Steered(zones.at, lowest(types))
            steered -= 1
            pop_lowest(&types)
    return Steered(-1, -1)


cdef inline void arrive(Context* c, March* move, int origin, int zone, int kind, int count, int added) noexcept nogil:
    cdef bint leaves = c.mission.zones[zone].is_zombie_exit
    tell(c.sink, Event.ZOMBIES_MOVED, origin, zone, kind, count, added)
    if c.position.abomination_hits and kind == Zombie.ABOMINATION:
        move_hurt(c, origin, -1 if leaves else zone, count - added)
    if leaves:
        move.gone[kind] = count + (move.gone[kind] if is_in(move.leaving, kind) else 0)
        move.leaving |= bit(kind)
        tell(c.sink, Event.ZOMBIES_LEFT, zone, kind, count)
    else:
        put_zombies(c, zone, kind, count)


cdef inline void shift(Context* c, const Group* group, int zone) noexcept nogil:
    """The usual move, of a whole group to one zone, done on four counts at once. No count can carry over."""
    cdef uint8_t* origin = horde_in(c, group.zone)
    cdef uint8_t* destination = horde_in(c, zone)
    cdef uint32_t left = 0
    cdef int at = 0
    while at < c.width:
        set_four_counts(origin + at, four_counts(origin + at) - four_counts(group.counts + at))
        left |= four_counts(origin + at)
        set_four_counts(destination + at, four_counts(destination + at) + four_counts(group.counts + at))
        at += 4
    c.zombie_zones[group.zone >> 6] &= ~(<Word>(left == 0) << (group.zone & 63))
    add(c.zombie_zones, zone)


cdef void split(Context* c, March* move, const Group* group, int kind, const uint16_t* branches,
                int ways) noexcept nogil:
    """Deals the figures of one type out over the branches."""
    cdef int own = group.counts[kind]
    cdef int wanted = (ways - own % ways) % ways if c.mission.switches.split_adds_figures else 0
    cdef int added = min(wanted, supply(c)[kind])
    cdef int total = own + added
    cdef int i, share
    supply(c)[kind] -= added
    for i in range(min(ways, total)):
        share = total // ways + (i < total % ways)
        arrive(c, move, group.zone, branches[i], kind, share, share - min(share, own))
        own -= min(share, own)
    if added < wanted:
        move.short_of |= bit(kind)


cdef inline void move_by_type(Context* c, March* move, const Group* group, const uint16_t* branches,
                              int ways) noexcept nogil:
    cdef Word types = types_among(group.counts, c.width)
    cdef int kind
    while types:
        kind = pop_lowest(&types)
        lift_zombies(c, group.zone, kind, group.counts[kind])
        if ways == 1:
            arrive(c, move, group.zone, branches[0], kind, group.counts[kind], 0)
        elif is_in(c.mission.unsplit, kind):
            arrive(c, move, group.zone, steers(c)[move.steers_used] - 1, kind, group.counts[kind], 0)
            steers(c)[move.steers_used] = 0
            move.steers_used += 1
        else:
            split(c, move, group, kind, branches, ways)


cdef Word move_groups(Context* c, const Group* groups, int count) noexcept nogil:
    cdef uint16_t branches[MAX_ZONES]
    cdef bint any_hurt = c.position.abomination_hits
    cdef bint may_shift = not (c.sink or any_hurt)
    cdef ZombieTargets targets
    cdef March move
    cdef int i, ways, kind
    move.steers_used = move.short_of = move.leaving = 0
    find_targets(c, &targets)
    for i in range(count):
        ways = find_branches(c, &targets, groups[i].zone, branches)
        if ways == 1 and may_shift and not c.mission.zones[branches[0]].is_zombie_exit:
            shift(c, &groups[i], branches[0])
        elif ways:
            move_by_type(c, &move, &groups[i], branches, ways)
    if any_hurt:
        sort_hurt(c)
    # The moves are all at once, so those who left the board were not there to be added to a split.
    while move.leaving:
        kind = pop_lowest(&move.leaving)
        supply(c)[kind] += move.gone[kind]
        c.position.zombies_gone = min(c.position.zombies_gone + move.gone[kind], <int>MAX_COUNT)
    return move.short_of


cdef Word march(Context* c, Word types, bint going_on) noexcept nogil:
    cdef Group groups[MAX_ZONES]  # They are all noted before any moves, so that none moves twice.
    cdef Cursor zones = each(c.zombie_zones, c.words)
    cdef int count = 0
    while advance(&zones):
        count += collect(c, zones.at, types, going_on, &groups[count])
    return move_groups(c, groups, count) if count else 0


cdef void shove(Context* c, int zone) noexcept nogil:
    cdef int origin = actor(c).zone
    cdef Word types = types_in(c, origin)
    cdef int kind, count
    tell(c.sink, Event.ZOMBIES_SHOVED, c.position.turn.actor, origin, zone)
    move_hurt(c, origin, zone, c.mission.hurt_slots)
    sort_hurt(c)
    while types:
        kind = pop_lowest(&types)
        count = horde_in(c, origin)[kind]
        lift_zombies(c, origin, kind, count)
        put_zombies(c, zone, kind, count)
        tell(c.sink, Event.ZOMBIES_MOVED, origin, zone, kind, count, 0)
