"""The value network's inputs, for a position as a round begins. They too mean the same on any map."""

from libc.math cimport sqrtf
from libc.string cimport memset

from zcore.board.bot.agenda cimport BREAK_IN, FORAGE, GUARD, MAX_ERRANDS, OPEN_BUILDING, POST, Agenda, list_errands
from zcore.board.bot.data cimport data_of, walk
from zcore.board.bot.errands cimport Errand, choose_errand, final_zone, walks_to
from zcore.board.bot.features cimport OVERVIEW_INPUTS, describe_overview, xp_to_next_level
from zcore.board.bot.gear cimport (
    best_damage, boss_types, carries_any, completes, fast_types, hits_afar, hits_here, is_dying, killable, weak_types,
    weapons_worth,
)
from zcore.board.bot.network cimport VALUE_INPUTS, put
from zcore.board.model.codes cimport MAX_SURVIVORS, MAX_ZONES, ConditionKind
from zcore.board.model.fields cimport Survivor
from zcore.board.model.mission cimport FAR, Condition, Link, passable
from zcore.board.model.parts cimport unexplored_rooms
from zcore.board.model.position cimport is_in, survivors_in
from zcore.board.rules.map.changes cimport spawn_zone
from zcore.board.rules.scenario.goals cimport Progress, progress, progress_of
from zcore.board.rules.survivors.inventory cimport carried, count_cards
from zcore.board.rules.turn cimport actions_in_turn
from zcore.board.rules.zombies.counts cimport count_of, count_zombies, has_zombies, types_in
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.protocol cimport require
from zcore.util.bits cimport Cursor, Word, advance, bit, count_bits, each, has, pop_lowest
from zcore.util.wide cimport Wide, any_in, merged, only

cdef enum Feature:
    ALIVE, WOUNDED, ARMS, PUNCH, HEAVY_ARMS, CARDS, OPENERS, WOUNDED_OPENERS, EXPERIENCE, DANGER, HEADROOM, SPAWN_RATE
    ZOMBIES, HEAVY_ZOMBIES, ENGAGED, OVERWHELMED, ADJACENT, NEARBY, RUNNERS_NEAR, HEAVY_NEAR, SCATTER
    ERRANDS, SEALED, ROOMS_TO_OPEN, LONGEST_TOUR, ALL_TOURS, NEAREST_RUNNERS, BLOCKERS
    FINAL_GOAL_FARTHEST, FINAL_GOAL_MEAN
    SHORTFALL, PROGRESS, SPARE_LIVES, ROUNDS_LEFT, ROUNDS_TO_LAST, PERIL, KILLS_LEFT, XP_LEFT, FIREBOMB, NO_OPENER
    DYING, UNARMED, GUNS, ACTIONS, MEAN_XP, RIDERS, SPREAD, SPAWNS_NEAR, BOSS_NEAR, BITES, OUTGUNNED
    FATAL_BITES, WORST_THREAT, DYING_THREATENED, OPENER_WALK, NEAR_ERRANDS, CORNERED, UNKILLABLE_NEAR
    OWN_WALKS, WALKS_TO_DOORS, WALKS_TO_ROOMS, TOUR_TIME, FEATURES

cdef enum:
    LONGEST_WALK = 24


cdef inline int open_walk(Context* c, int zone, int other) noexcept nogil:
    return c.mission.open_distances[zone * c.mission.stride + other]


cdef void measure_team(Context* c, const Agenda* agenda, float* f) noexcept nogil:
    cdef Word left = c.position.on_board
    cdef const Survivor* survivor
    cdef Wide owned = only(-1)
    cdef Word others
    cdef int most_xp = 0
    cdef int who, nearest, steps
    while left:
        who = pop_lowest(&left)
        survivor = &c.team[who]
        f[<int>ALIVE] += 1
        f[<int>WOUNDED] += survivor.wounds
        f[<int>ARMS] += weapons_worth(c, survivor)
        f[<int>PUNCH] += hits_here(c, survivor, False)
        f[<int>HEAVY_ARMS] += best_damage(c, survivor) > 1
        f[<int>CARDS] += count_cards(survivor) - survivor.wounds
        f[<int>EXPERIENCE] += survivor.level
        f[<int>OPENERS] += agenda.sealed > 0 and is_in(agenda.openers, who)
        f[<int>WOUNDED_OPENERS] += survivor.wounds * (agenda.sealed > 0 and is_in(agenda.openers, who))
        f[<int>FIREBOMB] += (carries_any(survivor, data_of(c).firebombs)) + 0.3 * (
            any_in(completes(c, owned, carried(survivor)))
        )
        f[<int>DYING] += is_dying(c, survivor)
        f[<int>UNARMED] += weapons_worth(c, survivor) < 0.4
        f[<int>GUNS] += hits_afar(c, survivor)
        f[<int>ACTIONS] += actions_in_turn(survivor) / 2.0
        f[<int>MEAN_XP] += survivor.xp / <float>count_bits(c.position.on_board)
        f[<int>RIDERS] += survivor.car != 0
        owned = merged(owned, carried(survivor))
        most_xp = max(most_xp, survivor.xp)
        nearest, others = 6, c.position.on_board & ~bit(who)
        while others:
            steps = open_walk(c, survivor.zone, c.team[pop_lowest(&others)].zone)
            nearest, f[<int>SPREAD] = min(nearest, steps), max(f[<int>SPREAD], min(steps, <int>LONGEST_WALK))
        others = active_spawns(c)
        while others:
            f[<int>SPAWNS_NEAR] += 1.0 / (1 + open_walk(c, survivor.zone, spawn_zone(c, pop_lowest(&others))))
        f[<int>SCATTER] += nearest
    f[<int>DANGER] = agenda.danger
    f[<int>HEADROOM] = xp_to_next_level(c, agenda, most_xp)
    f[<int>SPAWN_RATE] = count_bits(active_spawns(c)) * (1 + agenda.danger)
    f[<int>NO_OPENER] = agenda.sealed > 0 and agenda.openers == 0


cdef void measure_zombies(Context* c, const Agenda* agenda, float* f) noexcept nogil:
    cdef Cursor groups = each(c.zombie_zones, c.words)
    cdef Word left
    cdef float strength
    cdef int count, heavy, nearest, i
    while advance(&groups):
        count = count_zombies(c, groups.at)
        heavy = count_of(c, groups.at, ~weak_types(c) | c.mission.spraying) + count_of(c, groups.at, boss_types(c))
        nearest, left = FAR, c.position.on_board
        while left:
            i = c.team[pop_lowest(&left)].zone
            nearest = min(nearest, open_walk(c, groups.at, i))
        f[<int>ZOMBIES] += count
        f[<int>HEAVY_ZOMBIES] += heavy
        f[<int>NEARBY] += count / (1.0 + nearest)
        f[<int>HEAVY_NEAR] += heavy / (1.0 + nearest)
        f[<int>BOSS_NEAR] += 4.0 * count_of(c, groups.at, boss_types(c)) / (1 + nearest)
        f[<int>ADJACENT] += count * (nearest == 1)
        f[<int>RUNNERS_NEAR] += count_of(c, groups.at, fast_types(c)) * (nearest <= 2)
        if nearest == 0:
            strength, left = 0, survivors_in(c, groups.at)
            while left:
                strength += 0.5 + 2 * hits_here(c, &c.team[pop_lowest(&left)], False)
            f[<int>ENGAGED] += min(count, 6)
            f[<int>OVERWHELMED] += min(max(count + heavy - strength, 0), 3) * count_bits(survivors_in(c, groups.at))
        for i in range(agenda.count):
            if open_walk(c, groups.at, agenda.zones[i]) <= 1:
                f[<int>BLOCKERS] += min(count + heavy, 8)


cdef void measure_bites(Context* c, float* f) noexcept nogil:
    """What each survivor would face if the zombies acted now."""
    cdef Word left = c.position.on_board
    cdef const Link* link
    cdef int who, zone, i, bites, near
    cdef Word types
    cdef float crowd, share, hits
    while left:
        who = pop_lowest(&left)
        zone = c.team[who].zone
        bites, near = count_zombies(c, zone) + count_of(c, zone, fast_types(c)), 0
        types = types_in(c, zone)
        for i in range(c.mission.zones[zone].links, c.mission.zones[zone + 1].links):
            link = &c.mission.links[i]
            if has_zombies(c, link.zone) and passable(c.open_doors, link.way):
                near += count_zombies(c, link.zone)
                types |= types_in(c, link.zone)
                bites += 0 if survivors_in(c, link.zone) else count_of(c, link.zone, fast_types(c))
        if bites + near == 0:
            continue
        crowd = count_bits(survivors_in(c, zone))
        share, hits = min(bites / crowd, 2), max(hits_here(c, &c.team[who], crowd == 1), hits_afar(c, &c.team[who]))
        f[<int>BITES] += share
        f[<int>OUTGUNNED] += min(max((count_zombies(c, zone) + near) / crowd - 2.5 * hits, 0), 4)
        f[<int>CORNERED] += count_zombies(c, zone) >= actions_in_turn(&c.team[who])
        f[<int>UNKILLABLE_NEAR] += types & ~weak_types(c) != 0 and types & ~killable(c, who) != 0
        f[<int>FATAL_BITES] += share + c.team[who].wounds >= c.mission.members[who].health
        f[<int>WORST_THREAT] = max(f[<int>WORST_THREAT], bites + near)
        f[<int>DYING_THREATENED] += is_dying(c, &c.team[who])


cdef inline int nearest_of(const int16_t* distances, Word survivors) noexcept nogil:
    cdef int nearest = LONGEST_WALK
    while survivors:
        nearest = min(nearest, distances[pop_lowest(&survivors)])
    return nearest


cdef void measure_errands(Context* c, const Agenda* agenda, float* f) noexcept nogil:
    """Shares the errands out greedily, each to whoever could be done with it first."""
    cdef int16_t scratch[MAX_ZONES]
    cdef const int16_t* row
    cdef int clocks[MAX_SURVIVORS]
    cdef int last[MAX_SURVIVORS]
    cdef int16_t distances[MAX_ERRANDS][MAX_SURVIVORS]
    cdef Word able[MAX_ERRANDS]
    cdef Cursor rooms
    cdef Word left
    cdef int i, who, zone, finish, soonest, runner, errand
    for i in range(agenda.count):
        zone = agenda.zones[i]
        row = walks_to(c, zone, scratch)
        able[i] = 0 if agenda.purposes[i] in (GUARD, POST) else c.position.on_board
        if agenda.purposes[i] == BREAK_IN or has(unexplored_rooms(c), zone):
            able[i] = agenda.openers or able[i]
            rooms = each(unexplored_rooms(c), c.words)
            while advance(&rooms):
                f[<int>ROOMS_TO_OPEN] += c.mission.zones[rooms.at].building == c.mission.zones[zone].building
        for who in range(c.mission.team_size):
            distances[i][who] = min(row[c.team[who].zone], <int>LONGEST_WALK)
        soonest = nearest_of(distances[i], c.position.on_board)
        f[<int>NEAREST_RUNNERS] += soonest
        f[<int>NEAR_ERRANDS] += 2.0 / (1 + soonest)
        if able[i] == agenda.openers:
            f[<int>OPENER_WALK] += nearest_of(distances[i], agenda.openers)
        f[<int>ERRANDS] += able[i] != 0
        if agenda.purposes[i] == GUARD:
            f[<int>PERIL] += count_zombies(c, zone)
        elif agenda.purposes[i] == POST:
            f[<int>PERIL] += 2 * (soonest > 0)
    memset(clocks, 0, sizeof(clocks))
    memset(last, -1, sizeof(last))
    while True:
        soonest, runner, errand = FAR, -1, -1
        for i in range(agenda.count):
            left = able[i]
            while left:
                who = pop_lowest(&left)
                finish = distances[i][who] if last[who] < 0 else walk(c, last[who], agenda.zones[i])
                finish = clocks[who] + min(finish, <int>LONGEST_WALK) + 1
                if finish < soonest:
                    soonest, runner, errand = finish, who, i
        if errand < 0:
            break
        f[<int>ALL_TOURS] += soonest - clocks[runner]
        f[<int>LONGEST_TOUR] = soonest
        clocks[runner], last[runner], able[errand] = soonest, agenda.zones[errand], 0
    f[<int>SEALED] = agenda.sealed
    f[<int>SHORTFALL] = agenda.shortfall


cdef void measure_own_errands(Context* c, Agenda* agenda, float* f) noexcept nogil:
    """The walks to those that the heuristic would pick."""
    cdef int16_t scratch[MAX_ZONES]
    cdef Word left = c.position.on_board
    cdef const int16_t* row
    cdef Errand errand
    cdef int who, steps
    while left:
        who = pop_lowest(&left)
        row = walks_to(c, c.team[who].zone, scratch)
        errand = choose_errand(c, agenda, who, row)
        steps = min(row[errand.zone], <int>LONGEST_WALK) if errand.zone >= 0 else 0
        f[<int>OWN_WALKS] += steps
        f[<int>WALKS_TO_DOORS] += steps * (errand.purpose == OPEN_BUILDING)
        f[<int>WALKS_TO_ROOMS] += steps * (errand.purpose == FORAGE)
    f[<int>TOUR_TIME] = min(agenda.tour_time, 100)


cdef void measure_final_goal(Context* c, const Agenda* agenda, float* f) noexcept nogil:
    cdef int16_t scratch[MAX_ZONES]
    cdef Word left = c.position.on_board
    cdef const int16_t* row = c.mission.open_distances + c.team[pop_lowest(&left)].zone * c.mission.stride
    cdef int zone = final_zone(c, agenda, row)
    cdef const Survivor* survivor
    cdef int distance
    if zone < 0:
        return
    row, left = walks_to(c, zone, scratch), c.position.on_board
    while left:
        survivor = &c.team[pop_lowest(&left)]
        distance = min(row[survivor.zone], <int>LONGEST_WALK) + 1 + 3 * (agenda.by_car and not survivor.car)
        f[<int>FINAL_GOAL_FARTHEST] = max(f[<int>FINAL_GOAL_FARTHEST], distance)
        f[<int>FINAL_GOAL_MEAN] += distance / f[<int>ALIVE]
    f[<int>BLOCKERS] += min(count_zombies(c, zone), 8)


cdef void measure_conditions(Context* c, const Agenda* agenda, float* f) noexcept nogil:
    cdef const Condition* condition
    cdef Progress found
    cdef int i, to_go
    cdef bint bosses_only
    f[<int>SPARE_LIVES], f[<int>ROUNDS_LEFT] = agenda.spare_lives, min(agenda.rounds_left, 24)
    for i in range(c.mission.loss_count):
        if c.mission.losses[i].kind not in (ConditionKind.IF_ROUND_LIMIT, ConditionKind.IF_DEATHS):
            found = progress_of(c, &c.mission.losses[i])
            f[<int>PERIL] += 4.0 / max(found.needed - found.done, 1)
    for i in range(c.mission.goal_count):
        condition = &c.mission.goals[i]
        found = progress_of(c, condition)
        to_go = found.needed - found.done
        if condition.kind == ConditionKind.IF_SURVIVE:
            f[<int>ROUNDS_TO_LAST] = min(to_go, 20)
        elif condition.kind in (ConditionKind.IF_KILL, ConditionKind.IF_LOAD_CARS):
            bosses_only = condition.among != 0 and condition.among & ~boss_types(c) == 0
            f[<int>KILLS_LEFT] += min(to_go * (8 if bosses_only else 1), 60)
        elif condition.kind == ConditionKind.IF_REACH_DANGER:
            f[<int>XP_LEFT] = min(to_go, 60)
    f[<int>PROGRESS] = progress(c)


cdef void describe_prospects(Context* c, int16_t* inputs) noexcept nogil:
    cdef float f[<int>FEATURES]
    cdef Agenda agenda
    cdef int i
    memset(f, 0, sizeof(f))
    list_errands(c, &agenda)
    measure_team(c, &agenda, f)
    measure_zombies(c, &agenda, f)
    measure_bites(c, f)
    measure_errands(c, &agenda, f)
    measure_own_errands(c, &agenda, f)
    measure_conditions(c, &agenda, f)
    if agenda.final_goal:
        measure_final_goal(c, &agenda, f)
    # The root keeps a huge map or horde from carrying the network far beyond what it was fitted on.
    f[<int>PROGRESS] *= 16
    inputs = describe_overview(c, &agenda, inputs)
    for i in range(<int>FEATURES):
        put(inputs + i, sqrtf(max(f[i], 0)) / 2)
    require(<int>OVERVIEW_INPUTS + <int>FEATURES == VALUE_INPUTS, "the prospects have the wrong number of inputs")
