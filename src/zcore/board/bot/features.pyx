"""The networks' inputs for a situation. They name no zone, card or zombie, so they mean the same in any mission."""

from libc.math cimport sqrtf
from libc.string cimport memset

from zcore.board.bot.agenda cimport FINAL_GOAL, GUARD, POST
from zcore.board.bot.data cimport data_of
from zcore.board.bot.gear cimport (
    best_damage, boss_types, carries_any, fast_types, hits_afar, hits_here, is_dying, longest_range, weak_types,
    weapons_worth,
)
from zcore.board.bot.heuristic cimport road_ahead
from zcore.board.bot.network cimport SITUATION_INPUTS, put, put_count, put_flag
from zcore.board.model.codes cimport CAR_IS_DRIVABLE, HANDS, USED_SEARCH, ConditionKind, FriendlyFire, Zombie
from zcore.board.model.mission cimport Link, is_room, passable
from zcore.board.model.parts cimport cars, noise_tokens, supply, unexplored_rooms
from zcore.board.model.position cimport car_is, has_skill, is_in, on_board, riders_of, subject_of, survivors_in
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport spawn_zone, spawns_in
from zcore.board.rules.map.sight cimport range_to
from zcore.board.rules.survivors.inventory cimport count_cards, reserve_slots
from zcore.board.rules.zombies.counts cimport any_on_board, count_of, count_zombies, has_zombies, types_in
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.protocol cimport require
from zcore.util.bits cimport Cursor, advance, bit, count_bits, each, has, pop_lowest


cdef inline void note_place(Scene* scene, int zone, Landmark landmark) noexcept nogil:
    cdef int steps = scene.survey.walks[zone]
    cdef bint nearer = steps < scene.distances[<int>landmark]
    scene.nearest[<int>landmark] = zone if nearer else scene.nearest[<int>landmark]
    scene.distances[<int>landmark] = min(steps, scene.distances[<int>landmark])


cdef inline void note_places(Context* c, Scene* scene, const Word* zones, Landmark landmark) noexcept nogil:
    cdef Cursor cursor = each(zones, c.words)
    while advance(&cursor):
        note_place(scene, cursor.at, landmark)


cdef inline void find_friends(Context* c, Scene* scene) noexcept nogil:
    cdef Word left = c.position.on_board & ~bit(scene.who)
    cdef int who, zone
    while left:
        who = pop_lowest(&left)
        zone = c.team[who].zone
        if zone != scene.survey.me.zone:
            note_place(scene, zone, NEAREST_FRIEND_APART)
        if is_in(scene.agenda.openers, who):
            note_place(scene, zone, NEAREST_OPENER)
        if has_zombies(c, zone):
            note_place(scene, zone, NEAREST_BESET_FRIEND)


cdef inline void find_zombies(Context* c, Scene* scene) noexcept nogil:
    cdef const Survey* s = scene.survey
    cdef Cursor zones = each(c.zombie_zones, c.words)
    cdef Word types
    cdef int zone, count, fast
    scene.group_count = 0
    while advance(&zones):
        zone, types = zones.at, types_in(c, zones.at)
        note_place(scene, zone, NEAREST_ZOMBIE)
        if types & scene.bosses:
            note_place(scene, zone, NEAREST_BOSS)
        if scene.group_count < MAX_GROUPS and (
            s.walks[zone] <= 4 or s.route != NULL and s.walks[zone] + s.route[zone] <= s.route[s.me.zone] + 2
        ):
            count, fast = min(count_zombies(c, zone), 64), min(count_of(c, zone, fast_types(c)), 8)
            scene.groups[scene.group_count] = Group(zone, count, fast, types & scene.tough != 0)
            scene.group_count += 1


cdef inline void find_landmarks(Context* c, Scene* scene) noexcept nogil:
    cdef const Agenda* agenda = scene.agenda
    cdef Word left
    cdef bint guarding
    cdef int i
    for i in range(<int>LANDMARKS):
        scene.nearest[i], scene.distances[i] = 0, FARTHEST
    find_friends(c, scene)
    find_zombies(c, scene)
    for i in range(agenda.count):
        guarding = agenda.purposes[i] in (GUARD, POST)
        note_place(scene, agenda.zones[i], NEAREST_GUARD_POST if guarding else NEAREST_ERRAND)
    if scene.survey.errand.runner_up >= 0:
        note_place(scene, scene.survey.errand.runner_up, RUNNER_UP_ERRAND)
    if agenda.final_goal and agenda.final_goal.kind == ConditionKind.IF_ESCAPE:
        note_places(c, scene, data_of(c).exits, NEAREST_FINAL_ZONE)
    elif agenda.final_goal:
        note_places(c, scene, agenda.final_goal.zones, NEAREST_FINAL_ZONE)
    for i in range(c.mission.car_count):
        if car_is(c, i, CAR_IS_DRIVABLE) and not is_in(c.position.escaped_cars, i):
            note_place(scene, cars(c)[i].zone, NEAREST_CAR)
    left = active_spawns(c)
    while left:
        note_place(scene, spawn_zone(c, pop_lowest(&left)), NEAREST_SPAWN)
    left = c.position.places_left
    while left:
        note_place(scene, c.mission.objectives[pop_lowest(&left)].zone, NEAREST_OBJECTIVE)
    for i in range(c.words):
        left = data_of(c).searchable[i] & ~unexplored_rooms(c)[i]
        while left:
            note_place(scene, 64 * i + pop_lowest(&left), NEAREST_OPEN_ROOM)


cdef int16_t* describe_surroundings(
    Context* c, const Scene* scene, int zone, const int16_t* walks, int16_t* out
) noexcept nogil:
    cdef const int16_t* route = scene.survey.route
    cdef Word friends = c.position.on_board & ~bit(scene.who)
    cdef const Group* group
    cdef int two_away = 0, three_away = 0, fast = 0, tough = 0, in_the_way = 0, tough_in_the_way = 0, in_range = 0
    cdef int close_friends = 0, helpers = 0, apart = 0
    cdef int i, steps
    cdef bint ahead
    for i in range(scene.group_count):
        group = &scene.groups[i]
        steps = walks[group.zone]
        ahead = route != NULL and steps + route[group.zone] <= route[zone]
        two_away += group.count * (steps == 2)
        three_away += group.count * (steps == 3)
        fast += group.fast * (steps == 2)
        tough += group.tough * (steps == 2)
        in_the_way += group.count * ahead
        tough_in_the_way += group.tough * ahead
        if 0 < steps <= scene.reach and range_to(c, zone, group.zone) > 0:
            in_range += group.count
    while friends:
        i = pop_lowest(&friends)
        steps = walks[c.team[i].zone]
        close_friends += steps == 1
        helpers += (steps <= 2) & (not is_in(c.position.activated, i))
        apart += min(steps, 12)
    out = put(put(out, sqrtf(two_away) / 2), sqrtf(three_away) / 2)
    out = put_count(put_count(out, min(fast, 4), 2), tough, 1)
    out = put_count(put(out, sqrtf(in_the_way) / 2), tough_in_the_way, 1)
    out = put(out, sqrtf(in_range) / 2)
    return put_count(put_count(put_count(out, close_friends, 2), helpers, 2), apart, 16)


cdef int16_t* describe_place(Context* c, const Scene* scene, int who, int zone, int16_t* out) noexcept nogil:
    cdef Word friends = survivors_in(c, zone) & ~bit(who)
    cdef Word helpers = friends & ~c.position.activated
    cdef Word types = 0
    cdef const Link* link
    cdef int ways = 0, near = 0, fast_near = 0, tough_near = 0, friends_near = 0
    cdef float help = 0
    cdef bint is_open
    cdef int i
    for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
        link = &c.mission.links[i]
        is_open = passable(c.open_doors, link.way)
        ways += is_open
        if is_open & has_zombies(c, link.zone):
            types |= types_in(c, link.zone)
            near += count_zombies(c, link.zone)
            fast_near += count_of(c, link.zone, fast_types(c))
            tough_near += types_in(c, link.zone) & scene.tough != 0
            friends_near += survivors_in(c, link.zone) != 0
    memset(out, 0, 5 * sizeof(int16_t))
    if has_zombies(c, zone):
        while helpers:
            help += hits_here(c, &c.team[pop_lowest(&helpers)], False)
        types |= types_in(c, zone)
        put_flag(out, True)
        put(out + 1, sqrtf(count_zombies(c, zone)))
        put_count(out + 2, min(count_of(c, zone, scene.tough), 3), 1)
        put_count(out + 3, min(count_of(c, zone, fast_types(c)), 4), 2)
        put(out + 4, help)
    out = put(out + 5, sqrtf(near))
    out = put_count(out, min(fast_near, 4), 2)
    out = put_count(out, tough_near, 1)
    out = put_flag(out, types & scene.bosses != 0)
    out = put_count(out, friends_near, 1)
    out = put_count(out, count_bits(friends), 2)
    out = put_count(out, count_bits(friends & ~c.position.activated), 2)
    out = put_count(out, min(ways, 6), 4)
    out = put_flag(out, is_room(c.mission, zone))
    out = put_flag(out, has(data_of(c).searchable, zone))
    out = put_flag(out, has(data_of(c).manholes, zone))
    out = put_flag(out, spawns_in(c, zone) != 0)
    out = put_flag(out, c.position.places_left & c.mission.zones[zone].objectives != 0)
    out = put_count(out, min(noise_tokens(c)[zone], 8), 4)
    return put_flag(out, scene.survey != NULL and scene.survey.errand.zone == zone)


cdef int16_t* describe_survivor(
    Context* c, const Agenda* agenda, int who, const Survivor* survivor, int16_t* out
) noexcept nogil:
    out = put_flag(out, is_dying(c, &c.team[who]))
    out = put(out, hits_here(c, survivor, False))
    out = put(out, hits_afar(c, survivor))
    out = put_count(out, min(longest_range(c, survivor), 4), 2)
    out = put(out, weapons_worth(c, survivor))
    out = put_flag(out, best_damage(c, survivor) > 1)
    out = put_flag(out, carries_any(survivor, data_of(c).firebombs))
    out = put_count(out, HANDS + reserve_slots(survivor) - count_cards(survivor), 4)
    out = put_flag(out, is_in(agenda.openers, who))
    out = put_flag(out, carries_any(survivor, agenda.goal_items))
    out = put_count(out, xp_to_next_level(c, agenda, survivor.xp), 8)
    out = put_count(out, survivor.level, 2)
    out = put_flag(out, is_in(c.position.activated, who))
    out = put_flag(out, survivor.car != 0)
    out = put_flag(out, survivor.driving)
    return put_flag(out, has_skill(survivor, Skill.SLIPPERY))


cdef inline int16_t* describe_team(Context* c, const Agenda* agenda, int16_t* out) noexcept nogil:
    cdef Word left = c.position.on_board
    cdef const Survivor* survivor
    cdef int dying = 0, beset = 0, most_xp = 0
    while left:
        survivor = &c.team[pop_lowest(&left)]
        dying += is_dying(c, survivor)
        beset += has_zombies(c, survivor.zone)
        most_xp = max(most_xp, survivor.xp)
    out = put_count(out, count_bits(c.position.on_board), 4)
    out = put_count(out, count_bits(c.position.on_board & ~c.position.activated), 4)
    out = put_count(out, count_bits(agenda.openers), 2)
    out = put_count(put_count(out, dying, 2), beset, 2)
    out = put_count(out, xp_to_next_level(c, agenda, most_xp), 8)
    out = put_flag(out, c.mission.switches.pairs_need_dual)
    return put_flag(out, c.mission.switches.friendly_fire == FriendlyFire.FIRE_MISSES)


cdef inline int16_t* describe_threat(Context* c, int danger, int16_t* out) noexcept nogil:
    cdef int zombies = 0
    cdef int i
    for i in range(c.mission.type_count):
        zombies += c.mission.box[i] - supply(c)[i]
    out = put_count(out, danger, 2)
    out = put(out, sqrtf(zombies) / 4)
    out = put_count(out, max(12 - supply(c)[<int>Zombie.WALKER], 0), 8)
    out = put_flag(out, any_on_board(c, boss_types(c)))
    out = put_count(out, count_bits(active_spawns(c)), 4)
    out = put(out, data_of(c).spawned[danger] / 2)
    return put(out, data_of(c).activations[danger] * 4)


cdef inline int16_t* describe_goals(Context* c, const Agenda* agenda, int16_t* out) noexcept nogil:
    out = put_count(out, min(c.position.head.round, 40U), 16)
    out = put_count(out, min(agenda.count, 8), 4)
    out = put_count(out, min(agenda.sealed, 8), 4)
    out = put_count(out, min(agenda.shortfall, 8), 4)
    out = put_flag(out, agenda.ready)
    out = put_flag(out, agenda.hunted != 0)
    out = put_flag(out, agenda.hunted != 0 and agenda.hunted & ~boss_types(c) == 0)
    out = put_flag(out, agenda.wants_xp)
    out = put_flag(out, agenda.final_goal != NULL)
    out = put_flag(out, agenda.by_car)
    out = put_flag(out, agenda.cargo_goal != NULL)
    out = put_count(out, min(agenda.spare_lives, 4), 2)
    out = put_flag(out, agenda.spare_lives <= 0)
    out = put_count(out, 12 - min(agenda.rounds_left, 12), 8)
    return put_flag(out, agenda.must_last)


cdef int16_t* describe_overview(Context* c, const Agenda* agenda, int16_t* out) noexcept nogil:
    return describe_goals(c, agenda, describe_threat(c, agenda.danger, describe_team(c, agenda, out)))


cdef inline int16_t* describe_turn(Context* c, const Survey* s, int16_t* out) noexcept nogil:
    cdef const uint8_t* left = c.position.turn.left
    out = put_count(out, min(s.left, 6), 2)
    out = put_flag(out, s.left == 1)
    out = put_count(out, left[<int>Skill.FREE_MOVE], 1)
    out = put_count(out, left[<int>Skill.FREE_MELEE] + left[<int>Skill.FREE_RANGED] + left[<int>Skill.FREE_COMBAT], 1)
    out = put_flag(out, c.position.turn.used & USED_SEARCH)
    out = put(out, sqrtf(max(s.risk_now, 0)) / 4)
    out = put(out, sqrtf(min(s.route[s.me.zone], <int>FARTHEST)) / 2 if s.route else 0)
    out = put_count(out, road_ahead(c, s) if s.agenda.has_cars else 0, 4)
    out = put_count(out, count_bits(riders_of(c, s.me.car - 1)) if s.me.car else 0, 2)
    put_flag(out + <int>s.errand.purpose, True)
    return out + <int>FINAL_GOAL + 1


cdef void describe_situation(Context* c, Scene* scene, int16_t* inputs) noexcept nogil:
    cdef const Survey* s = scene.survey
    cdef int16_t* out
    cdef int i
    memset(inputs, 0, SITUATION_INPUTS * sizeof(int16_t))
    scene.tough, scene.bosses = ~s.killable | s.sprayers if s else ~weak_types(c), boss_types(c)
    out = describe_overview(c, scene.agenda, inputs)
    scene.who = subject_of(c)
    if scene.who < 0 or not on_board(c, scene.who):
        scene.who = -1
        return
    out = describe_survivor(c, scene.agenda, scene.who, &c.team[scene.who], out)
    out = describe_place(c, scene, scene.who, c.team[scene.who].zone, out)
    if s == NULL:
        return
    scene.reach = longest_range(c, s.me)
    find_landmarks(c, scene)
    out = describe_surroundings(c, scene, s.me.zone, s.walks, describe_turn(c, s, out))
    for i in range(<int>LANDMARKS):
        out = put_count(out, 64 // (2 + scene.distances[i]) if scene.distances[i] < FARTHEST else 0, 16)
    require(out == inputs + SITUATION_INPUTS, "the situation has the wrong number of inputs")
