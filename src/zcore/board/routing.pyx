"""Where zombies go: noise, targets, and the first steps of all shortest routes.

Distances are tabled with every door closed and with every door open. Those of the moment start from the closed ones,
and are then shortened through each open door, a whole row at a time.
"""

from libc.string cimport memcpy

from zcore.bits cimport Walk, Word, add, advance, each, has, pop_lowest, remove
from zcore.board.codes cimport Skill
from zcore.board.position cimport NOISY, Survivor, knows, noise_tokens, zone_set
from zcore.board.sight cimport range_to
from zcore.board.tables cimport FAR, NO_DOOR_THERE, UNSEEN, USUAL_LINKS, Door, Link, passable

cdef enum:
    DEAFENING = 1000  # above any count of tokens and survivors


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
    Table* t, const int16_t* table, const int16_t* distances, const Word* passed, int toll, int16_t* scratch
) noexcept nogil:
    cdef int stride = t.tables.stride
    cdef const Door* door
    cdef bint shortened = True
    cdef int near, far
    cdef Walk doors
    while shortened:
        shortened = False
        doors = each(passed, t.tables.door_words)
        while advance(&doors):
            door = &t.tables.doors[doors.at]
            near = door.a if distances[door.a] < distances[door.b] else door.b
            far = door.a + door.b - near
            if distances[near] + toll < distances[far]:
                if distances != scratch:
                    distances = <int16_t*>memcpy(scratch, distances, stride * sizeof(int16_t))
                shorten(scratch, table + far * stride, distances[near] + toll, stride)
                shortened = True
    return distances


cdef const int16_t* distances_to(Table* t, int target, int16_t* scratch) noexcept nogil:
    cdef const int16_t* table = t.tables.shut_distances
    return through_doors(t, table, table + target * t.tables.stride, t.open_doors, 1, scratch)


cdef inline const int16_t* cached_distances(Table* t, Lure* lure, int target) noexcept nogil:
    cdef int slot = target & (CACHED_ROWS - 1)
    if lure.row_targets[slot] != target:
        lure.row_targets[slot] = target
        lure.rows[slot] = distances_to(t, target, lure.scratch[slot])
    return lure.rows[slot]


cdef inline int noise_without_survivors(Table* t, int zone) noexcept nogil:
    if t.position.loud_by and t.position.loud_zone == zone:
        return DEAFENING
    return noise_tokens(t)[zone] + t.tables.zones[zone].din


cdef inline void find_prey(Table* t, Lure* lure) noexcept nogil:
    cdef Word left = t.position.on_board
    cdef const Survivor* survivor
    cdef int count = 0
    cdef int i, noise
    while left:
        survivor = &t.team[pop_lowest(&left)]
        i = 0
        while i < count and lure.prey[i] != survivor.zone:
            i += 1
        noise = lure.prey_noise[i] if i < count else noise_without_survivors(t, survivor.zone)
        noise += not knows(survivor, Skill.NINJA)
        count += i == count
        while i > 0 and lure.prey_noise[i - 1] < noise:
            lure.prey[i], lure.prey_noise[i] = lure.prey[i - 1], lure.prey_noise[i - 1]
            i -= 1
        lure.prey[i], lure.prey_noise[i] = survivor.zone, noise
    lure.prey_count = count


cdef inline int consider(Lure* lure, int zone, int noise, int loudest) noexcept nogil:
    if noise > loudest:
        lure.loudest_count = 0
    if noise >= loudest:
        lure.loudest[lure.loudest_count] = zone
        lure.loudest_count += 1
    return max(noise, loudest)


cdef void listen(Table* t, Lure* lure) noexcept nogil:
    cdef Word elsewhere[ZONE_WORDS]
    cdef const Word* noisy = zone_set(t, NOISY)
    cdef int loudest = 1
    cdef int i, w
    cdef Walk zones
    for i in range(CACHED_ROWS):
        lure.row_targets[i] = -1
    for i in range(t.words):
        elsewhere[i] = noisy[i] | t.tables.dins[i]
        lure.watching[i] = 0
    if t.position.loud_by:
        add(elsewhere, t.position.loud_zone)

    find_prey(t, lure)
    lure.loudest_count = 0
    for i in range(lure.prey_count):
        loudest = consider(lure, lure.prey[i], lure.prey_noise[i], loudest)
        remove(elsewhere, lure.prey[i])
        for w in range(t.words):
            lure.watching[w] |= t.tables.seen_from[lure.prey[i] * t.words + w]
    zones = each(elsewhere, t.words)
    while advance(&zones):
        loudest = consider(lure, zones.at, noise_without_survivors(t, zones.at), loudest)


# The targets of one group, as they are found.
cdef struct Chase:
    int here
    bint found
    bint arrived  # its own zone is a target
    const Link* links
    int link_count
    Word leads  # the set of the usual links that begin a shortest route to a target
    bint* more_leads  # the same for any further links


cdef inline void head_for(Chase* chase, const int16_t* distances) noexcept nogil:
    """Takes the zone that these distances lead to as a target, if it can be reached."""
    cdef int closer = distances[chase.here] - 1
    cdef int i
    if closer + 1 >= FAR:
        return
    for i in range(USUAL_LINKS):
        chase.leads |= <Word>(distances[chase.links[i].zone] == closer) << i
    for i in range(USUAL_LINKS, chase.link_count):
        chase.more_leads[i] = distances[chase.links[i].zone] == closer or chase.found and chase.more_leads[i]
    chase.found = True
    chase.arrived |= closer < 0


cdef inline void hunt(Table* t, Lure* lure, Chase* chase, bint by_sight) noexcept nogil:
    """Targets the noisiest of the zones with a survivor that are in sight, or else in reach."""
    cdef int i
    for i in range(lure.prey_count):
        if chase.found and lure.prey_noise[i] < lure.prey_noise[i - 1]:
            return
        if not by_sight or range_to(t, chase.here, lure.prey[i]) != UNSEEN:
            head_for(chase, cached_distances(t, lure, lure.prey[i]))


cdef int find_branches(Table* t, Lure* lure, int here, uint16_t* branches) noexcept nogil:
    cdef bint more_leads[MAX_ZONES]
    cdef int first = t.tables.zones[here].links
    cdef int link_count = t.tables.zones[here + 1].links - first
    cdef Chase chase = Chase(here, False, False, t.tables.links + first, link_count, 0, &more_leads[0])
    cdef int count = 0
    cdef int i
    if has(lure.watching, here):
        hunt(t, lure, &chase, True)
    if not chase.found:
        if lure.loudest_count == 0:
            return 0
        for i in range(lure.loudest_count):
            head_for(&chase, cached_distances(t, lure, lure.loudest[i]))
    if not chase.found:
        hunt(t, lure, &chase, False)
    if not chase.found:
        for i in range(lure.loudest_count):
            head_for(&chase, t.tables.open_distances + lure.loudest[i] * t.tables.stride)
    if chase.arrived or not chase.found:
        return 0

    while chase.leads:
        i = pop_lowest(&chase.leads)
        branches[count] = chase.links[i].zone
        count += passable(t.open_doors, chase.links[i].way)
    for i in range(USUAL_LINKS, link_count):
        branches[count] = chase.links[i].zone
        count += more_leads[i] and passable(t.open_doors, chase.links[i].way)
    return count


cdef void flood(const Tables* tables, int target, bint doors_open, int16_t* distances) noexcept nogil:
    cdef uint16_t queue[MAX_ZONES]
    cdef const Link* link
    cdef int visited = 0
    cdef int queued = 1
    cdef int zone, i
    for zone in range(tables.stride):
        distances[zone] = FAR
    distances[target] = 0
    queue[0] = target
    while visited < queued:
        zone = queue[visited]
        visited += 1
        for i in range(tables.zones[zone].links, tables.zones[zone + 1].links):
            link = &tables.links[i]
            if distances[link.zone] == FAR and (doors_open or link.way == NO_DOOR_THERE):
                distances[link.zone] = distances[zone] + 1
                queue[queued] = link.zone
                queued += 1


cdef int prepare_routing(Setup owner, Tables* tables) except -1:
    cdef int target
    tables.stride = (tables.zone_count + 7) & ~7
    tables.shut_distances = <int16_t*>owner.reserve(tables.zone_count * tables.stride * sizeof(int16_t))
    tables.open_distances = <int16_t*>owner.reserve(tables.zone_count * tables.stride * sizeof(int16_t))
    for target in range(tables.zone_count):
        flood(tables, target, False, tables.shut_distances + target * tables.stride)
        flood(tables, target, True, tables.open_distances + target * tables.stride)
    return 0
