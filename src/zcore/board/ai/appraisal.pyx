"""The value of a position: the heuristic plays a few rounds, and a small network judges what is left.

The network sees no zone or mission, only measures that mean the same on any map, and is fitted to predict the
heuristic's own final score.
"""

from libc.math cimport exp, sqrt
from libc.stdint cimport int16_t
from libc.string cimport memset

from zcore.bits cimport Walk, Word, advance, bit, count_bits, each, has, pop_lowest
from zcore.board.ai.errands cimport BREAK_IN, GUARD, MAX_ERRANDS, POST, Agenda, draw_up, finale_zone, walks_to
from zcore.board.ai.gear cimport armament, best_damage, completes, punch
from zcore.board.ai.heuristic cimport advise
from zcore.board.ai.lore cimport FEATURES, HIDDEN, Network, lore_of, walk
from zcore.board.codes cimport Ending, Quorum, Status, Test, Zombie
from zcore.board.engine cimport settle, step
from zcore.board.goals cimport Tally, progress, tally
from zcore.board.inventory cimport count_cards
from zcore.board.position cimport (
    UNEXPLORED, Survivor, count_zombies, danger, horde_in, is_in, lay_out, survivors_in, zone_set,
)
from zcore.board.spawn cimport active_spawns
from zcore.board.tables cimport FAR, MAX_SURVIVORS, MAX_ZONES, Condition
from zcore.protocol cimport MAX_LEGAL, ActionId

cdef enum Feature:
    ALIVE, WOUNDED, ARMS, PUNCH, HEAVY_ARMS, CARDS, OPENERS, WOUNDED_OPENERS, EXPERIENCE, DANGER, HEADROOM, SPAWN_RATE
    ZOMBIES, HEAVY_ZOMBIES, ENGAGED, OVERWHELMED, ADJACENT, NEARBY, RUNNERS_NEAR, HEAVY_NEAR, SCATTER
    ERRANDS, SEALED, ROOMS_TO_OPEN, LONGEST_TOUR, ALL_TOURS, NEAREST_RUNNERS, BLOCKERS, FINALE_FARTHEST, FINALE_MEAN
    SHORTFALL, PROGRESS, SPARE_LIVES, ROUNDS_LEFT, ROUNDS_TO_LAST, PERIL, KILLS_LEFT, XP_LEFT, FIREBOMB, NO_OPENER

cdef enum:
    LONGEST_WALK = 24
    HORIZON = 3  # rounds. A shorter one is quicker, but wins less often in the same time


cdef void measure_team(Table* t, const Agenda* agenda, float* f) noexcept nogil:
    cdef Word left = t.position.on_board
    cdef const Survivor* survivor
    cdef Word carried = 0
    cdef Word others
    cdef int most_xp = 0
    cdef int who, nearest
    while left:
        who = pop_lowest(&left)
        survivor = &t.team[who]
        f[<int>ALIVE] += 1
        f[<int>WOUNDED] += survivor.wounds
        f[<int>ARMS] += armament(t, survivor)
        f[<int>PUNCH] += punch(t, survivor, False)
        f[<int>HEAVY_ARMS] += best_damage(t, survivor) > 1
        f[<int>CARDS] += count_cards(survivor) - survivor.wounds
        f[<int>EXPERIENCE] += survivor.level
        f[<int>OPENERS] += agenda.sealed > 0 and is_in(agenda.openers, who)
        f[<int>WOUNDED_OPENERS] += survivor.wounds * (agenda.sealed > 0 and is_in(agenda.openers, who))
        f[<int>FIREBOMB] += (survivor.carried & lore_of(t).firebombs != 0) + 0.3 * (
            completes(t, carried, survivor.carried) != 0
        )
        carried |= survivor.carried
        most_xp = max(most_xp, survivor.xp)
        nearest, others = 6, t.position.on_board & ~bit(who)
        while others:
            nearest = min(nearest, walk(t, survivor.zone, t.team[pop_lowest(&others)].zone))
        f[<int>SCATTER] += nearest
    f[<int>DANGER] = <int>danger(t)
    f[<int>HEADROOM] = min(t.tables.switches.danger_xp[min(<int>danger(t), 2)] - most_xp, 12) if danger(t) < 3 else 12
    f[<int>SPAWN_RATE] = count_bits(active_spawns(t)) * (1 + <int>danger(t))
    f[<int>NO_OPENER] = agenda.sealed > 0 and agenda.openers == 0


cdef void measure_zombies(Table* t, const Agenda* agenda, float* f) noexcept nogil:
    cdef Walk groups = each(t.infested, t.words)
    cdef Word left
    cdef float might
    cdef int count, heavy, nearest, i
    while advance(&groups):
        count = count_zombies(t, groups.at)
        heavy = horde_in(t, groups.at)[<int>Zombie.FATTY] + 2 * horde_in(t, groups.at)[<int>Zombie.ABOMINATION]
        nearest, left = FAR, t.position.on_board
        while left:
            i = t.team[pop_lowest(&left)].zone
            nearest = min(nearest, t.tables.open_distances[groups.at * t.tables.stride + i])
        f[<int>ZOMBIES] += count
        f[<int>HEAVY_ZOMBIES] += heavy
        f[<int>NEARBY] += count / (1.0 + nearest)
        f[<int>HEAVY_NEAR] += heavy / (1.0 + nearest)
        f[<int>ADJACENT] += count * (nearest == 1)
        f[<int>RUNNERS_NEAR] += horde_in(t, groups.at)[<int>Zombie.RUNNER] * (nearest <= 2)
        if nearest == 0:
            might, left = 0, survivors_in(t, groups.at)
            while left:
                might += 0.5 + 2 * punch(t, &t.team[pop_lowest(&left)], False)
            f[<int>ENGAGED] += min(count, 6)
            f[<int>OVERWHELMED] += min(max(count + heavy - might, 0), 3) * count_bits(survivors_in(t, groups.at))
        for i in range(agenda.count):
            if t.tables.open_distances[groups.at * t.tables.stride + agenda.zones[i]] <= 1:
                f[<int>BLOCKERS] += min(count + heavy, 8)


cdef void measure_errands(Table* t, const Agenda* agenda, float* f) noexcept nogil:
    """Shares the errands out greedily, each to whoever could be done with it first."""
    cdef int16_t scratch[MAX_ZONES]
    cdef const int16_t* row
    cdef int clocks[MAX_SURVIVORS]
    cdef int last[MAX_SURVIVORS]
    cdef int16_t distances[MAX_ERRANDS][MAX_SURVIVORS]
    cdef Word able[MAX_ERRANDS]
    cdef Walk rooms
    cdef Word left
    cdef int i, who, zone, finish, soonest, runner, errand
    for i in range(agenda.count):
        zone = agenda.zones[i]
        row = walks_to(t, zone, scratch)
        able[i] = 0 if agenda.purposes[i] in (GUARD, POST) else t.position.on_board
        if agenda.purposes[i] == BREAK_IN or has(zone_set(t, UNEXPLORED), zone):
            able[i] = agenda.openers or able[i]
            rooms = each(zone_set(t, UNEXPLORED), t.words)
            while advance(&rooms):
                f[<int>ROOMS_TO_OPEN] += t.tables.zones[rooms.at].building == t.tables.zones[zone].building
        soonest = LONGEST_WALK
        for who in range(t.tables.team_size):
            distances[i][who] = min(row[t.team[who].zone], <int>LONGEST_WALK)
            if is_in(t.position.on_board, who):
                soonest = min(soonest, distances[i][who])
        f[<int>NEAREST_RUNNERS] += soonest
        f[<int>ERRANDS] += able[i] != 0
        if agenda.purposes[i] == GUARD:
            f[<int>PERIL] += count_zombies(t, zone)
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
                finish = distances[i][who] if last[who] < 0 else walk(t, last[who], agenda.zones[i])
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


cdef void measure_finale(Table* t, const Agenda* agenda, float* f) noexcept nogil:
    cdef int16_t scratch[MAX_ZONES]
    cdef Word left = t.position.on_board
    cdef const int16_t* row = t.tables.open_distances + t.team[pop_lowest(&left)].zone * t.tables.stride
    cdef int zone = finale_zone(t, agenda, row)
    cdef const Survivor* survivor
    cdef int distance
    if zone < 0:
        return
    row, left = walks_to(t, zone, scratch), t.position.on_board
    while left:
        survivor = &t.team[pop_lowest(&left)]
        distance = min(row[survivor.zone], <int>LONGEST_WALK) + 1 + 3 * (agenda.by_car and not survivor.car)
        f[<int>FINALE_FARTHEST] = max(f[<int>FINALE_FARTHEST], distance)
        f[<int>FINALE_MEAN] += distance / f[<int>ALIVE]
    f[<int>BLOCKERS] += min(count_zombies(t, zone), 8)


cdef void measure_conditions(Table* t, float* f) noexcept nogil:
    cdef const Condition* condition
    cdef Tally found
    cdef int living = 0
    cdef int i, to_go
    for i in range(t.tables.team_size):
        living += t.team[i].status != Status.DEAD
    f[<int>SPARE_LIVES] = living - 1
    f[<int>ROUNDS_LEFT] = 12
    for i in range(t.tables.goal_count + t.tables.loss_count):
        condition = &t.tables.goals[i] if i < t.tables.goal_count else &t.tables.losses[i - t.tables.goal_count]
        found = tally(t, condition)
        to_go = found.needed - found.done
        if i >= t.tables.goal_count:
            if condition.test == Test.ROUNDS:
                f[<int>ROUNDS_LEFT] = min(f[<int>ROUNDS_LEFT], to_go)
            elif condition.test == Test.DEATHS:
                f[<int>SPARE_LIVES] = min(f[<int>SPARE_LIVES], to_go - 1)
            else:
                f[<int>PERIL] += 4.0 / max(to_go, 1)
        elif condition.test in (Test.ESCAPE_BOARD, Test.OCCUPY) and condition.quorum != Quorum.THE_LIVING:
            f[<int>SPARE_LIVES] = min(
                f[<int>SPARE_LIVES], living - condition.count if condition.quorum == Quorum.A_NUMBER else 0
            )
        elif condition.test == Test.ROUNDS:
            f[<int>ROUNDS_TO_LAST] = min(to_go, 20)
        elif condition.test in (Test.KILL, Test.LOAD_CARS):
            f[<int>KILLS_LEFT] += min(to_go * (8 if condition.among == bit(Zombie.ABOMINATION) else 1), 60)
        elif condition.test == Test.REACH_DANGER:
            f[<int>XP_LEFT] = min(to_go, 60)
    f[<int>PROGRESS] = progress(t)


cdef void measure(Table* t, float* f) noexcept nogil:
    cdef Agenda agenda
    cdef int i
    memset(f, 0, FEATURES * sizeof(float))
    draw_up(t, &agenda)
    measure_team(t, &agenda, f)
    measure_zombies(t, &agenda, f)
    measure_errands(t, &agenda, f)
    measure_conditions(t, f)
    if agenda.finale:
        measure_finale(t, &agenda, f)
    # The root keeps a huge map or horde from carrying the network far beyond what it was fitted on.
    for i in range(FEATURES):
        f[i] = sqrt(1 + max(f[i], 0))


cdef double judge(const Network* network, const float* features) noexcept nogil:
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


cdef double final_score(Table* t) noexcept nogil:
    """A loss earns a little for its progress, so that search has a slope to climb where wins are rare."""
    return 1 if t.position.head.ending == Ending.GOALS_MET else 0.2 * progress(t)


cdef void appraise(const void* tables, Head* head, uint32_t first_round, double* values) noexcept nogil:
    cdef ActionId legal[MAX_LEGAL]
    cdef float features[FEATURES]
    cdef int count = settle(tables, head, NULL, legal)
    cdef int player
    cdef Table t
    while count and head.round < first_round + HORIZON:
        count = step(tables, head, advise(tables, head, legal, count, &head.rng), NULL, legal)
    lay_out(&t, tables, head, NULL)
    if head.ending:
        values[0] = final_score(&t)
    else:
        measure(&t, features)
        values[0] = 0.99 * judge(&lore_of(&t).network, features)  # a win in hand beats any hope of one
    for player in range(t.tables.players):
        values[player] = values[0]
