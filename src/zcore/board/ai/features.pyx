"""The policy network's inputs. They name no zone, card or type of zombie, so they mean the same in any mission."""

from libc.math cimport sqrtf
from libc.string cimport memcpy, memset

from zcore.bits cimport Cursor, Word, advance, bit, count_bits, each, pop_lowest
from zcore.board.ai.data cimport data_of
from zcore.board.ai.errands cimport FINAL_GOAL, GUARD, POST, walks_to
from zcore.board.ai.gear cimport best_damage, boss_types, fast_types, hits_here, is_dying, weak_types, weapons_worth
from zcore.board.ai.heuristic cimport road_ahead
from zcore.board.ai.network cimport ACTION_INPUTS, SITUATION_INPUTS, put, put_count, put_flag
from zcore.board.codes cimport (
    FIRST_SURVIVOR, HANDS, MAX_ZONES, UNEXPLORED_ROOMS, USED_SEARCH, ConditionKind, Prompt, Verb,
)
from zcore.board.combat cimport attack_of, plan_rolls
from zcore.board.hits cimport hurt_by, targets_of
from zcore.board.inventory cimport count_cards, in_hands, reserve_slots
from zcore.board.mission cimport Link, is_room, passable
from zcore.board.objectives cimport objective_xp
from zcore.board.position cimport (
    ALL_ZOMBIES, ORDINARY, Roll, Survivor, actor, cars, danger, has_skill, is_in, level_at, noise_tokens, on_board,
    riders_of, subject_of, survivors_in, top, zone_set,
)
from zcore.board.prices cimport Price, price_of
from zcore.board.sight cimport range_to
from zcore.board.skills cimport Skill
from zcore.board.spawn cimport active_spawns
from zcore.board.zombies cimport any_on_board, count_of, count_zombies, has_zombies, supply, types_in
from zcore.protocol cimport require

cdef enum:
    FARTHEST = 24
    SURVIVOR_INPUTS = 12

# Where the groups of an action's inputs begin.
cdef enum:
    PLACE_AT = 6
    STEPS_AT = PLACE_AT + PLACE_INPUTS
    DETAILS_AT = STEPS_AT + <int>LANDMARKS + 2


cdef inline void add_place(Scene* scene, int zone, Landmark landmark) noexcept nogil:
    scene.places[scene.place_count], scene.landmarks[scene.place_count] = zone, landmark
    scene.place_count += scene.place_count < MAX_PLACES - 1


cdef inline void add_places(Context* c, Scene* scene, const Word* zones, Landmark landmark) noexcept nogil:
    cdef Cursor cursor = each(zones, c.words)
    while advance(&cursor):
        add_place(scene, cursor.at, landmark)


cdef inline void find_places(Context* c, Scene* scene) noexcept nogil:
    cdef const Agenda* agenda = scene.agenda
    cdef Word left = c.position.on_board & ~bit(scene.who)
    cdef Word rooms
    cdef int i
    scene.place_count = 0
    while left:
        i = pop_lowest(&left)
        add_place(scene, c.team[i].zone, NEAREST_FRIEND)
        if is_in(agenda.openers, i):
            add_place(scene, c.team[i].zone, NEAREST_OPENER)
    for i in range(agenda.count):
        add_place(scene, agenda.zones[i], NEAREST_GUARD_POST if agenda.purposes[i] in (GUARD, POST) else NEAREST_ERRAND)
    if agenda.final_goal and agenda.final_goal.kind == ConditionKind.IF_ESCAPE:
        add_places(c, scene, data_of(c).exits, NEAREST_FINAL_ZONE)
    elif agenda.final_goal:
        add_places(c, scene, agenda.final_goal.zones, NEAREST_FINAL_ZONE)
    for i in range(c.mission.car_count):
        if c.mission.cars[i].drivable and not is_in(c.position.escaped_cars, i):
            add_place(scene, cars(c)[i].zone, NEAREST_CAR)
    left = active_spawns(c)
    while left:
        add_place(scene, c.mission.spawns[pop_lowest(&left)].zone, NEAREST_SPAWN)
    left = c.position.places_left
    while left:
        add_place(scene, c.mission.objectives[pop_lowest(&left)].zone, NEAREST_OBJECTIVE)
    add_places(c, scene, c.zombie_zones, NEAREST_ZOMBIE)
    for i in range(c.words):
        rooms = data_of(c).searchable[i] & ~zone_set(c, UNEXPLORED_ROOMS)[i]
        while rooms:
            add_place(scene, 64 * i + pop_lowest(&rooms), NEAREST_OPEN_ROOM)


cdef inline void measure_from(Context* c, const Scene* scene, int zone, int16_t* distances) noexcept nogil:
    cdef int16_t scratch[MAX_ZONES]
    cdef const int16_t* row = walks_to(c, zone, scratch)
    cdef int friends = 0
    cdef int i, steps
    for i in range(<int>LANDMARKS):
        distances[i] = FARTHEST
    for i in range(scene.place_count):
        steps = min(row[scene.places[i]], <int>FARTHEST)
        distances[scene.landmarks[i]] = min(distances[scene.landmarks[i]], steps)
        friends += steps * (scene.landmarks[i] == NEAREST_FRIEND)
    distances[<int>LANDMARKS] = friends


cdef void describe_place(Context* c, const Scene* scene, int who, int zone, int16_t* inputs) noexcept nogil:
    """What a survivor would have about them there."""
    cdef Word friends = survivors_in(c, zone) & ~bit(who)
    cdef Word tough = ~scene.survey.killable | scene.survey.sprayers if scene.survey else ~weak_types(c)
    cdef Word helpers = friends & ~c.position.activated
    cdef const Link* link
    cdef int16_t* out = inputs
    cdef int near = 0
    cdef int fast_near = 0
    cdef int tough_near = 0
    cdef int friends_near = 0
    cdef float help = 0
    cdef int i
    for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
        link = &c.mission.links[i]
        if has_zombies(c, link.zone) and passable(c.open_doors, link.way):
            near += count_zombies(c, link.zone)
            fast_near += count_of(c, link.zone, fast_types(c))
            tough_near += types_in(c, link.zone) & tough != 0
            friends_near += survivors_in(c, link.zone) != 0
    memset(inputs, 0, PLACE_INPUTS * sizeof(int16_t))
    if has_zombies(c, zone):
        while helpers:
            help += hits_here(c, &c.team[pop_lowest(&helpers)], False)
        put_flag(out, True)
        put(out + 1, sqrtf(count_zombies(c, zone)))
        put_count(out + 2, min(count_of(c, zone, tough), 3), 1)
        put_count(out + 3, min(count_of(c, zone, fast_types(c)), 4), 2)
        put(out + 4, help)
    out = put(out + 5, sqrtf(near))
    out = put_count(out, min(fast_near, 4), 2)
    out = put_count(out, tough_near, 1)
    out = put_count(out, friends_near, 1)
    out = put_count(out, count_bits(friends), 2)
    out = put_count(out, count_bits(friends & ~c.position.activated), 2)
    out = put_flag(out, is_room(c.mission, zone))
    out = put_flag(out, c.mission.zones[zone].spawns != 0)
    out = put_flag(out, c.position.places_left & c.mission.zones[zone].objectives != 0)
    out = put_count(out, min(noise_tokens(c)[zone], 8), 4)
    put_flag(out, scene.survey != NULL and scene.survey.errand.zone == zone)


cdef int16_t* describe_survivor(Context* c, const Agenda* agenda, int who, int16_t* out) noexcept nogil:
    cdef const Survivor* me = &c.team[who]
    cdef int to_level = c.mission.switches.danger_xp[min(<int>danger(c), 2)] - me.xp
    out = put_flag(out, is_dying(c, me))
    out = put(out, hits_here(c, me, False))
    out = put(out, weapons_worth(c, me))
    out = put_flag(out, best_damage(c, me) > 1)
    out = put_flag(out, in_hands(me) & c.mission.traits.ranged != 0)
    out = put_count(out, HANDS + reserve_slots(me) - count_cards(me), 4)
    out = put_flag(out, is_in(agenda.openers, who))
    out = put_flag(out, me.carried & agenda.goal_items != 0)
    out = put_count(out, min(to_level, 12) if to_level > 0 else 12, 8)
    out = put_flag(out, me.car != 0)
    out = put_flag(out, me.driving)
    return put_flag(out, has_skill(me, Skill.SLIPPERY))


cdef inline int16_t* describe_team(Context* c, const Agenda* agenda, int16_t* out) noexcept nogil:
    cdef int zombies = 0
    cdef int i
    for i in range(c.mission.type_count):
        zombies += c.mission.box[i] - supply(c)[i]
    out = put_count(out, count_bits(c.position.on_board), 4)
    out = put_count(out, count_bits(c.position.on_board & ~c.position.activated), 4)
    out = put_count(out, count_bits(agenda.openers), 2)
    out = put_count(out, danger(c), 2)
    out = put_count(out, min(c.position.head.round, 40U), 16)
    out = put(out, sqrtf(zombies) / 4)
    out = put_flag(out, any_on_board(c, boss_types(c)))
    out = put_count(out, count_bits(active_spawns(c)), 4)
    out = put_count(out, min(agenda.count, 8), 4)
    out = put_count(out, min(agenda.sealed, 8), 4)
    out = put_count(out, min(agenda.shortfall, 8), 4)
    out = put_flag(out, agenda.ready)
    out = put_flag(out, agenda.hunted != 0)
    out = put_flag(out, agenda.wants_xp)
    out = put_flag(out, agenda.final_goal != NULL)
    out = put_flag(out, agenda.by_car or agenda.cargo_goal != NULL)
    out = put_count(out, min(agenda.spare_lives, 4), 2)
    out = put_count(out, 12 - min(agenda.rounds_left, 12), 8)
    out = put_flag(out, agenda.must_last)
    return put_flag(out, c.mission.switches.pairs_need_dual)


cdef void describe_situation(Context* c, Scene* scene, int16_t* inputs) noexcept nogil:
    cdef const Survey* s = scene.survey
    cdef const uint8_t* left = c.position.turn.left
    cdef int16_t* out
    cdef int i
    memset(inputs, 0, SITUATION_INPUTS * sizeof(int16_t))
    out = describe_team(c, scene.agenda, inputs)
    scene.who = subject_of(c)
    if scene.who < 0 or not on_board(c, scene.who):
        scene.who = -1
        return
    out = describe_survivor(c, scene.agenda, scene.who, out)
    describe_place(c, scene, scene.who, c.team[scene.who].zone, scene.here)
    if s == NULL:
        return
    out = put_count(out, min(s.left, 6), 2)
    out = put_flag(out, s.left == 1)
    out = put_count(out, left[1] + left[2] + left[3] + left[4] + left[5], 2)
    out = put_flag(out, c.position.turn.used & USED_SEARCH)
    out = put(out, sqrtf(max(s.risk_now, 0)) / 4)
    out = put(out, sqrtf(min(s.route[s.me.zone], <int>FARTHEST)) / 2 if s.route else 0)
    out = put_count(out, road_ahead(c, s) if scene.agenda.has_cars else 0, 4)
    out = put_count(out, count_bits(riders_of(c, s.me.car - 1)) if s.me.car else 0, 2)
    out = put(put(out, scene.here[1] / 16.0), scene.here[5] / 16.0)  # the zombies here, and next door
    put_flag(out + <int>s.errand.purpose, True)
    out += <int>FINAL_GOAL + 1
    find_places(c, scene)
    measure_from(c, scene, s.me.zone, scene.distances)
    for i in range(<int>LANDMARKS):
        out = put(out, 4.0 / (2 + scene.distances[i]) if scene.distances[i] < FARTHEST else 0)
    require(out == inputs + SITUATION_INPUTS, "the situation has the wrong number of inputs")


cdef inline void describe_step(Context* c, const Scene* scene, int zone, int16_t* out) noexcept nogil:
    """How much nearer each sort of place would be."""
    cdef const Survey* s = scene.survey
    cdef int16_t distances[<int>LANDMARKS + 1]
    cdef int i
    measure_from(c, scene, zone, distances)
    for i in range(<int>LANDMARKS):
        out = put_count(out, min(max(scene.distances[i] - distances[i], -2), 2), 1)
    out = put_count(out, min(max(scene.distances[<int>LANDMARKS] - distances[<int>LANDMARKS], -8), 8), 4)
    put_count(out, min(max(s.route[s.me.zone] - s.route[zone], -2), 2) if s.route else 0, 1)


cdef void describe_attack(Context* c, const Scene* scene, Action action, int16_t* out) noexcept nogil:
    cdef const Survey* s = scene.survey
    cdef bint ranged = action.verb == Verb.SHOOT
    cdef int zone = action.subject if ranged else s.me.zone
    cdef int weapon = action.second if ranged else action.subject
    cdef Roll rolls[2]
    plan_rolls(c, s.who, weapon, ranged, zone, rolls)
    cdef bint burns = attack_of(c, rolls[0].weapon, ranged).kills_all
    cdef Word targets = types_in(c, zone) if burns else targets_of(c, &rolls[0])
    cdef int count = count_of(c, zone, targets if burns else hurt_by(c, rolls[0].use, rolls[0].damage))
    cdef float hits = (rolls[0].dice * (7 - rolls[0].accuracy) + rolls[1].dice * (7 - rolls[1].accuracy)) / 6.0
    cdef float kills = count if burns else min(hits, count) * (targets & ALL_ZOMBIES != 0)
    out = put(out, sqrtf(kills))
    out = put(out, sqrtf(count))
    out = put(out, kills / count_zombies(c, zone))
    out = put_flag(out, burns)
    out = put_count(out, range_to(c, s.me.zone, zone), 2)
    out = put_flag(out, targets >> FIRST_SURVIVOR != 0 or burns and survivors_in(c, zone) != 0)
    out = put_flag(out, survivors_in(c, zone) & ~bit(s.who) != 0)
    out = put_flag(out, targets & fast_types(c) != 0)
    out = put_flag(out, targets & ALL_ZOMBIES & ~weak_types(c) != 0)
    out = put_flag(out, targets & scene.agenda.hunted != 0 or zone == s.errand.zone)
    out = put_flag(out, targets & s.sprayers != 0 and zone == s.me.zone)
    out = put_flag(out, attack_of(c, rolls[0].weapon, ranged).loud)
    out = put_flag(out, level_at(c, s.me.xp + <int>(kills + 0.99)) > s.danger)
    put_flag(out, s.route != NULL and s.route[zone] < s.route[s.me.zone])


cdef void describe_door(Context* c, const Scene* scene, int zone, int16_t* out) noexcept nogil:
    cdef Cursor rooms = each(zone_set(c, UNEXPLORED_ROOMS), c.words)
    cdef int building = c.mission.zones[zone].building
    cdef int unexplored = 0
    cdef int errands = 0
    cdef int i
    while advance(&rooms):
        unexplored += c.mission.zones[rooms.at].building == building
    for i in range(scene.agenda.count if building >= 0 else 0):
        errands += c.mission.zones[scene.agenda.zones[i]].building == building
    out = put_count(out, unexplored, 4)
    out = put_count(out, errands, 2)
    out = put_flag(out, zone == scene.survey.errand.beyond)
    out = put_flag(out, scene.agenda.wants_doors)
    put_count(out, count_zombies(c, zone), 4)


cdef void describe_card(Context* c, const Scene* scene, int item, int16_t* out) noexcept nogil:
    """Adds to the inputs, so that two cards can be described together."""
    cdef int16_t card[8]
    cdef int i
    put(card, data_of(c).worth[item] / 2)
    put(card + 1, data_of(c).hits[0][item] / 2)
    put(card + 2, data_of(c).hits[1][item] / 2)
    put_flag(card + 3, max(c.mission.items[item].melee.damage, c.mission.items[item].ranged.damage) > 1)
    put_flag(card + 4, is_in(c.mission.tools, item))
    put_flag(card + 5, is_in(scene.agenda.goal_items, item))
    put_flag(card + 6, is_in(c.mission.parts, item))
    put_flag(card + 7, is_in(data_of(c).firebombs, item))
    for i in range(8):
        out[i] = min(out[i] + card[i], 127)


cdef void describe_action(
    Context* c, const Scene* scene, Action action, float rating, float best, int16_t* inputs
) noexcept nogil:
    cdef int16_t* details = inputs + DETAILS_AT
    cdef int16_t* more = details + SURVIVOR_INPUTS
    cdef int verb = action.verb
    cdef int subject = action.subject
    cdef Price price
    memset(inputs, 0, ACTION_INPUTS * sizeof(int16_t))
    put(inputs, min(sqrtf(best - rating), 6) / 2)
    put_flag(inputs + 1, rating == best)
    put(inputs + 2, (sqrtf(rating) if rating > 0 else -sqrtf(-rating)) / 4)
    if c.position.head.prompt == Prompt.ASK_ACTION:
        price = price_of(c, action)
        put_count(inputs + 3, price.ordinary, 2)
        put_flag(inputs + 4, price.ordinary >= c.position.turn.left[ORDINARY] or verb == Verb.PASS)
    put_flag(inputs + 5, c.position.head.prompt != Prompt.ASK_ACTION)

    if verb in (Verb.MOVE, Verb.DRIVE):
        describe_place(c, scene, scene.who, subject, inputs + PLACE_AT)
        describe_step(c, scene, subject, inputs + STEPS_AT)
        return
    if verb in (Verb.ACTIVATE, Verb.WOUND) or verb == Verb.HIT and subject >= FIRST_SURVIVOR:
        subject -= FIRST_SURVIVOR * (verb == Verb.HIT)
        describe_place(c, scene, subject, c.team[subject].zone, inputs + PLACE_AT)
        describe_survivor(c, scene.agenda, subject, details)
        return
    if scene.who >= 0:
        memcpy(inputs + PLACE_AT, scene.here, sizeof(scene.here))
    if verb in (Verb.MELEE, Verb.SHOOT):
        describe_attack(c, scene, action, details)
    elif verb == Verb.OPEN:
        describe_step(c, scene, subject, inputs + STEPS_AT)
        describe_door(c, scene, subject, more + 2)
    elif verb in (Verb.TRADE, Verb.HEAL, Verb.LEAD):
        describe_survivor(c, scene.agenda, subject, details)
    elif verb in (Verb.GIVE, Verb.TAKE):
        describe_survivor(c, scene.agenda, top(c).who, details)
        describe_card(c, scene, subject, more + 2)
    elif verb in (Verb.DISCARD, Verb.BLOCK, Verb.COMBINE, Verb.PICKUP, Verb.DROP, Verb.HOLD):
        describe_card(c, scene, subject, more + 2)
        if verb == Verb.HOLD:
            describe_card(c, scene, action.second, more + 2)
            put_flag(more, subject == action.second)
    elif verb == Verb.OBJECTIVE:
        put_flag(more, level_at(c, actor(c).xp + objective_xp(c, actor(c).zone)) > scene.survey.danger)
    elif verb == Verb.SEARCH:
        put_flag(more, subject > 0)
        put_flag(more + 1, subject > 0 and c.mission.cars[subject - 1].police)
    elif verb == Verb.ENTER:
        put_flag(more, action.second)
        put_flag(more + 1, c.mission.cars[subject].drivable)
        put_count(more + 2, count_bits(riders_of(c, subject)), 2)
