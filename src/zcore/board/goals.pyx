"""Goals and losing conditions. Both are conditions, measured in the same way."""

from libc.string cimport memset

from zcore.bits cimport Walk, Word, advance, clear, count_bits, each_common, has, pop_lowest
from zcore.board.codes cimport Phase, Prompt, Quorum, Status, Test
from zcore.board.goal_cards cimport too_few_cards
from zcore.board.inventory cimport copies_of
from zcore.board.position cimport (
    CLEARED, FED, FILLING, Position, ask, cargo, cars, has_zombies, is_in, survivors_in, zone_set,
)
from zcore.board.spawn cimport active_spawns
from zcore.protocol cimport GAME_OVER


cdef inline Tally out_of(int done, int needed) noexcept nogil:
    return Tally(min(done, max(needed, 1)), max(needed, 1))


cdef inline Word with_status(Table* t, Status status) noexcept nogil:
    cdef Word found = 0
    cdef int who
    for who in range(t.tables.team_size):
        found |= <Word>(t.team[who].status == status) << who
    return found


cdef int quorum(Table* t, const Condition* condition, Word living) noexcept nogil:
    if condition.quorum == Quorum.THE_LIVING:
        return count_bits(living)
    if condition.quorum == Quorum.THE_TEAM:
        return t.tables.team_size - count_bits(with_status(t, Status.WAITING))
    return condition.count


cdef Tally add_items(Table* t, const Condition* condition, Word holders, Tally total) noexcept nogil:
    cdef Word left
    cdef int item, held
    for item in range(t.tables.item_count):
        if condition.items[item]:
            held, left = 0, holders
            while left:
                held += copies_of(&t.team[pop_lowest(&left)], item)
            total.done += min(held, condition.items[item])
            total.needed += condition.items[item]
    return total


cdef Tally escapees(Table* t, const Condition* condition) noexcept nogil:
    cdef Word escaped = with_status(t, Status.ESCAPED)
    cdef int needed = quorum(t, condition, escaped | t.position.on_board)
    return add_items(t, condition, escaped, out_of(count_bits(escaped), needed))


cdef Tally occupants(Table* t, const Condition* condition) noexcept nogil:
    cdef Word left = t.position.on_board
    cdef Word together
    cdef int most = 0
    cdef int zone, count
    while left:
        zone = t.team[pop_lowest(&left)].zone
        if has(condition.zones, zone) and not (condition.clear and has_zombies(t, zone)):
            count, together = 0, survivors_in(t, zone)
            while together:
                count += t.team[pop_lowest(&together)].car != 0 or not condition.in_cars
            most = max(most, count)
    return out_of(most, quorum(t, condition, t.position.on_board))


cdef int loaded(Table* t, const Condition* condition) noexcept nogil:
    cdef int count = 0
    cdef int car, item
    for car in range(t.tables.car_count):
        if has(condition.zones, cars(t)[car].zone):
            for item in range(t.tables.item_count):
                if condition.items[item]:
                    count += cargo(t, car, item)[0]
    return count


cdef Tally tally(Table* t, const Condition* condition) noexcept nogil:
    cdef Position* position = t.position
    cdef Walk overrun
    cdef int done = 0
    cdef int i
    if condition.test == Test.TAKE_OBJECTIVES:
        done = count_bits(position.tokens_taken & condition.among)
    elif condition.test == Test.ESCAPE_BOARD:
        return escapees(t, condition)
    elif condition.test == Test.OCCUPY:
        return occupants(t, condition)
    elif condition.test == Test.CARRY:
        return add_items(t, condition, position.on_board | with_status(t, Status.ESCAPED), Tally(0, 0))
    elif condition.test == Test.LOAD_CARS:
        done = loaded(t, condition)
    elif condition.test == Test.REACH_DANGER:
        for i in range(t.tables.team_size):
            done = max(done, t.team[i].xp)
        return out_of(done, t.tables.switches.danger_xp[condition.count - 1]) if condition.count else Tally(1, 1)
    elif condition.test == Test.NEUTRALIZE_SPAWNS:
        done = count_bits(position.neutralized)
        return out_of(done if active_spawns(t) else max(done, 1), done + count_bits(active_spawns(t)))
    elif condition.test == Test.KILL:
        for i in range(4):
            done += position.kills[i] * is_in(condition.among, i)
    elif condition.test == Test.ROUNDS:
        done = min(position.head.round - (position.phase != Phase.END), <unsigned>condition.count)
    elif condition.test == Test.OPEN_DOORS:
        for i in range(t.tables.door_words):
            done += count_bits(t.open_doors[i])
        return out_of(done, t.tables.door_count)
    elif condition.test == Test.DEATHS:
        done = count_bits(with_status(t, Status.DEAD))
    elif condition.test == Test.ZOMBIES_LEAVE:
        done = position.zombies_gone
    else:
        overrun = each_common(condition.zones, t.infested, t.words)
        done = advance(&overrun)
    return out_of(done, condition.count)


cdef inline bint holds(Table* t, const Condition* condition) noexcept nogil:
    cdef Tally found = tally(t, condition)
    return found.done == found.needed


cdef bint goals_hold(Table* t, int count) noexcept nogil:
    cdef int goal
    for goal in range(count):
        if not holds(t, &t.tables.goals[goal]):
            return False
    return True


cdef bint too_few_left(Table* t, const Condition* goal) noexcept nogil:
    cdef int dead
    if goal.test != Test.ESCAPE_BOARD and goal.test != Test.OCCUPY:
        return False
    dead = count_bits(with_status(t, Status.DEAD))
    if goal.quorum == Quorum.THE_TEAM:
        return dead > 0
    return goal.quorum == Quorum.A_NUMBER and t.tables.team_size - dead < goal.count


cdef void judge(Table* t) noexcept nogil:
    cdef int i
    t.news = t.tables.watchful
    if t.tables.goal_count and goals_hold(t, t.tables.goal_count):
        end_game(t, Ending.GOALS_MET)
        return
    if t.position.on_board == 0:
        end_game(t, Ending.NOBODY_LEFT)
        return
    for i in range(t.tables.goal_count):
        if too_few_left(t, &t.tables.goals[i]):
            end_game(t, Ending.GOAL_IMPOSSIBLE)
            return
    # During the deal, the cards that are still to be dealt are not counted.
    if t.lost_goal_card and t.position.phase != Phase.SETUP:
        t.lost_goal_card = False
        if too_few_cards(t):
            end_game(t, Ending.GOAL_IMPOSSIBLE)
            return
    for i in range(t.tables.loss_count):
        if holds(t, &t.tables.losses[i]):
            t.position.loss = i
            end_game(t, Ending.LOSS_CONDITION)
            return


cdef void end_game(Table* t, Ending ending) noexcept nogil:
    cdef Position* position = t.position
    position.head.ending = ending
    ask(t, Prompt.NO_PROMPT, GAME_OVER)
    memset(position.tasks, 0, sizeof(position.tasks))
    memset(position.rolls, 0, sizeof(position.rolls))
    memset(&position.turn, 0, sizeof(position.turn))
    position.depth = position.given = position.taken = position.spawns_due = 0
    clear(zone_set(t, FED), t.words)
    clear(zone_set(t, CLEARED), t.words)
    clear(zone_set(t, FILLING), t.words)


cdef double progress(Table* t) noexcept nogil:
    cdef double total = 0
    cdef Tally found
    cdef int goal
    for goal in range(t.tables.goal_count):
        found = tally(t, &t.tables.goals[goal])
        total += <double>found.done / found.needed
    return total / max(t.tables.goal_count, 1)
