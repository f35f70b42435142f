"""Where zombies go: noise, targets, and the first steps of all shortest routes.

Distances are tabled with every door closed and with every door open. Those of the moment start from the closed ones,
and are then shortened through each open door, a whole row at a time.
"""

from libc.string cimport memcpy

from zcore.board.model.codes cimport MAX_DOORS, ZOMBIE_DETOUR, ZOMBIE_ROUTE
from zcore.board.model.fields cimport Survivor
from zcore.board.model.mission cimport FAR, UNSEEN, USUAL_LINKS, Door, Link, passable
from zcore.board.model.parts cimport cars, noise_changes, noise_tokens, noisy_zones
from zcore.board.model.position cimport has_skill, is_in, survivors_in
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport lasting_noise
from zcore.board.rules.map.sight cimport range_to
from zcore.board.rules.scenario.restrictions cimport is_ruled_out
from zcore.protocol cimport require
from zcore.util.bits cimport Cursor, add, advance, clear, each, has, pop_lowest, remove

cdef enum:
    LOUD_NOISE = 10000  # above any count of tokens and survivors


cdef inline void shorten(int16_t* distances, const int16_t* onward, int16_t so_far, int length) noexcept nogil:
    # Eight at a time, through copies, which every compiler turns into a few vector instructions.
    cdef int16_t old[8]
    cdef int16_t new[8]
    cdef int block, i
    for block in range(length >> 3):
        memcpy(old, distances + 8 * block, sizeof(old))
        memcpy(new, onward + 8 * block, sizeof(new))
        for i in range(8):
            new[i] = min(<int16_t>(new[i] + so_far), old[i])
        memcpy(distances + 8 * block, new, sizeof(new))


cdef const int16_t* through_doors(
    Context* c, const int16_t* table, const int16_t* distances, const Word* passed, int door_steps, int16_t* scratch
) noexcept nogil:
    cdef int stride = c.mission.stride
    cdef const Door* door
    cdef bint shortened = True
    cdef int near, far
    cdef Cursor doors
    while shortened:
        shortened = False
        doors = each(passed, c.mission.door_words)
        while advance(&doors):
            door = &c.mission.doors[doors.at]
            near = door.a if distances[door.a] < distances[door.b] else door.b
            far = door.a + door.b - near
            if distances[near] + door_steps < distances[far]:
                if distances != scratch:
                    distances = <int16_t*>memcpy(scratch, distances, stride * sizeof(int16_t))
                shorten(scratch, table + far * stride, distances[near] + door_steps, stride)
                shortened = True
    return distances


cdef const int16_t* distances_to(Context* c, int target, int16_t* scratch) noexcept nogil:
    cdef const int16_t* table = c.mission.shut_distances
    return through_doors(c, table, table + target * c.mission.stride, c.open_doors, 1, scratch)


cdef inline const int16_t* cached_distances(Context* c, ZombieTargets* targets, int target) noexcept nogil:
    cdef int slot = target & (CACHED_ROWS - 1)
    if targets.row_targets[slot] != target:
        targets.row_targets[slot] = target
        if is_in(c.mission.judged, ZOMBIE_ROUTE):
            flood(c.mission, target, c.open_doors, targets.barred, targets.scratch[slot])
            targets.rows[slot] = targets.scratch[slot]
        else:
            targets.rows[slot] = distances_to(c, target, targets.scratch[slot])
    return targets.rows[slot]


cdef const int16_t* distances_through_doors(Context* c, ZombieTargets* targets, int target) noexcept nogil:
    if not is_in(c.mission.judged, ZOMBIE_ROUTE):
        return c.mission.open_distances + target * c.mission.stride
    targets.row_targets[0] = -1
    flood(c.mission, target, NULL, targets.barred, targets.scratch[0])
    return targets.scratch[0]


cdef void find_barred(Context* c, Word* barred) noexcept nogil:
    cdef int zone, i
    require(c.mission.zones[c.mission.zone_count].links <= 64 * LINK_WORDS, "the map has too many links")
    clear(barred, LINK_WORDS)
    for zone in range(c.mission.zone_count):
        for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
            if is_ruled_out(c, ZOMBIE_ROUTE, -1, c.mission.links[i].zone, zone, -1):
                add(barred, i)


cdef inline int noise_without_survivors(Context* c, int zone) noexcept nogil:
    if c.position.loud_by and c.position.loud_zone == zone:
        return LOUD_NOISE
    return noise_tokens(c)[zone] + lasting_noise(c, zone)


cdef inline void find_occupied(Context* c, ZombieTargets* targets) noexcept nogil:
    cdef Word left = c.position.on_board
    cdef const Survivor* survivor
    cdef int count = 0
    cdef int i, noise
    while left:
        survivor = &c.team[pop_lowest(&left)]
        i = 0
        while i < count and targets.occupied[i] != survivor.zone:
            i += 1
        noise = targets.occupied_noise[i] if i < count else noise_without_survivors(c, survivor.zone)
        noise += not has_skill(survivor, Skill.NINJA)
        count += i == count
        while i > 0 and targets.occupied_noise[i - 1] < noise:
            targets.occupied[i], targets.occupied_noise[i] = targets.occupied[i - 1], targets.occupied_noise[i - 1]
            i -= 1
        targets.occupied[i], targets.occupied_noise[i] = survivor.zone, noise
    targets.occupied_count = count


cdef inline int consider(ZombieTargets* targets, int zone, int noise, int loudest) noexcept nogil:
    if noise > loudest:
        targets.loudest_count = 0
    if noise >= loudest:
        targets.loudest[targets.loudest_count] = zone
        targets.loudest_count += 1
    return max(noise, loudest)


cdef void find_targets(Context* c, ZombieTargets* targets) noexcept nogil:
    cdef Word elsewhere[ZONE_WORDS]
    cdef const Word* noisy = noisy_zones(c)
    cdef int loudest = 1
    cdef int i, w
    cdef Cursor zones
    for i in range(CACHED_ROWS):
        targets.row_targets[i] = -1
    for i in range(c.words):
        elsewhere[i] = noisy[i] | c.mission.permanent_noise_zones[i]
        targets.watching[i] = 0
    if c.position.loud_by:
        add(elsewhere, c.position.loud_zone)
    for i in range(c.position.noise_change_count):
        add(elsewhere, noise_changes(c)[i].zone)
    for i in range(c.mission.car_count if c.position.noisy_cars else 0):
        add(elsewhere, cars(c)[i].zone)

    if is_in(c.mission.judged, ZOMBIE_ROUTE):
        find_barred(c, targets.barred)
    find_occupied(c, targets)
    targets.loudest_count = 0
    for i in range(targets.occupied_count):
        loudest = consider(targets, targets.occupied[i], targets.occupied_noise[i], loudest)
        remove(elsewhere, targets.occupied[i])
        for w in range(c.words):
            targets.watching[w] |= c.mission.seen_from[targets.occupied[i] * c.words + w]
    zones = each(elsewhere, c.words)
    while advance(&zones):
        loudest = consider(targets, zones.at, noise_without_survivors(c, zones.at), loudest)


# The targets of one group, as they are found.
cdef struct Chase:
    int here
    bint found
    bint arrived  # its own zone is a target
    const Link* links
    int link_count
    Word leads  # the set of the usual links that begin a shortest route to a target
    bint* more_leads  # the same for any further links
    bint ignores_doors


cdef inline void head_for(Chase* chase, const int16_t* distances) noexcept nogil:
    """Takes the zone that these distances lead to as a target, if it can be reached."""
    cdef int closer = distances[chase.here] - 1
    cdef int i
    if closer + 1 >= FAR:
        return
    chase.leads |= (  # the USUAL_LINKS, written out because compilers leave a loop
        (distances[chase.links[0].zone] == closer) + 2 * (distances[chase.links[1].zone] == closer)
        + 4 * (distances[chase.links[2].zone] == closer) + 8 * (distances[chase.links[3].zone] == closer)
    )
    for i in range(USUAL_LINKS, chase.link_count):
        chase.more_leads[i] = distances[chase.links[i].zone] == closer or chase.found and chase.more_leads[i]
    chase.found = True
    chase.arrived |= closer < 0


cdef inline void chase_to(Context* c, ZombieTargets* targets, Chase* chase, int target) noexcept nogil:
    if chase.ignores_doors:
        head_for(chase, distances_through_doors(c, targets, target))
    else:
        head_for(chase, cached_distances(c, targets, target))


cdef inline void hunt(Context* c, ZombieTargets* targets, Chase* chase, bint by_sight) noexcept nogil:
    """Targets the noisiest of the zones with a survivor that are in sight, or else in reach."""
    cdef int i
    for i in range(targets.occupied_count):
        if chase.found and targets.occupied_noise[i] < targets.occupied_noise[i - 1]:
            return
        if not by_sight or range_to(c, chase.here, targets.occupied[i]) != UNSEEN:
            chase_to(c, targets, chase, targets.occupied[i])


cdef int drop_barred(Context* c, int here, uint16_t* branches, int count) noexcept nogil:
    cdef int kept = 0
    cdef int i
    for i in range(count):
        branches[kept] = branches[i]
        kept += not is_ruled_out(c, ZOMBIE_ROUTE, -1, here, branches[i], -1)
    return kept


cdef inline int find_ways(
    Context* c, ZombieTargets* targets, int here, bint even_closed, uint16_t* branches
) noexcept nogil:
    cdef bint more_leads[MAX_ZONES]
    cdef int first = c.mission.zones[here].links
    cdef int link_count = c.mission.zones[here + 1].links - first
    cdef Chase chase = Chase(here, False, False, c.mission.links + first, link_count, 0, &more_leads[0], False)
    cdef int count = 0
    cdef int i
    chase.ignores_doors = is_ruled_out(c, ZOMBIE_DETOUR, -1, here, -1, -1)
    if has(targets.watching, here):
        hunt(c, targets, &chase, True)
    if not chase.found:
        if targets.loudest_count == 0:
            return 0
        for i in range(targets.loudest_count):
            chase_to(c, targets, &chase, targets.loudest[i])
    if not chase.found and c.mission.switches.blocked_zombies_stay:
        return 0
    if not chase.found:
        hunt(c, targets, &chase, False)
    if not chase.found:
        for i in range(targets.loudest_count):
            head_for(&chase, distances_through_doors(c, targets, targets.loudest[i]))
    if chase.arrived or not chase.found:
        return 0

    while chase.leads:
        i = pop_lowest(&chase.leads)
        branches[count] = chase.links[i].zone
        count += even_closed or passable(c.open_doors, chase.links[i].way)
    for i in range(USUAL_LINKS, link_count):
        branches[count] = chase.links[i].zone
        count += more_leads[i] and (even_closed or passable(c.open_doors, chase.links[i].way))
    return drop_barred(c, here, branches, count) if is_in(c.mission.judged, ZOMBIE_ROUTE) else count


cdef int find_branches(Context* c, ZombieTargets* targets, int here, uint16_t* branches) noexcept nogil:
    return find_ways(c, targets, here, False, branches)


cdef bint is_heading(Context* c, int here, int zone) noexcept nogil:
    cdef uint16_t branches[MAX_ZONES]
    cdef ZombieTargets targets
    cdef int i
    find_targets(c, &targets)
    for i in range(0 if survivors_in(c, here) else find_ways(c, &targets, here, True, branches)):
        if branches[i] == zone:
            return True
    return False


cdef void flood(
    const CompiledMission* mission, int target, const Word* open_doors, const Word* barred, int16_t* distances
) noexcept nogil:
    """With no `open_doors`, all are open. `barred` is a set of links, or NULL."""
    cdef uint16_t queue[MAX_ZONES]
    cdef const Link* link
    cdef int visited = 0
    cdef int queued = 1
    cdef int zone, i
    for zone in range(mission.stride):
        distances[zone] = FAR
    distances[target] = 0
    queue[0] = target
    while visited < queued:
        zone = queue[visited]
        visited += 1
        for i in range(mission.zones[zone].links, mission.zones[zone + 1].links):
            link = &mission.links[i]
            if barred and has(barred, i):
                continue
            if distances[link.zone] == FAR and (open_doors == NULL or passable(open_doors, link.way)):
                distances[link.zone] = distances[zone] + 1
                queue[queued] = link.zone
                queued += 1


cdef int prepare_routing(Setup owner, CompiledMission* mission) except -1:
    cdef Word all_closed[MAX_DOORS >> 6]
    cdef int target
    clear(all_closed, MAX_DOORS >> 6)
    mission.stride = (mission.zone_count + 7) & ~7
    mission.shut_distances = <int16_t*>owner.allocate(mission.zone_count * mission.stride * sizeof(int16_t))
    mission.open_distances = <int16_t*>owner.allocate(mission.zone_count * mission.stride * sizeof(int16_t))
    for target in range(mission.zone_count):
        flood(mission, target, all_closed, NULL, mission.shut_distances + target * mission.stride)
        flood(mission, target, NULL, NULL, mission.open_distances + target * mission.stride)
    return 0
