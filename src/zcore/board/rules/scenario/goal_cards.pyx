"""Whether the cards that the goals ask for can still be had.

A card in the deck or its discards counts as one that can. Where there is doubt the count is high, so that no game ends
while it could be won.
"""

from libc.string cimport memcpy, memset

from zcore.board.model.codes cimport MAX_ITEMS, MAX_SURVIVORS, ConditionKind, EffectKind, Status, SurvivorCount
from zcore.board.model.content cimport Item
from zcore.board.model.fields cimport Task
from zcore.board.model.jobs cimport Job, Stage
from zcore.board.model.parts cimport cars, deck, discards, occasions, trigger_states
from zcore.board.model.position cimport cargo_of, is_in, with_status
from zcore.board.model.scopes cimport effects_of
from zcore.board.model.script cimport Condition, Effect, Effects
from zcore.board.rules.map.changes cimport equipment_deck, lying_of, total_of
from zcore.board.rules.survivors.inventory cimport carried, copies_of, item_of
from zcore.util.bits cimport Word, count_bits, pop_lowest
from zcore.util.wide cimport Wide, any_in, common, contains, only, pop_least

cdef enum:
    ENDLESS = 1 << 20


cdef void add_gifts(const Effects* effects, int first, int times, int* counts) noexcept nogil:
    cdef const Effect* effect
    cdef int i, j
    for i in range(first, effects.count):
        effect = &effects.each[i]
        if effect.kind == EffectKind.DO_GIVE and effect.subject >= 0:
            counts[effect.subject] = min(counts[effect.subject] + times, <int>ENDLESS)
        for j in range(effect.item_count if effect.kind in (EffectKind.DO_PLACE_ITEMS, EffectKind.DO_RECRUIT) else 0):
            counts[effect.items[j]] = min(counts[effect.items[j]] + times, <int>ENDLESS)


cdef bint is_due(Context* c, int trigger) noexcept nogil:
    cdef int i
    for i in range(c.mission.occasion_slots):
        if occasions(c)[i].trigger == trigger + 1:
            return True
    return total_of(trigger_states(c)[trigger].due, MAX_SURVIVORS + 1) > 0


cdef void add_cards_to_come(Context* c, int* counts) noexcept nogil:
    """Those on top of the deck, in pimpmobiles and in effects to come, and the one that Destiny weighs."""
    cdef Word left = c.position.top_left
    cdef const Task* task
    cdef int pimpmobile_searches = 0
    cdef Wide found = c.position.pimp_weapons
    cdef int i
    while left:
        counts[c.mission.top_cards[pop_lowest(&left)]] += 1
    for i in range(c.mission.objective_count):
        if not is_in(c.position.tokens_taken, i):
            add_gifts(&c.mission.objectives[i].effects, 0, 1, counts)
    for i in range(c.mission.trigger_count):
        if not trigger_states(c)[i].spent or is_due(c, i):
            add_gifts(&c.mission.triggers[i].effects, 0, ENDLESS if c.mission.triggers[i].repeat else 1, counts)
    for i in range(c.mission.car_count):
        pimpmobile_searches += not (c.mission.cars[i].police or cars(c)[i].searched)
    for i in range(c.position.depth):
        task = &c.position.tasks[i]
        if task.job in (Job.REWARDING, Job.FIRING):
            add_gifts(effects_of(c, task), task.count, 1, counts)
        elif task.job == Job.SEARCHING and task.detail:
            counts[item_of(task.detail)] += 1
        elif task.job == Job.SEARCHING and task.stage == Stage.PIMPMOBILE:
            pimpmobile_searches += task.count
    while pimpmobile_searches and any_in(found):
        counts[pop_least(&found)] += 1


cdef void add_combinations(Context* c, int* counts) noexcept nogil:
    """What can be made of the counted cards, and the parts that come back out of what has been made."""
    cdef int whole[MAX_ITEMS]
    cdef const Item* made
    cdef Wide combined = c.mission.traits.combined
    cdef Wide parts
    cdef int item, part, times
    memcpy(whole, counts, sizeof(whole))
    while any_in(combined):
        item = pop_least(&combined)
        made = &c.mission.items[item]
        parts = common(made.parts, c.mission.traits.joins_discards) if made.keeps_parts else only(-1)
        while any_in(parts):
            counts[pop_least(&parts)] += whole[item]
    combined = c.mission.traits.combined
    while any_in(combined):
        item = pop_least(&combined)
        made = &c.mission.items[item]
        parts, times = made.parts, ENDLESS
        while any_in(parts):
            part = pop_least(&parts)
            if made.keeps_parts:
                times = min(times, counts[part] - whole[item] * contains(c.mission.traits.joins_discards, part))
            elif counts[part] == 0 or not contains(c.mission.traits.joins_discards, part):
                times = min(times, counts[part])
        counts[item] += times * (2 if made.ranged.kills_all else 1)  # as with Two Cocktails


cdef void count_obtainable(Context* c, bint with_escaped, int* counts) noexcept nogil:
    cdef Wide items = c.mission.traits.goal_cards
    cdef int item, i
    memset(counts, 0, MAX_ITEMS * sizeof(int))
    while any_in(items):
        item = pop_least(&items)
        counts[item] = deck(c)[item] + discards(c)[item] + ENDLESS * contains(c.mission.endless_gifts, item)
        for i in range(c.mission.team_size):
            if c.team[i].status == Status.ALIVE:
                counts[item] += copies_of(&c.team[i], item)
        for i in range(c.mission.equipment_deck_count):
            counts[item] += equipment_deck(c, i + 1)[item]
        for i in range(c.mission.zone_count if contains(c.mission.traits.portable, item) else 0):
            counts[item] += lying_of(c, i, item)[0]
        if contains(c.mission.traits.cargo, item):
            for i in range(c.mission.car_count):
                counts[item] += cargo_of(c, i, item)[0]
    add_cards_to_come(c, counts)
    add_combinations(c, counts)
    for i in range(c.mission.team_size):
        items = carried(&c.team[i]) if with_escaped and c.team[i].status == Status.ESCAPED else only(-1)
        while any_in(items):
            item = pop_least(&items)
            counts[item] += copies_of(&c.team[i], item)


cdef bint too_few_to_hold(Context* c, const Condition* escape, const int* counts) noexcept nogil:
    """For `each_holding`. Where the living are to escape, one card will do, since the others may yet die."""
    cdef Wide items = escape.holding
    cdef int needed = 1
    if escape.survivors == SurvivorCount.ALL:
        needed = c.mission.team_size - count_bits(with_status(c, Status.WAITING) | c.mission.companions)
    elif escape.survivors == SurvivorCount.NUMBER and not escape.formulas.count:
        needed = escape.count
    while any_in(items):
        needed -= counts[pop_least(&items)]
    return needed > 0


cdef bint too_few_cards(Context* c) noexcept nogil:
    cdef int spare[MAX_ITEMS]
    cdef int on_board[MAX_ITEMS]
    cdef const Condition* goal
    cdef int item, i, held, delivered, load
    count_obtainable(c, True, spare)
    count_obtainable(c, False, on_board)
    for i in range(c.mission.goal_count):
        if any_in(c.mission.goals[i].holding) and too_few_to_hold(c, &c.mission.goals[i], spare):
            return True
    for item in range(c.mission.item_count):
        held = delivered = 0
        for i in range(c.mission.goal_count):
            goal = &c.mission.goals[i]
            if goal.kind == ConditionKind.IF_DELIVER and not goal.formulas.count:
                delivered = max(delivered, goal.items[item])
            elif goal.kind != ConditionKind.IF_LOAD_CARS and not goal.formulas.count:
                held = max(held, goal.items[item])
        spare[item] -= held + delivered
        on_board[item] -= delivered
        if spare[item] < 0 or on_board[item] < 0:
            return True
    for i in range(c.mission.goal_count):
        goal = &c.mission.goals[i]
        if goal.kind == ConditionKind.IF_LOAD_CARS:
            load = 0
            for item in range(c.mission.item_count):
                load += min(spare[item], on_board[item]) if goal.items[item] else 0
            if load < goal.count:
                return True
    return False
