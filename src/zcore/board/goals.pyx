"""Goals and losing conditions. Both are conditions, measured in the same way."""

from libc.string cimport memset

from zcore.bits cimport Cursor, Word, advance, clear, count_bits, each_common, has, pop_lowest
from zcore.board.codes cimport CLEARED_ZONES, ROOMS_TO_FILL, ConditionKind, Phase, Prompt, Status, SurvivorCount
from zcore.board.goal_cards cimport too_few_cards
from zcore.board.inventory cimport copies_of
from zcore.board.position cimport (
    Position, ask, cargo, cars, forget_step, has_zombies, is_in, kills, survivors_in, zone_set,
)
from zcore.board.spawn cimport active_spawns
from zcore.codes cimport GAME_OVER


cdef inline Progress out_of(int done, int needed) noexcept nogil:
    return Progress(min(done, max(needed, 1)), max(needed, 1))


cdef inline Word with_status(Context* c, Status status) noexcept nogil:
    cdef Word found = 0
    cdef int who
    for who in range(c.mission.team_size):
        found |= <Word>(c.team[who].status == status) << who
    return found


cdef int survivors_needed(Context* c, const Condition* condition, Word living) noexcept nogil:
    if condition.survivors == SurvivorCount.LIVING:
        return count_bits(living)
    if condition.survivors == SurvivorCount.ALL:
        return c.mission.team_size - count_bits(with_status(c, Status.WAITING))
    return condition.count


cdef Progress add_items(Context* c, const Condition* condition, Word holders, Progress total) noexcept nogil:
    cdef Word left
    cdef int item, held
    for item in range(c.mission.item_count):
        if condition.items[item]:
            held, left = 0, holders
            while left:
                held += copies_of(&c.team[pop_lowest(&left)], item)
            total.done += min(held, condition.items[item])
            total.needed += condition.items[item]
    return total


cdef Progress escapees(Context* c, const Condition* condition) noexcept nogil:
    cdef Word escaped = with_status(c, Status.ESCAPED)
    cdef int needed = survivors_needed(c, condition, escaped | c.position.on_board)
    return add_items(c, condition, escaped, out_of(count_bits(escaped), needed))


cdef Progress occupants(Context* c, const Condition* condition) noexcept nogil:
    cdef Word left = c.position.on_board
    cdef Word together
    cdef int most = 0
    cdef int zone, count
    while left:
        zone = c.team[pop_lowest(&left)].zone
        if has(condition.zones, zone) and not (condition.clear and has_zombies(c, zone)):
            count, together = 0, survivors_in(c, zone)
            while together:
                count += c.team[pop_lowest(&together)].car != 0 or not condition.in_cars
            most = max(most, count)
    return out_of(most, survivors_needed(c, condition, c.position.on_board))


cdef int loaded(Context* c, const Condition* condition) noexcept nogil:
    cdef int count = 0
    cdef int car, item
    for car in range(c.mission.car_count):
        if has(condition.zones, cars(c)[car].zone):
            for item in range(c.mission.item_count):
                if condition.items[item]:
                    count += cargo(c, car, item)[0]
    return count


cdef Progress progress_of(Context* c, const Condition* condition) noexcept nogil:
    cdef Position* position = c.position
    cdef Cursor overrun
    cdef int done = 0
    cdef int i
    if condition.kind == ConditionKind.IF_TAKE_OBJECTIVES:
        done = count_bits(position.tokens_taken & condition.among)
    elif condition.kind == ConditionKind.IF_ESCAPE:
        return escapees(c, condition)
    elif condition.kind == ConditionKind.IF_OCCUPY:
        return occupants(c, condition)
    elif condition.kind == ConditionKind.IF_CARRY:
        return add_items(c, condition, position.on_board | with_status(c, Status.ESCAPED), Progress(0, 0))
    elif condition.kind == ConditionKind.IF_LOAD_CARS:
        done = loaded(c, condition)
    elif condition.kind == ConditionKind.IF_REACH_DANGER:
        for i in range(c.mission.team_size):
            done = max(done, c.team[i].xp)
        return out_of(done, c.mission.switches.danger_xp[condition.count - 1]) if condition.count else Progress(1, 1)
    elif condition.kind == ConditionKind.IF_NEUTRALIZE_SPAWNS:
        done = count_bits(position.neutralized)
        return out_of(done if active_spawns(c) else max(done, 1), done + count_bits(active_spawns(c)))
    elif condition.kind == ConditionKind.IF_KILL:
        for i in range(c.mission.type_count):
            done += kills(c)[i] * is_in(condition.among, i)
    elif condition.kind in (ConditionKind.IF_SURVIVE, ConditionKind.IF_ROUND_LIMIT):
        done = min(position.head.round - (position.phase != Phase.END), <unsigned>condition.count)
    elif condition.kind == ConditionKind.IF_OPEN_DOORS:
        for i in range(c.mission.door_words):
            done += count_bits(c.open_doors[i])
        return out_of(done, c.mission.door_count)
    elif condition.kind == ConditionKind.IF_DEATHS:
        done = count_bits(with_status(c, Status.DEAD))
    elif condition.kind == ConditionKind.IF_ZOMBIES_LEAVE:
        done = position.zombies_gone
    elif condition.kind == ConditionKind.IF_OVERRUN:
        overrun = each_common(condition.zones, c.zombie_zones, c.words)
        done = advance(&overrun)
    return out_of(done, condition.count)


cdef inline bint holds(Context* c, const Condition* condition) noexcept nogil:
    cdef Progress found = progress_of(c, condition)
    return found.done == found.needed


cdef bint goals_hold(Context* c, int count) noexcept nogil:
    cdef int goal
    for goal in range(count):
        if not holds(c, &c.mission.goals[goal]):
            return False
    return True


cdef bint too_few_left(Context* c, const Condition* goal) noexcept nogil:
    cdef int dead
    if goal.kind != ConditionKind.IF_ESCAPE and goal.kind != ConditionKind.IF_OCCUPY:
        return False
    dead = count_bits(with_status(c, Status.DEAD))
    if goal.survivors == SurvivorCount.ALL:
        return dead > 0
    return goal.survivors == SurvivorCount.NUMBER and c.mission.team_size - dead < goal.count


cdef void check_end(Context* c) noexcept nogil:
    cdef int i
    c.needs_end_check = c.mission.checks_end_every_step
    if c.mission.goal_count and goals_hold(c, c.mission.goal_count):
        end_game(c, Ending.GOALS_MET)
        return
    if c.position.on_board == 0:
        end_game(c, Ending.NOBODY_LEFT)
        return
    for i in range(c.mission.goal_count):
        if too_few_left(c, &c.mission.goals[i]):
            end_game(c, Ending.GOAL_IMPOSSIBLE)
            return
    # During the deal, the cards that are still to be dealt are not counted.
    if c.lost_goal_card and c.position.phase != Phase.SETUP:
        c.lost_goal_card = False
        if too_few_cards(c):
            end_game(c, Ending.GOAL_IMPOSSIBLE)
            return
    for i in range(c.mission.loss_count):
        if holds(c, &c.mission.losses[i]):
            c.position.loss = i
            end_game(c, Ending.LOSS_CONDITION)
            return


cdef void end_game(Context* c, Ending ending) noexcept nogil:
    cdef Position* position = c.position
    position.head.ending = ending
    ask(c, Prompt.NO_PROMPT, GAME_OVER)
    memset(position.tasks, 0, sizeof(position.tasks))
    memset(position.rolls, 0, sizeof(position.rolls))
    memset(&position.turn, 0, sizeof(position.turn))
    position.depth = position.given = position.taken = position.spawns_due = 0
    forget_step(c)
    clear(zone_set(c, CLEARED_ZONES), c.words)
    clear(zone_set(c, ROOMS_TO_FILL), c.words)


cdef double progress(Context* c) noexcept nogil:
    cdef double total = 0
    cdef Progress found
    cdef int goal
    for goal in range(c.mission.goal_count):
        found = progress_of(c, &c.mission.goals[goal])
        total += <double>found.done / found.needed
    return total / max(c.mission.goal_count, 1)
