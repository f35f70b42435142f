"""The value of a position: the heuristic plays on for a while, and the value network judges what is left.

The network sees no zone or mission, only measures that mean the same on any map.
"""

from libc.math cimport sqrtf
from libc.stdint cimport int32_t
from libc.string cimport memset

from zcore.bits cimport Cursor, Word, advance, bit, count_bits, each, has, pop_lowest
from zcore.board.ai.data cimport data_of, walk
from zcore.board.ai.errands cimport BREAK_IN, GUARD, MAX_ERRANDS, POST, Agenda, final_zone, list_errands, walks_to
from zcore.board.ai.gear cimport best_damage, boss_types, completes, fast_types, hits_here, weak_types, weapons_worth
from zcore.board.ai.network cimport FIRST, PROSPECT_INPUTS, SITUATION_INPUTS, begin_sums, finish_sums, put
from zcore.board.ai.policy cimport advise, advise_in_haste, read_situation
from zcore.board.codes cimport MAX_SURVIVORS, MAX_ZONES, UNEXPLORED_ROOMS, ConditionKind
from zcore.board.engine cimport settle, step
from zcore.board.goals cimport Progress, progress, progress_of
from zcore.board.inventory cimport count_cards
from zcore.board.mission cimport FAR, Condition
from zcore.board.position cimport Survivor, danger, init_context, is_in, survivors_in, zone_set
from zcore.board.spawn cimport active_spawns
from zcore.board.zombies cimport count_of, count_zombies
from zcore.codes cimport Ending
from zcore.exponential cimport logistic
from zcore.protocol cimport MAX_LEGAL, ActionId

cdef enum Feature:
    ALIVE, WOUNDED, ARMS, PUNCH, HEAVY_ARMS, CARDS, OPENERS, WOUNDED_OPENERS, EXPERIENCE, DANGER, HEADROOM, SPAWN_RATE
    ZOMBIES, HEAVY_ZOMBIES, ENGAGED, OVERWHELMED, ADJACENT, NEARBY, RUNNERS_NEAR, HEAVY_NEAR, SCATTER
    ERRANDS, SEALED, ROOMS_TO_OPEN, LONGEST_TOUR, ALL_TOURS, NEAREST_RUNNERS, BLOCKERS
    FINAL_GOAL_FARTHEST, FINAL_GOAL_MEAN
    SHORTFALL, PROGRESS, SPARE_LIVES, ROUNDS_LEFT, ROUNDS_TO_LAST, PERIL, KILLS_LEFT, XP_LEFT, FIREBOMB, NO_OPENER

cdef enum:
    LONGEST_WALK = 24
    HORIZON = 2  # rounds. A shorter one is quicker, but wins less often in the same time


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
    cdef float f[PROSPECT_INPUTS]
    cdef Agenda agenda
    cdef int i
    memset(f, 0, sizeof(f))
    list_errands(c, &agenda)
    measure_team(c, &agenda, f)
    measure_zombies(c, &agenda, f)
    measure_errands(c, &agenda, f)
    measure_conditions(c, &agenda, f)
    if agenda.final_goal:
        measure_final_goal(c, &agenda, f)
    # The root keeps a huge map or horde from carrying the network far beyond what it was fitted on.
    f[<int>PROGRESS] *= 16
    for i in range(PROSPECT_INPUTS):
        put(inputs + i, sqrtf(max(f[i], 0)) / 2)


cdef double final_score(Context* c) noexcept nogil:
    """A loss earns a little for its progress, so that search has a slope to climb where wins are rare."""
    return 1 if c.position.head.ending == Ending.GOALS_MET else 0.2 * progress(c)


cdef void appraise(
    const void* mission, Head* head, uint32_t first_round, bint second_opinion, double* values, double* wins
) noexcept nogil:
    cdef ActionId legal[MAX_LEGAL]
    cdef int16_t situation[SITUATION_INPUTS]
    cdef int16_t prospects[PROSPECT_INPUTS]
    cdef int32_t sums[FIRST]
    cdef float logits[2]
    cdef int count = settle(mission, head, NULL, legal)
    cdef int action, player
    cdef Context c
    while count and head.round < first_round + HORIZON:
        action = (advise_in_haste if second_opinion else advise)(mission, head, legal, count, &head.rng)
        count = step(mission, head, action, NULL, legal)
    init_context(&c, mission, head, NULL)
    if head.ending:
        values[0], wins[0] = final_score(&c), head.ending == Ending.GOALS_MET
    else:
        read_situation(&c, situation)
        describe_prospects(&c, prospects)
        begin_sums(&data_of(&c).networks.value, situation, sums)
        finish_sums(&data_of(&c).networks.value, sums, 0, prospects, PROSPECT_INPUTS, logits)
        values[0], wins[0] = 0.99 * logistic(logits[0]), logistic(logits[1])  # A win in hand beats any hope of one.
    for _ in range(head.round - first_round):
        values[0] *= 0.99  # and an early one a late one, or else the search would never hurry
    for player in range(c.mission.players):
        values[player], wins[player] = values[0], wins[0]
