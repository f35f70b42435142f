"""The value of a position: the heuristic plays a few rounds, and a small network judges what is left.

The network sees no zone or mission, only measures that mean the same on any map, and is fitted to predict the
heuristic's own final score.
"""

from libc.math cimport exp, sqrt
from libc.stdint cimport int16_t
from libc.string cimport memset

from zcore.bits cimport Cursor, Word, advance, bit, count_bits, each, has, pop_lowest
from zcore.board.ai.data cimport FEATURES, HIDDEN, Network, data_of, walk
from zcore.board.ai.errands cimport BREAK_IN, GUARD, MAX_ERRANDS, POST, Agenda, final_zone, list_errands, walks_to
from zcore.board.ai.gear cimport best_damage, boss_types, completes, fast_types, hits_here, weak_types, weapons_worth
from zcore.board.ai.heuristic cimport advise
from zcore.board.codes cimport MAX_SURVIVORS, MAX_ZONES, UNEXPLORED_ROOMS, ConditionKind, Status, SurvivorCount
from zcore.board.engine cimport settle, step
from zcore.board.goals cimport Progress, progress, progress_of
from zcore.board.inventory cimport count_cards
from zcore.board.mission cimport FAR, Condition
from zcore.board.position cimport Survivor, danger, init_context, is_in, survivors_in, zone_set
from zcore.board.spawn cimport active_spawns
from zcore.board.zombies cimport count_of, count_zombies
from zcore.codes cimport Ending
from zcore.protocol cimport MAX_LEGAL, ActionId

cdef enum Feature:
    ALIVE, WOUNDED, ARMS, PUNCH, HEAVY_ARMS, CARDS, OPENERS, WOUNDED_OPENERS, EXPERIENCE, DANGER, HEADROOM, SPAWN_RATE
    ZOMBIES, HEAVY_ZOMBIES, ENGAGED, OVERWHELMED, ADJACENT, NEARBY, RUNNERS_NEAR, HEAVY_NEAR, SCATTER
    ERRANDS, SEALED, ROOMS_TO_OPEN, LONGEST_TOUR, ALL_TOURS, NEAREST_RUNNERS, BLOCKERS
    FINAL_GOAL_FARTHEST, FINAL_GOAL_MEAN
    SHORTFALL, PROGRESS, SPARE_LIVES, ROUNDS_LEFT, ROUNDS_TO_LAST, PERIL, KILLS_LEFT, XP_LEFT, FIREBOMB, NO_OPENER

cdef enum:
    LONGEST_WALK = 24
    HORIZON = 3  # rounds. A shorter one is quicker, but wins less often in the same time


cdef void measure_team(Context* c, const Agenda* agenda, float* f) noexcept nogil:
    cdef Word left = c.position.on_board
    cdef const Survivor* survivor
    cdef Word carried = 0
    cdef Word others
    cdef int most_xp = 0
    cdef int who, nearest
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
        f[<int>FIREBOMB] += (survivor.carried & data_of(c).firebombs != 0) + 0.3 * (
            completes(c, carried, survivor.carried) != 0
        )
        carried |= survivor.carried
        most_xp = max(most_xp, survivor.xp)
        nearest, others = 6, c.position.on_board & ~bit(who)
        while others:
            nearest = min(nearest, walk(c, survivor.zone, c.team[pop_lowest(&others)].zone))
        f[<int>SCATTER] += nearest
    f[<int>DANGER] = <int>danger(c)
    f[<int>HEADROOM] = min(c.mission.switches.danger_xp[min(<int>danger(c), 2)] - most_xp, 12) if danger(c) < 3 else 12
    f[<int>SPAWN_RATE] = count_bits(active_spawns(c)) * (1 + <int>danger(c))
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
            nearest = min(nearest, c.mission.open_distances[groups.at * c.mission.stride + i])
        f[<int>ZOMBIES] += count
        f[<int>HEAVY_ZOMBIES] += heavy
        f[<int>NEARBY] += count / (1.0 + nearest)
        f[<int>HEAVY_NEAR] += heavy / (1.0 + nearest)
        f[<int>ADJACENT] += count * (nearest == 1)
        f[<int>RUNNERS_NEAR] += count_of(c, groups.at, fast_types(c)) * (nearest <= 2)
        if nearest == 0:
            strength, left = 0, survivors_in(c, groups.at)
            while left:
                strength += 0.5 + 2 * hits_here(c, &c.team[pop_lowest(&left)], False)
            f[<int>ENGAGED] += min(count, 6)
            f[<int>OVERWHELMED] += min(max(count + heavy - strength, 0), 3) * count_bits(survivors_in(c, groups.at))
        for i in range(agenda.count):
            if c.mission.open_distances[groups.at * c.mission.stride + agenda.zones[i]] <= 1:
                f[<int>BLOCKERS] += min(count + heavy, 8)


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
        if agenda.purposes[i] == BREAK_IN or has(zone_set(c, UNEXPLORED_ROOMS), zone):
            able[i] = agenda.openers or able[i]
            rooms = each(zone_set(c, UNEXPLORED_ROOMS), c.words)
            while advance(&rooms):
                f[<int>ROOMS_TO_OPEN] += c.mission.zones[rooms.at].building == c.mission.zones[zone].building
        soonest = LONGEST_WALK
        for who in range(c.mission.team_size):
            distances[i][who] = min(row[c.team[who].zone], <int>LONGEST_WALK)
            if is_in(c.position.on_board, who):
                soonest = min(soonest, distances[i][who])
        f[<int>NEAREST_RUNNERS] += soonest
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


cdef void measure_conditions(Context* c, float* f) noexcept nogil:
    cdef const Condition* condition
    cdef Progress found
    cdef int living = 0
    cdef int i, to_go
    cdef bint bosses_only
    for i in range(c.mission.team_size):
        living += c.team[i].status != Status.DEAD
    f[<int>SPARE_LIVES] = living - 1
    f[<int>ROUNDS_LEFT] = 12
    for i in range(c.mission.goal_count + c.mission.loss_count):
        condition = &c.mission.goals[i] if i < c.mission.goal_count else &c.mission.losses[i - c.mission.goal_count]
        found = progress_of(c, condition)
        to_go = found.needed - found.done
        if i >= c.mission.goal_count:
            if condition.kind in (ConditionKind.IF_SURVIVE, ConditionKind.IF_ROUND_LIMIT):
                f[<int>ROUNDS_LEFT] = min(f[<int>ROUNDS_LEFT], to_go)
            elif condition.kind == ConditionKind.IF_DEATHS:
                f[<int>SPARE_LIVES] = min(f[<int>SPARE_LIVES], to_go - 1)
            else:
                f[<int>PERIL] += 4.0 / max(to_go, 1)
        elif (
            condition.kind in (ConditionKind.IF_ESCAPE, ConditionKind.IF_OCCUPY)
            and condition.survivors != SurvivorCount.LIVING
        ):
            f[<int>SPARE_LIVES] = min(
                f[<int>SPARE_LIVES], living - condition.count if condition.survivors == SurvivorCount.NUMBER else 0
            )
        elif condition.kind in (ConditionKind.IF_SURVIVE, ConditionKind.IF_ROUND_LIMIT):
            f[<int>ROUNDS_TO_LAST] = min(to_go, 20)
        elif condition.kind in (ConditionKind.IF_KILL, ConditionKind.IF_LOAD_CARS):
            bosses_only = condition.among != 0 and condition.among & ~boss_types(c) == 0
            f[<int>KILLS_LEFT] += min(to_go * (8 if bosses_only else 1), 60)
        elif condition.kind == ConditionKind.IF_REACH_DANGER:
            f[<int>XP_LEFT] = min(to_go, 60)
    f[<int>PROGRESS] = progress(c)


cdef void measure(Context* c, float* f) noexcept nogil:
    cdef Agenda agenda
    cdef int i
    memset(f, 0, FEATURES * sizeof(float))
    list_errands(c, &agenda)
    measure_team(c, &agenda, f)
    measure_zombies(c, &agenda, f)
    measure_errands(c, &agenda, f)
    measure_conditions(c, f)
    if agenda.final_goal:
        measure_final_goal(c, &agenda, f)
    # The root keeps a huge map or horde from carrying the network far beyond what it was fitted on.
    for i in range(FEATURES):
        f[i] = sqrt(1 + max(f[i], 0))


cdef double evaluate(const Network* network, const float* features) noexcept nogil:
    cdef float hidden[HIDDEN]
    cdef float total = network.bias
    cdef int i, j
    for j in range(HIDDEN):
        hidden[j] = network.biases[j]
    for i in range(FEATURES):
        for j in range(HIDDEN):
            hidden[j] += features[i] * network.weights[i][j]
    for j in range(HIDDEN):
        total += network.outputs[j] * max(hidden[j], 0)
    return 1 / (1 + exp(-total))


cdef double final_score(Context* c) noexcept nogil:
    """A loss earns a little for its progress, so that search has a slope to climb where wins are rare."""
    return 1 if c.position.head.ending == Ending.GOALS_MET else 0.2 * progress(c)


cdef void appraise(const void* mission, Head* head, uint32_t first_round, double* values) noexcept nogil:
    cdef ActionId legal[MAX_LEGAL]
    cdef float features[FEATURES]
    cdef int count = settle(mission, head, NULL, legal)
    cdef int player
    cdef Context c
    while count and head.round < first_round + HORIZON:
        count = step(mission, head, advise(mission, head, legal, count, &head.rng), NULL, legal)
    init_context(&c, mission, head, NULL)
    if head.ending:
        values[0] = final_score(&c)
    else:
        measure(&c, features)
        values[0] = 0.99 * evaluate(&data_of(&c).network, features)  # a win in hand beats any hope of one
    for player in range(c.mission.players):
        values[player] = values[0]
