"""Surveys the team and the zombies, and finds the landmarks."""

from libc.string cimport memset

from zcore.board.bot.agenda cimport Errand, final_zones, owes, will_do
from zcore.board.bot.arms cimport arms_of, completes_firebomb
from zcore.board.bot.means cimport draw_up
from zcore.board.bot.routes cimport find_barriers, find_routes, is_sealed, plain_steps, steps_to
from zcore.board.bot.tours cimport LONGEST_TOUR
from zcore.board.model.codes cimport MAX_XP, ConditionKind, Level, Status, SurvivorCount, Verb
from zcore.board.model.fields cimport Scope
from zcore.board.model.mission cimport DOOR_WORDS, Door, Link, is_room, passable
from zcore.board.model.parts cimport cars
from zcore.board.model.position cimport (
    danger, has_skill, is_in, playing, riders_of, subject_of, survivors_in, with_status,
)
from zcore.board.model.scopes cimport passes, scope_at
from zcore.board.model.script cimport Condition
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport is_locked
from zcore.board.rules.scenario.goals cimport Progress, progress_of
from zcore.board.rules.survivors.inventory cimport HAS_TOOL
from zcore.board.rules.zombies.counts cimport horde_in, types_in
from zcore.util.bits cimport Cursor, add, advance, bit, clear, count_bits, each, has, lowest, pop_lowest, several
from zcore.util.wide cimport any_in, merged, overlap

cdef enum:
    RIVAL_STEPS = 4  # what each friend who is nearer to an errand adds to it, so that the team shares them out
    HORIZON = 6  # steps, beyond which zombies do not matter to a move
    LONGEST_ROAD = 8


cdef inline void note(Scene* scene, Landmark landmark, int zone) noexcept nogil:
    """The nearest zone that is noted becomes the landmark."""
    cdef int steps = steps_to(&scene.routes, zone)
    cdef bint is_nearer = steps < scene.steps[<int>landmark]
    scene.landmarks[<int>landmark] = zone if is_nearer else scene.landmarks[<int>landmark]
    scene.steps[<int>landmark] = steps if is_nearer else scene.steps[<int>landmark]


cdef bint can_be_opened(Context* c, int index, Word team) noexcept nogil:
    cdef const Door* door = &c.mission.doors[index]
    cdef Scope scope
    cdef int side, who
    while team and not is_locked(c, index):
        who = pop_lowest(&team)
        for side in range(2):
            scope = scope_at(who, door.b if side else door.a)
            scope.there = (door.a if side else door.b) + 1
            if passes(c, door.condition, scope):
                return True
    return False


cdef inline void survey_team(Context* c, Scene* scene) noexcept nogil:
    cdef Access* access = &scene.access
    cdef Word left = c.position.on_board
    cdef Cursor doors = each(scene.tables.barred, c.mission.door_words)
    cdef int who
    access.c, access.tables, access.openers, access.has_freed = c, scene.tables, 0, False
    while left:
        who = pop_lowest(&left)
        scene.arms[who] = arms_of(c, scene.tables, &c.team[who])
        access.openers |= bit(who) * ((c.team[who].gear & HAS_TOOL != 0) | has_skill(&c.team[who], Skill.BREAK_IN))
    access.openers &= playing(c)
    clear(access.freed, DOOR_WORDS)
    while advance(&doors):
        if has(c.open_doors, doors.at) or can_be_opened(c, doors.at, access.openers or playing(c)):
            add(access.freed, doors.at)
            access.has_freed = True
    access.has_barriers = False
    if scene.tables.mines or c.mission.restricted & (bit(Verb.MOVE) | bit(Verb.DRIVE)):
        find_barriers(access, scene.who)


cdef inline void count_lives(Context* c, Scene* scene) noexcept nogil:
    cdef const Condition* final = scene.needs.final
    cdef int living = c.mission.team_size - count_bits(with_status(c, Status.DEAD) | c.mission.companions)
    cdef Word left = playing(c) if any_in(scene.needs.kept) else 0
    cdef Progress deaths
    cdef int i
    scene.spare_lives, scene.vital = living - 1, final.named if final else 0
    if final and final.survivors == SurvivorCount.NUMBER:
        scene.spare_lives = living - max(scene.needs.party, 1)
    elif final and final.survivors == SurvivorCount.ALL:
        scene.spare_lives = 0
    for i in range(c.mission.loss_count):
        if c.mission.losses[i].kind == ConditionKind.IF_DEATHS:
            deaths = progress_of(c, &c.mission.losses[i])
            scene.spare_lives = min(scene.spare_lives, deaths.needed - deaths.done - 1)
    while left:
        i = pop_lowest(&left)
        scene.vital |= bit(i) * overlap(scene.arms[i].cards, scene.needs.kept)


cdef inline Horde horde_of(Context* c, const Tables* tables, int zone) noexcept nogil:
    cdef Word types = types_in(c, zone)
    cdef Horde horde = 0
    cdef int kind
    while types:
        kind = pop_lowest(&types)
        horde += horde_in(c, zone)[kind] * (
            1 | (tables.fast >> kind & 1) << <int>FAST | (tables.tough >> kind & 1) << <int>TOUGH
            | (tables.bosses >> kind & 1) << <int>BOSSES
        )
    return horde


cdef inline void survey_zombies(Context* c, Scene* scene) noexcept nogil:
    cdef Cursor groups = each(c.zombie_zones, c.words)
    cdef Word prey = scene.needs.hunted or c.mission.all_types
    cdef const Link* link
    cdef Horde horde, loose
    cdef int zone, i
    if not overlap(scene.arms[scene.who].cards, merged(scene.tables.firebombs, scene.tables.boss_weapons)):
        prey = prey & ~scene.tables.bosses or prey
    memset(scene.here, 0, c.mission.zone_count * sizeof(Horde))
    memset(scene.near, 0, c.mission.zone_count * sizeof(Horde))
    memset(scene.loose, 0, c.mission.zone_count * sizeof(Horde))
    scene.everywhere = scene.shut_in = scene.group_count = 0
    while advance(&groups):
        zone = groups.at
        horde = scene.here[zone] = horde_of(c, scene.tables, zone)
        scene.everywhere += horde
        scene.shut_in += horde * is_sealed(&scene.routes, zone)
        loose = 0 if survivors_in(c, zone) else horde
        for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
            link = &c.mission.links[i]
            scene.near[link.zone] += horde * passable(c.open_doors, link.way)
            scene.loose[link.zone] += loose * passable(c.open_doors, link.way)
        scene.groups[scene.group_count] = zone
        scene.group_count += scene.routes.walks[zone] <= HORIZON or scene.routes.open[zone] <= HORIZON
        if types_in(c, zone) & prey:
            note(scene, PREY, zone)


cdef void find_intruder(Context* c, Scene* scene) noexcept nogil:
    """The zombies nearest to a guarded zone, or else that zone."""
    cdef Cursor guarded = each(scene.tables.guarded, c.words)
    cdef int nearest = FARTHEST
    cdef int found = -1
    cdef Cursor groups
    cdef int steps
    while advance(&guarded):
        found = guarded.at if found < 0 else found
        groups = each(c.zombie_zones, c.words)
        while advance(&groups):
            steps = scene.tables.walks[guarded.at * c.mission.stride + groups.at]
            steps -= count_in(scene.here[groups.at], FAST) > 0
            steps = 2 * steps + min(scene.routes.open[groups.at], 6) // 2  # Of two alike, the one nearer to `who`.
            if steps < nearest:
                nearest, found = steps, groups.at
    note(scene, INTRUDER, found)


cdef inline bint has_business_with(Context* c, const Scene* scene, int other) noexcept nogil:
    """Whether one has a card that the other needs, or a driver should fetch them."""
    cdef const Agenda* needs = &scene.needs
    if needs.by_car and scene.me.driving and not c.team[other].car:
        return True
    if owes(needs, scene.who, other) or owes(needs, other, scene.who):
        return True
    return completes_firebomb(c, scene.tables, scene.arms[scene.who].cards, scene.arms[other].cards)


cdef inline void find_friends(Context* c, Scene* scene) noexcept nogil:
    cdef Word left = playing(c) & ~bit(scene.who)
    cdef int who, zone
    while left:
        who = pop_lowest(&left)
        zone = c.team[who].zone
        if zone != scene.me.zone:
            note(scene, FRIEND, zone)
        if scene.here[zone]:
            note(scene, BESET_FRIEND, zone)
        if has_business_with(c, scene, who):
            note(scene, PARTNER, zone)


cdef inline void find_final(Context* c, Scene* scene) noexcept nogil:
    """Those who must stand together all make for the zone that is nearest to the team as a whole."""
    cdef const Condition* goal = scene.needs.final
    cdef bint escaping = goal.kind == ConditionKind.IF_ESCAPE
    cdef Cursor zones = each(final_zones(&scene.needs), c.words)
    cdef int best = -1
    cdef int least = 0
    cdef int steps
    cdef Word left
    while advance(&zones):
        if escaping:
            steps = steps_to(&scene.routes, zones.at)
            steps += FARTHEST * (not passes(c, c.mission.exit_conditions[zones.at], scope_at(scene.who, zones.at)))
        else:
            steps, left = goal.clear * count_in(scene.here[zones.at], EVERY) // 2, playing(c)
            while left:
                steps += plain_steps(&scene.access, zones.at, c.team[pop_lowest(&left)].zone)
        if best < 0 or steps < least:
            best, least = zones.at, steps
    if best >= 0:
        note(scene, FINAL, best)


cdef inline void find_places(Context* c, Scene* scene) noexcept nogil:
    cdef Cursor rooms = each(scene.tables.searchable, c.words)
    cdef int least_open = FARTHEST << 16
    cdef int least_shut = FARTHEST << 16
    cdef int i
    while advance(&rooms):  # The distance and the zone share a number, so that no branch is needed.
        least_open = min(least_open, scene.routes.open[rooms.at] << 16 | rooms.at)
        i = scene.routes.walks[rooms.at] if is_sealed(&scene.routes, rooms.at) else FARTHEST
        least_shut = min(least_shut, i << 16 | rooms.at)
    if least_open < FARTHEST << 16:
        note(scene, OPEN_ROOM, least_open & 0xFFFF)
    if least_shut < FARTHEST << 16:
        note(scene, SHUT_ROOM, least_shut & 0xFFFF)
    for i in range(scene.extras.count):
        if is_in(scene.extras.errands[i].able, scene.who):
            note(scene, EXTRA, scene.extras.errands[i].zone)
    for i in range(c.mission.car_count):
        if will_do(&scene.needs, i) and not is_in(c.position.escaped_cars, i):
            if count_bits(riders_of(c, i) & ~bit(scene.who)) < c.mission.cars[i].seats:
                note(scene, VEHICLE, cars(c)[i].zone)


cdef int share_buildings(Context* c, Scene* scene, int buildings) noexcept nogil:
    """Splits them between two openers, so that both are done soonest. Returns the next room for `who`, or -1."""
    cdef const Tables* tables = scene.tables
    cdef Word openers = scene.access.openers
    cdef int one = lowest(openers)
    cdef int other = lowest(openers & ~bit(one)) if several(openers) else one
    if is_in(openers & ~bit(one), scene.who):
        other = scene.who
    cdef int rows[2]
    rows[0], rows[1] = c.team[one].zone << tables.building_count, c.team[other].zone << tables.building_count
    cdef int lead = 3 * (is_in(scene.to_play, one) - is_in(scene.to_play, other))
    cdef int share = buildings
    cdef int best = share
    cdef int soonest = 16 * LONGEST_TOUR
    cdef int own = -1
    cdef int a, b, i
    while other != one:
        a, b = tables.tour_times[rows[0] | share] - lead, tables.tour_times[rows[1] | buildings & ~share]
        best = share if 7 * max(a, b) + min(a, b) < soonest else best
        soonest = min(soonest, 7 * max(a, b) + min(a, b))
        if share == 0:
            break
        share = share - 1 & buildings
    for i in range(1 + (other != one)):
        share = buildings & ~best if i else best
        scene.tour_time = max(scene.tour_time, tables.tour_times[rows[i] | share])
        if share and tables.tour_times[rows[i] | share] < LONGEST_TOUR:
            note(scene, DOOR, tables.tour_starts[rows[i] | share])
            own = tables.tour_starts[rows[i] | share] if (other if i else one) == scene.who else own
    return own


cdef inline int share_errands(Context* c, Scene* scene) noexcept nogil:
    """Returns the zone of the one that suits `who` best, or -1."""
    cdef int final = scene.landmarks[<int>FINAL] if is_known(scene, FINAL) else -1
    cdef const Errand* errand
    cdef int best = -1
    cdef int least = 1000
    cdef int buildings = 0
    cdef int i, who, steps, nearest, own, cost, building
    cdef Word left
    scene.sealed = scene.tour_time = scene.sealed_buildings = 0
    scene.errand_steps = scene.needs.onward_steps
    for i in range(scene.needs.count):
        errand = &scene.needs.errands[i]
        left, nearest, cost = errand.able, FARTHEST, steps_to(&scene.routes, errand.zone)
        own = plain_steps(&scene.access, errand.zone, scene.me.zone) * MAX_SURVIVORS + scene.who
        while left:
            who = pop_lowest(&left)
            steps = plain_steps(&scene.access, errand.zone, c.team[who].zone)
            nearest, scene.nearest_errands[who] = min(nearest, steps), min(scene.nearest_errands[who], steps)
            cost += RIVAL_STEPS * (steps * MAX_SURVIVORS + who < own)
        scene.errand_steps += nearest + 1
        if is_sealed(&scene.routes, errand.zone):
            scene.sealed += 1
            scene.sealed_buildings |= bit(c.mission.zones[errand.zone].building & 63)
            building = scene.tables.building_of[errand.zone]
            if building >= 0 and scene.access.openers and building != scene.tables.building_of[scene.me.zone]:
                buildings |= 1 << building
                continue
        elif is_in(errand.able, scene.who):
            note(scene, ERRAND, errand.zone)
        # What lies far from the final goal is best done first.
        cost -= plain_steps(&scene.access, errand.zone, final) // 3 if final >= 0 else 0
        if cost < least and is_in(errand.able, scene.who):
            best, least = errand.zone, cost
    own = share_buildings(c, scene, buildings) if buildings else -1
    if own >= 0:
        scene.landmarks[<int>DOOR], scene.steps[<int>DOOR] = own, min(steps_to(&scene.routes, own), <int>FARTHEST)
        return own
    return scene.landmarks[<int>DOOR] if is_known(scene, DOOR) and least > scene.steps[<int>DOOR] - 4 else best


cdef inline int fallback_goal(const Scene* scene) noexcept nogil:
    """The landmark to make for without an errand."""
    cdef const Agenda* needs = &scene.needs
    if needs.shortfall:
        return OPEN_ROOM if is_known(scene, OPEN_ROOM) else SHUT_ROOM
    if needs.by_car or needs.hunted or any_in(merged(needs.owed, needs.wanted.items)):
        if is_known(scene, PARTNER):
            return PARTNER
    if needs.hunted and is_known(scene, PREY):
        return PREY
    if needs.by_car and not (scene.me.car and will_do(needs, scene.me.car - 1)):
        return VEHICLE
    return FINAL if is_known(scene, FINAL) else INTRUDER


cdef inline int road_ahead(const Scene* scene) noexcept nogil:
    cdef Context* c = scene.c
    cdef int zone = scene.me.zone
    cdef const Link* link
    cdef int steps, i
    for steps in range(LONGEST_ROAD):
        for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
            link = &c.mission.links[i]
            if steps_to(&scene.to_goal, link.zone) < steps_to(&scene.to_goal, zone):
                if passable(c.open_doors, link.way) and not is_room(c.mission, link.zone):
                    zone = link.zone
                    break
        else:
            return steps
    return LONGEST_ROAD


cdef void set_scene(Context* c, const Tables* tables, bint by_car, Scene* scene) noexcept nogil:
    cdef int i, goal
    scene.c, scene.tables, scene.danger = c, tables, danger(c)
    scene.danger_xp = c.mission.switches.danger_xp[scene.danger] if scene.danger < Level.RED else MAX_XP
    scene.to_play, scene.who = playing(c) & ~c.position.activated, subject_of(c)
    if scene.who < 0 or not is_in(c.position.on_board, scene.who):
        scene.who = lowest(scene.to_play or playing(c))
    scene.me = &c.team[scene.who]
    for i in range(<int>LANDMARKS):
        scene.landmarks[i], scene.steps[i] = 0, FARTHEST
    for i in range(MAX_SURVIVORS):
        scene.nearest_errands[i] = FARTHEST
    survey_team(c, scene)
    find_routes(&scene.access, scene.me.zone, is_in(scene.access.openers, scene.who), &scene.routes)
    draw_up(&scene.access, &scene.routes, &scene.needs, &scene.extras, &scene.feared)
    count_lives(c, scene)
    survey_zombies(c, scene)
    find_places(c, scene)
    by_car &= is_known(scene, VEHICLE)
    scene.needs.by_car |= by_car
    find_friends(c, scene)
    if tables.has_guarded:
        find_intruder(c, scene)
    if scene.needs.final:
        find_final(c, scene)
    goal = share_errands(c, scene)
    if by_car and not scene.me.car:
        goal = scene.landmarks[<int>VEHICLE]
    elif goal < 0:
        i = fallback_goal(scene)
        goal = scene.landmarks[i] if is_known(scene, <Landmark>i) else -1
    if goal >= 0:
        note(scene, GOAL, goal)
        find_routes(&scene.access, goal, is_in(scene.access.openers, scene.who), &scene.to_goal)
    scene.road = road_ahead(scene) if is_known(scene, GOAL) and scene.steps[<int>VEHICLE] <= 1 else 0
