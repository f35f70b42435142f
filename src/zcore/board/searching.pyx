"""The equipment deck: the deal, and searching zones and cars."""

from libc.stdint cimport uint16_t
from libc.string cimport memset

from zcore.bits cimport Word, bit, count_bits, lowest, pop_lowest
from zcore.board.codes cimport Event, Job, Prompt, Skill, Source, Zombie
from zcore.board.combat cimport dual_weapons
from zcore.board.inventory cimport card_of, copies_of, gain, item_of, throw_away
from zcore.board.position cimport (
    A_PIMPMOBILE, A_POLICE_CAR, A_ZONE, MAX_DRAWS, USED_DESTINY, USED_SEARCH, actor, ask, cars, deck, discards,
    is_in, knows, note_lost_cards, pop, push, push_for, top,
)
from zcore.board.spawn cimport place_zombies, run_short
from zcore.board.tables cimport Member
from zcore.protocol cimport CHANCE
from zcore.sink cimport tell


cdef inline bint take_listed(uint16_t* left, const uint8_t* listed, int item) noexcept nogil:
    """Takes the first copy of the item from a short list of cards, of which the set `left` remain."""
    cdef Word places = left[0]
    while places:
        if listed[lowest(places)] == item:
            left[0] &= ~bit(lowest(places))
            return True
        pop_lowest(&places)
    return False


cdef inline void take_from_deck(Table* t, int who, int item) noexcept nogil:
    deck(t)[item] -= 1
    t.position.deck_size -= 1
    tell(t.sink, Event.CARD_DRAWN, who, item, Source.FROM_DECK)


cdef bint fetch(Table* t, int who, int item) noexcept nogil:
    """Gives the survivor a copy out of the deck, if it has one."""
    if deck(t)[item]:
        take_from_deck(t, who, item)
    elif take_listed(&t.position.top_left, t.tables.top_cards, item):
        tell(t.sink, Event.CARD_DRAWN, who, item, Source.FROM_TOP)
    else:
        return False
    gain(t, who, card_of(item))
    return True


cdef void deal(Table* t, Task* task) noexcept nogil:
    cdef Word left = t.position.starters_left
    cdef int item
    while task.who < t.tables.team_size and not t.tables.members[task.who].dealt_to:
        task.who += 1
    if task.who < t.tables.team_size and left:
        ask(t, Prompt.ASK_EQUIPMENT, CHANCE)
        return
    while left:
        item = t.tables.starters[pop_lowest(&left)]
        if deck(t)[item] < 255:
            deck(t)[item] += 1
            t.position.deck_size += 1
            tell(t.sink, Event.CARD_PILED, item, True)
    t.position.starters_left = 0
    pop(t)


cdef void equip(Table* t, Task* task) noexcept nogil:
    cdef int who = task.who
    cdef const Member* member = &t.tables.members[who]
    cdef int i
    task.who += 1
    if task.who == t.tables.team_size:
        pop(t)
    if member.dealt_to:
        for i in range(member.starts_with_count):
            if not fetch(t, who, member.starts_with[i]):
                tell(t.sink, Event.CARD_DRAWN, who, member.starts_with[i], Source.FROM_BOX)
                gain(t, who, card_of(member.starts_with[i]))
        push_for(t, Job.REARRANGING, who)


cdef void start_search(Table* t, int car) noexcept nogil:
    cdef Task* task = push(t, Job.SEARCHING)
    cdef Word carried = actor(t).carried
    cdef int draws = 1
    cdef int item
    t.position.turn.used |= USED_SEARCH
    if car < 0:
        while carried:
            item = pop_lowest(&carried)
            if t.tables.items[item].extra_draws:
                draws += t.tables.items[item].extra_draws * copies_of(actor(t), item)
    else:
        task.stage = A_POLICE_CAR if t.tables.cars[car].police else A_PIMPMOBILE
        cars(t)[car].searched = task.stage == A_PIMPMOBILE
        tell(t.sink, Event.CAR_SEARCHED, t.position.turn.actor, car)
    task.count = min(draws, <int>MAX_DRAWS)


cdef inline Word stops_police_search(Table* t) noexcept nogil:
    return t.tables.weapons | (t.tables.traits.ambush if t.tables.switches.police_aaahh else 0)


cdef bint any_to_draw(Table* t, Word items) noexcept nogil:
    cdef Word on_top = t.position.top_left
    cdef int item
    while on_top:
        if is_in(items, t.tables.top_cards[pop_lowest(&on_top)]):
            return True
    for item in range(t.tables.item_count):
        if is_in(items, item) and (deck(t)[item] or discards(t)[item]):
            return True
    return False


cdef void rebuild_deck(Table* t) noexcept nogil:
    cdef int item
    for item in range(t.tables.item_count):
        deck(t)[item] = discards(t)[item]
        t.position.deck_size += discards(t)[item]
        discards(t)[item] = 0
    tell(t.sink, Event.DECK_REBUILT, False)


cdef void search(Table* t, Task* task) noexcept nogil:
    if task.detail:
        ask(t, Prompt.ASK_DESTINY, actor(t).player)
    elif task.count and task.stage == A_PIMPMOBILE and t.position.pimp_weapons:
        ask(t, Prompt.ASK_EQUIPMENT, CHANCE)
    elif task.count and task.stage != A_PIMPMOBILE and any_to_draw(
        t, ~<Word>0 if task.stage == A_ZONE else stops_police_search(t)
    ):
        if t.position.deck_size == 0 and t.position.top_left == 0:
            rebuild_deck(t)
        ask(t, Prompt.ASK_EQUIPMENT, CHANCE)
    else:
        pop(t)
        push_for(t, Job.REARRANGING, t.position.turn.actor)


cdef const uint8_t* cards_to_draw(Table* t, uint8_t* scratch, int* total) noexcept nogil:
    cdef bint dealing = top(t).job == Job.DEALING
    cdef Word left = t.position.starters_left if dealing else t.position.pimp_weapons
    if not dealing and top(t).stage != A_PIMPMOBILE and t.position.top_left == 0:
        total[0] = t.position.deck_size
        return deck(t)
    memset(scratch, 0, t.tables.item_count)
    if dealing or top(t).stage == A_PIMPMOBILE:
        total[0] = count_bits(left)
        while left:
            scratch[t.tables.starters[lowest(left)] if dealing else lowest(left)] += 1
            pop_lowest(&left)
    else:
        total[0] = scratch[t.tables.top_cards[lowest(t.position.top_left)]] = 1
    return scratch


cdef void find(Table* t, int item) noexcept nogil:
    cdef int who = t.position.turn.actor
    cdef Word matched = dual_weapons(t, actor(t), False) | dual_weapons(t, actor(t), True)
    top(t).count -= 1
    if is_in(t.tables.traits.ambush, item):
        throw_away(t, who, item)
        pop(t)
        run_short(t, place_zombies(t, actor(t).zone, Zombie.WALKER, 1))
        push_for(t, Job.REARRANGING, who)
    else:
        gain(t, who, card_of(item))
        if knows(actor(t), Skill.MATCHING_SET) and is_in(matched, item):
            fetch(t, who, item)


cdef void draw(Table* t, int item) noexcept nogil:
    cdef Task* task = top(t)
    cdef int who = t.position.turn.actor
    if task.job == Job.DEALING:
        take_listed(&t.position.starters_left, t.tables.starters, item)
        tell(t.sink, Event.CARD_DRAWN, task.who, item, Source.FROM_STARTING_CARDS)
        gain(t, task.who, card_of(item))
        task.who += 1
        return
    if task.stage == A_PIMPMOBILE:
        t.position.pimp_weapons &= ~bit(item)
        note_lost_cards(t, t.position.pimp_weapons)
        tell(t.sink, Event.CARD_DRAWN, who, item, Source.FROM_PIMPMOBILE)
        find(t, item)
        return
    if take_listed(&t.position.top_left, t.tables.top_cards, item):
        tell(t.sink, Event.CARD_DRAWN, who, item, Source.FROM_TOP)
    else:
        take_from_deck(t, who, item)
    if task.stage == A_POLICE_CAR and not is_in(stops_police_search(t), item):
        throw_away(t, who, item)
    elif knows(actor(t), Skill.DESTINY) and not (t.position.turn.used & USED_DESTINY):
        task.detail = card_of(item)
    else:
        find(t, item)


cdef void keep_card(Table* t) noexcept nogil:
    cdef int item = item_of(top(t).detail)
    top(t).detail = 0
    find(t, item)


cdef void redraw(Table* t) noexcept nogil:
    t.position.turn.used |= USED_DESTINY
    throw_away(t, t.position.turn.actor, item_of(top(t).detail))
    top(t).detail = 0
