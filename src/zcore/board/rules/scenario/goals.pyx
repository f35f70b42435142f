"""Goals and losing conditions. Both are conditions, measured in the same way."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from zcore.board.model.codes cimport ConditionKind, Op, Prompt, Slot, Status, SurvivorCount
from zcore.board.model.fields cimport Position, Roll, Scope, Task
from zcore.board.model.jobs cimport Job, Phase
from zcore.board.model.parts cimport cars, cleared_zones, kills, remains, rooms_to_fill, trigger_states
from zcore.board.model.position cimport actor, ask, cargo_of, is_in, playing, survivors_in, with_status
from zcore.board.model.scopes cimport forget_effects, passes, scope_at, value_of
from zcore.board.model.script cimport Formula, Node
from zcore.board.rules.map.changes cimport lying_of
from zcore.board.rules.scenario.goal_cards cimport too_few_cards
from zcore.board.rules.survivors.inventory cimport copies_of
from zcore.board.rules.zombies.counts cimport forget_step, has_zombies
from zcore.board.rules.zombies.rows cimport types_among
from zcore.board.rules.zombies.spawn cimport active_spawns
from zcore.codes cimport GAME_OVER
from zcore.util.bits cimport Cursor, advance, clear, count_bits, each, each_common, has, lowest
from zcore.util.wide cimport contains, only


cdef inline Progress out_of(int done, int needed) noexcept nogil:
    return Progress(min(done, max(needed, 1)), max(needed, 1))


cdef int survivors_needed(Context* c, const Condition* condition, Word living) noexcept nogil:
    if condition.survivors == SurvivorCount.LIVING:
        return count_bits(living & ~c.mission.companions)
    if condition.survivors == SurvivorCount.ALL:
        return c.mission.team_size - count_bits(with_status(c, Status.WAITING) | c.mission.companions)
    return condition.count


cdef int loaded_in(Context* c, Word some_cars, int item) noexcept nogil:
    cdef int count = 0
    while some_cars and contains(c.mission.traits.cargo, item):
        count += cargo_of(c, pop_lowest(&some_cars), item)[0]
    return count


cdef inline int next_wanted(Context* c, const Condition* condition, int item) noexcept nogil:
    """The first item from this one on that the condition counts, or the number of items. It counts few."""
    cdef Word eight
    while item < c.mission.item_count:
        memcpy(&eight, <const uint8_t*>condition.items + item, 8)  # What lies past the last is in the struct too.
        if eight:
            return min(item + lowest(eight) // 8, c.mission.item_count)
        item += 8
    return c.mission.item_count


cdef Progress add_items(Context* c, const Condition* condition, Word holders, Progress total) noexcept nogil:
    cdef Cursor zones
    cdef Word left
    cdef int item = next_wanted(c, condition, 0)
    cdef int held
    while item < c.mission.item_count:
        held, left = loaded_in(c, c.position.escaped_cars if condition.in_cars else 0, item), holders
        while left:
            held += copies_of(&c.team[pop_lowest(&left)], item)
        zones = each(condition.zones, c.words)
        while condition.kind == ConditionKind.IF_DELIVER and advance(&zones):
            held += lying_of(c, zones.at, item)[0]
        total.done += min(held, condition.items[item])
        total.needed += condition.items[item]
        item = next_wanted(c, condition, item + 1)
    return total


cdef Progress escapees(Context* c, const Condition* condition) noexcept nogil:
    cdef Word escaped = with_status(c, Status.ESCAPED)
    cdef int needed = survivors_needed(c, condition, escaped | c.position.on_board)
    cdef Word counted = holding_enough(c, condition, escaped)
    cdef Progress total = out_of(count_bits(counted & ~c.mission.companions), needed)
    total.done += count_bits(counted & condition.named)
    total.needed += count_bits(condition.named)
    return add_items(c, condition, escaped, total)


cdef inline int zone_of_remains(Context* c) noexcept nogil:
    """Where the attack under way is about to leave zombies, or -1. That zone is not clear."""
    cdef const Roll* roll = &c.position.rolls[c.position.rolls[0].dice == 0]
    if not (c.mission.leaving and types_among(remains(c), c.width)):
        return -1
    return roll.zone if roll.dice else actor(c).zone  # A car is between two of its rolls.


cdef Progress occupants(Context* c, const Condition* condition) noexcept nogil:
    cdef int needed = survivors_needed(c, condition, c.position.on_board)
    cdef Word left = c.position.on_board
    cdef Word together, counted
    cdef int awaiting = zone_of_remains(c) if condition.clear else -1
    cdef int most = 0
    cdef int zone, who
    while left:
        zone = c.team[pop_lowest(&left)].zone
        if has(condition.zones, zone) and not (condition.clear and (has_zombies(c, zone) or zone == awaiting)):
            counted, together = 0, survivors_in(c, zone)
            while together:
                who = pop_lowest(&together)
                counted |= <Word>(c.team[who].car != 0 or not condition.in_cars) << who
            together = counted & ~c.mission.companions
            most = max(most, min(count_bits(together), needed - count_bits(condition.named & ~counted)))
    return out_of(most, needed)


cdef bint is_overrun(Context* c, const Condition* condition) noexcept nogil:
    cdef Cursor zones = each_common(condition.zones, c.zombie_zones, c.words)
    cdef int awaiting = zone_of_remains(c)
    return advance(&zones) or awaiting >= 0 and has(condition.zones, awaiting)


cdef int loaded(Context* c, const Condition* condition) noexcept nogil:
    cdef int count = 0
    cdef int car, item
    for car in range(c.mission.car_count):
        if has(condition.zones, cars(c)[car].zone):
            for item in range(c.mission.item_count):
                if condition.items[item]:
                    count += cargo_of(c, car, item)[0]
    return count


cdef inline bint is_round_over(Context* c) noexcept nogil:
    """The triggers of the end phase come first."""
    return c.position.phase == Phase.END and c.position.tasks[0].job != Job.END_PHASE


cdef Progress measure(Context* c, const Condition* condition) noexcept nogil:
    cdef Position* position = c.position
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
        done = min(position.head.round - (not is_round_over(c)), <unsigned>condition.count)
    elif condition.kind == ConditionKind.IF_OPEN_DOORS:
        for i in range(c.mission.door_words):
            done += count_bits(c.open_doors[i])
        return out_of(done, c.mission.door_count)
    elif condition.kind == ConditionKind.IF_DEATHS:
        done = count_bits(with_status(c, Status.DEAD))
    elif condition.kind == ConditionKind.IF_ZOMBIES_LEAVE:
        done = position.zombies_gone
    elif condition.kind == ConditionKind.IF_OVERRUN:
        done = is_overrun(c, condition)
    elif condition.kind == ConditionKind.IF_CLEAR_ZOMBIES:
        done = not is_overrun(c, condition)
    elif condition.kind == ConditionKind.IF_DELIVER:
        return add_items(c, condition, 0, Progress(0, 0))
    return out_of(done, condition.count)


cdef Progress compare(Context* c, int node) noexcept nogil:
    """An expression such as `charges >= 4` says how far it has come, and any other only whether it holds."""
    cdef const Node* test = &c.mission.nodes[node]
    cdef Scope nothing = scope_at(-1, -1)
    cdef int done, needed
    if test.op not in (Op.OP_AT_LEAST, Op.OP_MORE):
        return Progress(passes(c, node, nothing), 1)
    done, needed = value_of(c, test.a, nothing), value_of(c, test.b, nothing) + (test.op == Op.OP_MORE)
    return out_of(max(done, 0), needed) if needed > 0 else Progress(done >= needed, 1)


cdef void work_out(Context* c, const Condition* written, Condition* out) noexcept nogil:
    cdef const Formula* formula
    cdef int i, number
    out[0] = written[0]
    for i in range(written.formulas.count):
        formula = &written.formulas.each[i]
        number = max(formula.least, min(value_of(c, formula.node, scope_at(-1, -1)), formula.most))
        if formula.slot == Slot.AMOUNT_SLOT:
            out.count = number
        else:
            out.items[formula.slot - Slot.COUNTS_SLOT] = number


cdef Progress measure_with_formulas(Context* c, const Condition* written) noexcept nogil:
    cdef Condition condition
    work_out(c, written, &condition)
    cdef Progress found = measure(c, &condition)
    return found if found.needed else Progress(1, 1)


cdef Progress progress_of(Context* c, const Condition* condition) noexcept nogil:
    if condition.kind == ConditionKind.IF_CONDITION:
        return compare(c, condition.condition)
    cdef Progress found = measure_with_formulas(c, condition) if condition.formulas.count else measure(c, condition)
    if found.done == found.needed and not passes(c, condition.condition, scope_at(-1, -1)):
        found.done -= 1
    return found


cdef bint goals_hold(Context* c, int count) noexcept nogil:
    cdef int goal
    for goal in range(count):
        if not holds(c, &c.mission.goals[goal]):
            return False
    return True


cdef bint too_few_left(Context* c, const Condition* goal) noexcept nogil:
    cdef Word gone
    if goal.kind != ConditionKind.IF_ESCAPE and goal.kind != ConditionKind.IF_OCCUPY:
        return False
    gone = with_status(c, Status.DEAD)
    if goal.kind == ConditionKind.IF_OCCUPY:
        gone |= with_status(c, Status.ESCAPED)
    if goal.named & gone:
        return True
    if goal.survivors == SurvivorCount.ALL:
        return gone & ~c.mission.companions != 0
    gone |= c.mission.companions
    return goal.survivors == SurvivorCount.NUMBER and c.mission.team_size - count_bits(gone) < goal.count


cdef inline bint is_setting_up(Context* c) noexcept nogil:
    cdef Word triggers = c.mission.waiting_for[<int>ConditionKind.IF_SETUP]
    cdef const Task* task = &c.position.tasks[1]
    if not triggers or c.position.phase == Phase.SETUP:
        return triggers != 0
    if task.job == Job.FIRING and is_in(triggers, task.detail):
        return True
    triggers &= c.position.busy_triggers
    while triggers:
        if trigger_states(c)[pop_lowest(&triggers)].due[c.mission.team_size]:
            return True
    return False


cdef inline bint awaits_an_escape(Context* c) noexcept nogil:
    return c.mission.escape_goal >= 0 and not with_status(c, Status.ESCAPED)


cdef void check_end(Context* c) noexcept nogil:
    cdef int i
    c.needs_end_check = c.mission.checks_end_every_step
    if is_setting_up(c) and playing(c):
        return
    # Where the team must escape, the other goals, which may be costly, need no look until someone has.
    if c.mission.goal_count and not awaits_an_escape(c) and goals_hold(c, c.mission.goal_count):
        end_game(c, Ending.GOALS_MET)
        return
    if playing(c) == 0:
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
    if c.mission.companions and c.mission.companions & with_status(c, Status.DEAD):
        end_game(c, Ending.GOAL_IMPOSSIBLE)


cdef void end_game(Context* c, Ending ending) noexcept nogil:
    cdef Position* position = c.position
    position.head.ending = ending
    ask(c, Prompt.NO_PROMPT, GAME_OVER)
    memset(position.tasks, 0, sizeof(position.tasks))
    memset(position.rolls, 0, sizeof(position.rolls))
    memset(&position.turn, 0, sizeof(position.turn))
    position.depth = position.spawns_due = 0
    position.given = position.taken = only(-1)
    forget_step(c)
    forget_effects(c)
    clear(cleared_zones(c), c.words)
    clear(rooms_to_fill(c), c.words)


cdef double progress(Context* c) noexcept nogil:
    cdef double total = 0
    cdef Progress found
    cdef int goal
    for goal in range(c.mission.goal_count):
        found = progress_of(c, &c.mission.goals[goal])
        total += <double>found.done / found.needed
    return total / max(c.mission.goal_count, 1)
