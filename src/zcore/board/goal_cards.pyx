"""Whether the cards that the goals ask for can still be had.

A card in the deck or its discards counts as one that can. Where there is doubt the count is high, so that no game ends
while it could be won.
"""

from libc.string cimport memcpy, memset

from zcore.bits cimport Word, pop_lowest
from zcore.board.codes cimport Job, Reward, Status, Test
from zcore.board.inventory cimport copies_of, item_of
from zcore.board.position cimport A_PIMPMOBILE, Task, cargo, cars, deck, discards, is_in
from zcore.board.tables cimport MAX_ITEMS, Condition, Item, Objective

cdef enum:
    ENDLESS = 1 << 20


cdef void add_gifts(const Objective* token, int first_effect, int* counts) noexcept nogil:
    cdef int i
    for i in range(first_effect, token.effect_count):
        if token.effects[i].kind == Reward.GIVE_ITEM:
            counts[token.effects[i].subject] += 1


cdef void add_cards_to_come(Table* t, int* counts) noexcept nogil:
    """Those on top of the deck, in pimpmobiles and on objectives, and the one that Destiny weighs."""
    cdef Word left = t.position.top_left
    cdef const Task* task
    cdef int pimpmobile_searches = 0
    cdef int i
    while left:
        counts[t.tables.top_cards[pop_lowest(&left)]] += 1
    for i in range(t.tables.objective_count):
        if not is_in(t.position.tokens_taken, i):
            add_gifts(&t.tables.objectives[i], 0, counts)
    for i in range(t.tables.car_count):
        pimpmobile_searches += not (t.tables.cars[i].police or cars(t)[i].searched)
    for i in range(t.position.depth):
        task = &t.position.tasks[i]
        if task.job == Job.REWARDING:
            add_gifts(&t.tables.objectives[task.count], task.stage, counts)
        elif task.job == Job.SEARCHING and task.detail:
            counts[item_of(task.detail)] += 1
        elif task.job == Job.SEARCHING and task.stage == A_PIMPMOBILE:
            pimpmobile_searches += task.count
    left = t.position.pimp_weapons if pimpmobile_searches else 0
    while left:
        counts[pop_lowest(&left)] += 1


cdef void add_combinations(Table* t, int* counts) noexcept nogil:
    """What can be made of the counted cards, and the parts that come back out of what has been made."""
    cdef int whole[MAX_ITEMS]
    cdef const Item* made
    cdef Word combined = t.tables.traits.combined
    cdef Word parts
    cdef int item, part, times
    memcpy(whole, counts, sizeof(whole))
    while combined:
        item = pop_lowest(&combined)
        made = &t.tables.items[item]
        parts = made.parts & t.tables.traits.joins_discards if made.keeps_parts else 0
        while parts:
            counts[pop_lowest(&parts)] += whole[item]
    combined = t.tables.traits.combined
    while combined:
        item = pop_lowest(&combined)
        made = &t.tables.items[item]
        parts, times = made.parts, ENDLESS
        while parts:
            part = pop_lowest(&parts)
            if made.keeps_parts:
                times = min(times, counts[part] - whole[item] * is_in(t.tables.traits.joins_discards, part))
            elif counts[part] == 0 or not is_in(t.tables.traits.joins_discards, part):
                times = min(times, counts[part])
        counts[item] += times * (2 if made.ranged.kills_all else 1)  # as with Two Cocktails


cdef void count_obtainable(Table* t, bint with_escaped, int* counts) noexcept nogil:
    cdef Word items = t.tables.traits.goal_cards
    cdef int item, i
    memset(counts, 0, MAX_ITEMS * sizeof(int))
    while items:
        item = pop_lowest(&items)
        counts[item] = deck(t)[item] + discards(t)[item]
        for i in range(t.tables.team_size):
            if t.team[i].status == Status.ALIVE:
                counts[item] += copies_of(&t.team[i], item)
        if is_in(t.tables.traits.cargo, item):
            for i in range(t.tables.car_count):
                counts[item] += cargo(t, i, item)[0]
    add_cards_to_come(t, counts)
    add_combinations(t, counts)
    for i in range(t.tables.team_size):
        items = t.team[i].carried if with_escaped and t.team[i].status == Status.ESCAPED else 0
        while items:
            item = pop_lowest(&items)
            counts[item] += copies_of(&t.team[i], item)


cdef bint too_few_cards(Table* t) noexcept nogil:
    cdef int spare[MAX_ITEMS]
    cdef int loadable[MAX_ITEMS]
    cdef const Condition* goal
    cdef int item, i, held, load
    count_obtainable(t, True, spare)
    count_obtainable(t, False, loadable)
    for item in range(t.tables.item_count):
        held = 0
        for i in range(t.tables.goal_count):
            if t.tables.goals[i].test != Test.LOAD_CARS:
                held = max(held, t.tables.goals[i].items[item])
        spare[item] -= held
        if spare[item] < 0:
            return True
    for i in range(t.tables.goal_count):
        goal = &t.tables.goals[i]
        if goal.test == Test.LOAD_CARS:
            load = 0
            for item in range(t.tables.item_count):
                load += min(spare[item], loadable[item]) if goal.items[item] else 0
            if load < goal.count:
                return True
    return False
