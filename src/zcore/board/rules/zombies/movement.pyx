"""The zombies' moves: whole groups, splits, and the ways that players choose."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from zcore.board.model.codes cimport (
    MAX_ZOMBIE_TYPES, MAX_ZONES, ZOMBIE_DETOUR, ZOMBIE_MOVE, ZOMBIE_ROUTE, ZONE_WORDS, ConditionKind, Event, Zombie,
)
from zcore.board.model.jobs cimport Job
from zcore.board.model.parts cimport resting, supply, survivor_zones
from zcore.board.model.position cimport actor, is_in, survivors_in
from zcore.board.rules.scenario.happenings cimport set_off_by_zombies
from zcore.board.rules.zombies.abominations cimport move_hurt, sort_hurt
from zcore.board.rules.zombies.counts cimport any_hurt, horde_in, lift_zombies, put_zombies, types_in
from zcore.board.rules.zombies.routing cimport ZombieTargets, find_branches, find_targets
from zcore.board.rules.zombies.rows cimport byte_mask, four_counts, set_four_counts, types_among
from zcore.codes cimport MAX_COUNT
from zcore.sink cimport tell
from zcore.util.bits cimport Cursor, add, advance, bit, each, has, pop_lowest

# The zombies of one zone that are about to move.
cdef struct Group:
    int zone
    uint8_t counts[MAX_ZOMBIE_TYPES]

# What one move of all the groups notes as it goes.
cdef struct March:
    Context* before  # the zombies as they stood, by which the mission's restrictions judge every step
    int steers_used
    Word short_of
    Word leaving  # the types that have a count in `gone`
    uint8_t gone[MAX_ZOMBIE_TYPES]


cdef inline bint stop_early(Context* c, Group* group, Word types) noexcept nogil:
    """For those that go on after a first zone: takes out the ones that have bitten, and says whether all must stop."""
    cdef int kind
    while types:
        kind = pop_lowest(&types)
        group.counts[kind] -= resting(c, group.zone)[c.mission.types[kind].resting_slot]
    return types_among(group.counts, c.width) == 0 or survivors_in(c, group.zone) != 0


cdef inline int collect_groups(Context* c, int width, Word types, bint going_on, Group* groups) noexcept nogil:
    """Notes those of the types that may move, zone by zone, and returns the number of groups.

    They are all noted before any moves, so that none moves twice. Zombies that have bitten stay.
    """
    cdef uint32_t masks[MAX_ZOMBIE_TYPES >> 2]
    cdef const Word* occupied = survivor_zones(c)
    cdef Cursor zones = each(c.zombie_zones, c.words)
    cdef Group* group = groups
    cdef uint32_t counts, found
    cdef int i
    for i in range(width >> 2):
        masks[i] = byte_mask(types >> 4 * i)
    while advance(&zones):
        group.zone, found = zones.at, 0
        for i in range(width >> 2):
            counts = four_counts(c.hordes + width * zones.at + 4 * i) & masks[i]
            set_four_counts(group.counts + 4 * i, counts)
            found |= counts
        if going_on:
            group += found != 0 and not stop_early(c, group, types)
        else:
            group += (found != 0) & (not has(occupied, zones.at))
    return group - groups


cdef inline int collect(Context* c, const Task* task, Word types, Group* groups) noexcept nogil:
    """Those among these types that the task moves."""
    if task.job == Job.RUSHING:
        memset(groups, 0, sizeof(Group))
        groups.zone, groups.counts[task.detail] = task.zone, task.count
        return is_in(types, task.detail)
    types &= moving_types(c, task)
    if c.width == 4 and task.who == 0:  # The compiler makes much faster code for these constants.
        return collect_groups(c, 4, types, False, groups)
    return collect_groups(c, c.width, types, task.who > 0, groups)


cdef inline int steers_needed(Context* c, int kind, int count, int ways) noexcept nogil:
    """One for a type that never splits, or else one for each figure that is left over by an even split."""
    if ways < 2 or not is_in(c.mission.steered, kind):
        return 0
    return 1 if is_in(c.mission.unsplit, kind) else count % ways


cdef Steered next_to_steer(Context* c, const Task* task) noexcept nogil:
    cdef uint16_t branches[MAX_ZONES]
    cdef uint16_t own[MAX_ZONES]
    cdef Group groups[MAX_ZONES]
    cdef int count = collect(c, task, c.mission.steered, groups)
    cdef int given = count_steers(c)
    cdef ZombieTargets targets
    cdef Word types
    cdef int i, ways, kind, needed
    if count:
        find_targets(c, &targets)
    for i in range(count):
        ways = find_branches(c, &targets, groups[i].zone, branches)
        types = types_among(groups[i].counts, c.width) if ways > 1 else 0
        while types:
            kind = pop_lowest(&types)
            needed = steers_needed(
                c, kind, groups[i].counts[kind], allowed_branches(c, groups[i].zone, kind, branches, ways, own)
            )
            if given < needed:
                return Steered(groups[i].zone, kind, given)
            given -= needed
    return Steered(-1, -1, 0)


cdef inline void set_off_step(Context* c, int origin, int zone, int kind, int count) noexcept nogil:
    set_off_by_zombies(c, ConditionKind.IF_ZOMBIE_LEFT, -1, origin, zone, kind, count)
    set_off_by_zombies(c, ConditionKind.IF_ZOMBIE_ENTERED, -1, zone, origin, kind, count)


cdef inline void arrive(Context* c, March* move, int origin, int zone, int kind, int count, int added) noexcept nogil:
    cdef bint leaves = c.mission.zones[zone].is_zombie_exit
    tell(c.sink, Event.ZOMBIES_MOVED, origin, zone, kind, count, added)
    set_off_step(c, origin, zone, kind, count)
    if any_hurt(c) and kind == Zombie.ABOMINATION:
        move_hurt(c, origin, -1 if leaves else zone, count - added)
    if leaves:
        move.gone[kind] = count + (move.gone[kind] if is_in(move.leaving, kind) else 0)
        move.leaving |= bit(kind)
        tell(c.sink, Event.ZOMBIES_LEFT, zone, kind, count)
    else:
        put_zombies(c, zone, kind, count)


cdef inline void shift(Context* c, int width, const Group* group, int zone) noexcept nogil:
    """The usual move, of a whole group to one zone, done on four counts at once. No count can carry over."""
    cdef uint8_t* origin = c.hordes + width * group.zone
    cdef uint8_t* destination = c.hordes + width * zone
    cdef uint32_t left = 0
    cdef uint32_t moving, staying
    cdef int i
    for i in range(width >> 2):
        moving = four_counts(group.counts + 4 * i)
        staying = four_counts(origin + 4 * i) - moving
        left |= staying
        set_four_counts(origin + 4 * i, staying)
        set_four_counts(destination + 4 * i, four_counts(destination + 4 * i) + moving)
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


cdef void follow_steers(Context* c, March* move, const Group* group, int kind, const uint16_t* branches,
                        int ways) noexcept nogil:
    cdef int count = group.counts[kind]
    cdef int needed = steers_needed(c, kind, count, ways)
    cdef uint16_t* chosen = steers(c) + move.steers_used
    cdef int i, share
    for i in range(ways):
        share = is_among(branches[i], chosen, needed)
        share = share * count if is_in(c.mission.unsplit, kind) else share + count // ways
        if share:
            lift_zombies(c, group.zone, kind, share)
            arrive(c, move, group.zone, branches[i], kind, share, 0)
    move.steers_used += needed


cdef inline void move_by_type(Context* c, March* move, const Group* group, const uint16_t* branches,
                              int ways) noexcept nogil:
    cdef Word types = types_among(group.counts, c.width) if ways else 0
    cdef uint16_t own[MAX_ZONES]
    cdef int kind, count
    while types:
        kind = pop_lowest(&types)
        count = allowed_branches(move.before, group.zone, kind, branches, ways, own)
        if steers_needed(c, kind, group.counts[kind], count):
            follow_steers(c, move, group, kind, own, count)
            continue
        if count:
            lift_zombies(c, group.zone, kind, group.counts[kind])
        if count == 1:
            arrive(c, move, group.zone, own[0], kind, group.counts[kind], 0)
        elif count:
            split(c, move, group, kind, own, count)


cdef Word move_groups(Context* c, Context* before, const Group* groups, int count) noexcept nogil:
    cdef uint16_t branches[MAX_ZONES]
    cdef bint hurt = any_hurt(c)
    cdef bint is_watched = c.sink != NULL or c.mission.early_triggers or is_in(c.mission.judged, ZOMBIE_MOVE)
    cdef bint may_shift = not (is_watched or hurt)
    cdef ZombieTargets targets
    cdef March move
    cdef int i, ways, kind
    move.before = before
    move.steers_used = move.short_of = move.leaving = 0
    find_targets(c, &targets)
    for i in range(count):
        ways = find_branches(before, &targets, groups[i].zone, branches)
        if ways != 1 or not may_shift or c.mission.zones[branches[0]].is_zombie_exit:
            move_by_type(c, &move, &groups[i], branches, ways)
        elif c.width == 4:
            shift(c, 4, &groups[i], branches[0])
        else:
            shift(c, c.width, &groups[i], branches[0])
    if hurt:
        sort_hurt(c)
    if move.steers_used or before != c:
        memset(steers(c), 0, c.mission.steer_slots * sizeof(uint16_t))
    # The moves are all at once, so those who left the board were not there to be added to a split.
    while move.leaving:
        kind = pop_lowest(&move.leaving)
        supply(c)[kind] += move.gone[kind]
        c.position.zombies_gone = min(c.position.zombies_gone + move.gone[kind], <int>MAX_COUNT)
    return move.short_of


cdef Word move_under_restrictions(Context* c, const Group* groups, int count) noexcept nogil:
    """The moves are all at once, so a restriction that counts zombies must not see some that have already moved."""
    cdef uint8_t hordes[MAX_ZONES * MAX_ZOMBIE_TYPES]
    cdef Word zones[ZONE_WORDS]
    cdef Context before = c[0]
    before.hordes = <uint8_t*>memcpy(hordes, c.hordes, c.mission.zone_count * c.width)
    before.zombie_zones = <Word*>memcpy(zones, c.zombie_zones, c.words * sizeof(Word))
    return move_groups(c, &before, groups, count)


cdef Word march(Context* c, const Task* task) noexcept nogil:
    cdef Group groups[MAX_ZONES]
    cdef int count = collect(c, task, c.mission.all_types, groups)
    if count == 0:
        return 0
    if c.mission.judged & (bit(ZOMBIE_MOVE) | bit(ZOMBIE_ROUTE) | bit(ZOMBIE_DETOUR)):
        return move_under_restrictions(c, groups, count)
    return move_groups(c, c, groups, count)


cdef void shove(Context* c, int zone) noexcept nogil:
    cdef int origin = actor(c).zone
    cdef Word types = types_in(c, origin)
    cdef int kind, count
    tell(c.sink, Event.ZOMBIES_SHOVED, c.position.turn.actor, origin, zone)
    move_hurt(c, origin, zone, c.mission.hurt_slots)
    while types:
        kind = pop_lowest(&types)
        count = horde_in(c, origin)[kind]
        lift_zombies(c, origin, kind, count)
        put_zombies(c, zone, kind, count)
        tell(c.sink, Event.ZOMBIES_MOVED, origin, zone, kind, count, 0)
        set_off_step(c, origin, zone, kind, count)
    if any_hurt(c):
        sort_hurt(c)
