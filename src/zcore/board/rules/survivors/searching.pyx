"""The equipment deck: the deal, and searching zones and cars."""

from libc.stdint cimport uint16_t
from libc.string cimport memset

from zcore.board.model.codes cimport (
    MAX_COPIES, MAX_DRAWS, MAX_ITEMS, USED_DESTINY, USED_SEARCH, ConditionKind, Event, Prompt, Zombie,
)
from zcore.board.model.fields cimport Survivor
from zcore.board.model.jobs cimport Job, Stage
from zcore.board.model.mission cimport Member, Zone
from zcore.board.model.parts cimport cars, deck, discards, looted_zones
from zcore.board.model.position cimport actor, ask, has_skill, is_in, note_lost_cards, pop, push, push_for, top
from zcore.board.model.scopes cimport Scope, scope_at
from zcore.board.model.skills cimport Skill
from zcore.board.rules.map.changes cimport equipment_deck, total_of
from zcore.board.rules.scenario.happenings cimport happen, set_off_by_card
from zcore.board.rules.survivors.combat cimport dual_weapons
from zcore.board.rules.survivors.inventory cimport (
    card_of, carried, copies_of, gain, has_room, item_of, pass_starter, throw_away,
)
from zcore.board.rules.zombies.spawn cimport place_zombies, run_short
from zcore.codes cimport CHANCE
from zcore.sink cimport tell
from zcore.util.bits cimport Word, add, bit, has, lowest, pop_lowest
from zcore.util.wide cimport all_below, any_in, contains, least, merged, only, pop_least, remove_from


cdef inline bint take_listed(uint16_t* left, const uint8_t* listed, int item) noexcept nogil:
    """Takes the first copy of the item from a short list of cards, of which the set `left` remain."""
    cdef Word places = left[0]
    while places:
        if listed[lowest(places)] == item:
            left[0] &= ~bit(lowest(places))
            return True
        pop_lowest(&places)
    return False


cdef inline void take_from_deck(Context* c, int who, int item) noexcept nogil:
    deck(c)[item] -= 1
    c.position.deck_size -= 1
    tell(c.sink, Event.CARD_DRAWN, who, item, Source.FROM_DECK)


cdef Source take_card(Context* c, int who, int item, uint8_t* own_deck) noexcept nogil:
    cdef Source source = Source.FROM_BOX
    if own_deck and own_deck[item]:
        own_deck[item] -= 1
        source = Source.FROM_ZONE_DECK
    elif take_listed(&c.position.top_left, c.mission.top_cards, item):
        source = Source.FROM_TOP
    elif deck(c)[item]:
        take_from_deck(c, who, item)
        return Source.FROM_DECK
    elif discards(c)[item]:
        discards(c)[item] -= 1
        source = Source.FROM_DISCARDS
    elif contains(c.position.pimp_weapons, item):
        remove_from(&c.position.pimp_weapons, item)
        note_lost_cards(c, c.position.pimp_weapons)
        source = Source.FROM_PIMPMOBILE
    tell(c.sink, Event.CARD_DRAWN, who, item, source)
    return source


cdef uint8_t* searched_deck(Context* c) noexcept nogil:
    cdef const Zone* zone = &c.mission.zones[actor(c).zone]
    cdef uint8_t* cards = equipment_deck(c, zone.equipment_deck) if top(c).stage == Stage.ZONE else NULL
    if cards and zone.has_loot and (has(looted_zones(c), actor(c).zone) or not total_of(cards, c.mission.item_count)):
        return NULL
    return cards


cdef bint fetch(Context* c, int who, int item) noexcept nogil:
    """Gives the survivor a copy out of the deck, if it has one."""
    if deck(c)[item]:
        take_from_deck(c, who, item)
    elif take_listed(&c.position.top_left, c.mission.top_cards, item):
        tell(c.sink, Event.CARD_DRAWN, who, item, Source.FROM_TOP)
    else:
        return False
    gain(c, who, card_of(item))
    return True


cdef void add_to_deck(Context* c, int item) noexcept nogil:
    if deck(c)[item] < MAX_COPIES:
        deck(c)[item] += 1
        c.position.deck_size += 1
        tell(c.sink, Event.CARD_PILED, item, True)


cdef inline int next_dealt_to(Context* c, int who) noexcept nogil:
    while who < c.mission.team_size and not c.mission.members[who].dealt_to:
        who += 1
    return who


cdef void deal(Context* c, Task* task) noexcept nogil:
    cdef Word left = c.position.starters_left
    task.who = next_dealt_to(c, task.who)
    if task.who == c.mission.team_size and left and c.mission.switches.deals_all:
        task.who = next_dealt_to(c, 0)
    if task.who < c.mission.team_size and left:
        ask(c, Prompt.ASK_EQUIPMENT, CHANCE)
        return
    while left:
        add_to_deck(c, c.mission.starters[pop_lowest(&left)])
    c.position.starters_left = 0
    pop(c)


cdef void equip(Context* c, Task* task) noexcept nogil:
    cdef int who = task.who
    cdef const Member* member = &c.mission.members[who]
    cdef int i
    task.who += 1
    if task.who == c.mission.team_size:
        pop(c)
    if member.dealt_to:
        for i in range(member.starts_with_count):
            if not fetch(c, who, member.starts_with[i]):
                tell(c.sink, Event.CARD_DRAWN, who, member.starts_with[i], Source.FROM_BOX)
                gain(c, who, card_of(member.starts_with[i]))
        push_for(c, Job.REARRANGING, who)


cdef int extra_draws(Context* c, const Survivor* me) noexcept nogil:
    cdef Wide items = carried(me)
    cdef int extra = has_skill(me, Skill.SEARCH_2_CARDS)
    cdef int item, draws
    while any_in(items):
        item = pop_least(&items)
        draws = c.mission.items[item].extra_draws
        if draws:
            extra = extra + draws * copies_of(me, item) if c.mission.switches.flashlights_add_up else max(extra, draws)
    return extra


cdef void start_search(Context* c, int car) noexcept nogil:
    cdef Task* task = push(c, Job.SEARCHING)
    cdef Scope scope = scope_at(c.position.turn.actor, actor(c).zone)
    cdef bint is_lit = car < 0 or c.mission.cars[car].police and not c.mission.switches.flashlights_add_up
    c.position.turn.used |= USED_SEARCH
    scope.car = car + 1
    happen(c, ConditionKind.IF_SEARCHED, scope, actor(c).zone, 0, 1)
    if car >= 0:
        task.stage = Stage.POLICE_CAR if c.mission.cars[car].police else Stage.PIMPMOBILE
        cars(c)[car].searched = task.stage == Stage.PIMPMOBILE
        tell(c.sink, Event.CAR_SEARCHED, c.position.turn.actor, car)
    task.count = min(1 + (extra_draws(c, actor(c)) if is_lit else 0), <int>MAX_DRAWS)


cdef inline Wide stops_police_search(Context* c) noexcept nogil:
    return merged(c.mission.weapons, c.mission.traits.ambush if c.mission.switches.police_aaahh else only(-1))


cdef bint any_to_draw(Context* c, Wide items) noexcept nogil:
    cdef Word on_top = c.position.top_left
    cdef int item
    while on_top:
        if contains(items, c.mission.top_cards[pop_lowest(&on_top)]):
            return True
    for item in range(c.mission.item_count):
        if contains(items, item) and (deck(c)[item] or discards(c)[item]):
            return True
    return False


cdef void reshuffle_equipment(Context* c) noexcept nogil:
    cdef Word on_top = c.position.top_left
    cdef int item
    c.position.top_left = c.position.deck_size = 0
    while on_top:
        item = c.mission.top_cards[pop_lowest(&on_top)]
        deck(c)[item] += deck(c)[item] < MAX_COPIES
    for item in range(c.mission.item_count):
        deck(c)[item] = min(deck(c)[item] + discards(c)[item], <int>MAX_COPIES)
        c.position.deck_size += deck(c)[item]
        discards(c)[item] = 0
    tell(c.sink, Event.DECK_REBUILT, False, -1)


cdef void search(Context* c, Task* task) noexcept nogil:
    cdef const uint8_t* own_deck = searched_deck(c)
    if not (task.detail or has_room(c, actor(c))):
        task.count = 0
    if task.detail:
        ask(c, Prompt.ASK_DESTINY, actor(c).player)
    elif task.count and own_deck and total_of(own_deck, c.mission.item_count):
        ask(c, Prompt.ASK_EQUIPMENT, CHANCE)
    elif task.count and task.stage == Stage.PIMPMOBILE and any_in(c.position.pimp_weapons):
        ask(c, Prompt.ASK_EQUIPMENT, CHANCE)
    elif task.count and task.stage != Stage.PIMPMOBILE and own_deck == NULL and any_to_draw(
        c, all_below(MAX_ITEMS) if task.stage == Stage.ZONE else stops_police_search(c)
    ):
        if c.position.deck_size == 0 and c.position.top_left == 0:
            reshuffle_equipment(c)
        ask(c, Prompt.ASK_EQUIPMENT, CHANCE)
    else:
        if task.count:
            tell(c.sink, Event.NOTHING_FOUND, c.position.turn.actor)
        pop(c)
        push_for(c, Job.REARRANGING, c.position.turn.actor)


cdef const uint8_t* common_deck(Context* c, uint8_t* scratch, int* total) noexcept nogil:
    if c.position.top_left == 0:
        total[0] = c.position.deck_size
        return deck(c)
    memset(scratch, 0, c.mission.item_count)
    total[0] = scratch[c.mission.top_cards[lowest(c.position.top_left)]] = 1
    return scratch


cdef const uint8_t* cards_to_draw(Context* c, uint8_t* scratch, int* total) noexcept nogil:
    cdef bint dealing = top(c).job == Job.DEALING
    cdef Wide left = Wide(c.position.starters_left, 0) if dealing else c.position.pimp_weapons
    if not dealing and searched_deck(c):
        total[0] = total_of(searched_deck(c), c.mission.item_count)
        return searched_deck(c)
    if not dealing and top(c).stage != Stage.PIMPMOBILE:
        return common_deck(c, scratch, total)
    memset(scratch, 0, c.mission.item_count)
    total[0] = 0
    while any_in(left):
        scratch[c.mission.starters[least(left)] if dealing else least(left)] += 1
        total[0] += 1
        pop_least(&left)
    return scratch


cdef void keep_found(Context* c, int who, int item) noexcept nogil:
    cdef const Survivor* me = &c.team[who]
    cdef Wide matched = merged(dual_weapons(c, me, False), dual_weapons(c, me, True))
    gain(c, who, card_of(item))
    if has_skill(me, Skill.MATCHING_SET) and contains(matched, item):
        fetch(c, who, item)


cdef void find(Context* c, int item) noexcept nogil:
    cdef int who = c.position.turn.actor
    top(c).count -= 1
    set_off_by_card(c, ConditionKind.IF_ITEM_FOUND, who, item)
    if contains(c.mission.traits.ambush, item):
        throw_away(c, who, item)
        pop(c)
        place_zombies(c, actor(c).zone, Zombie.WALKER, 1)
        run_short(c)
        push_for(c, Job.REARRANGING, who)
    else:
        keep_found(c, who, item)


cdef void deal_card(Context* c, int who, int item) noexcept nogil:
    cdef int last = c.mission.starter_count - 1
    if take_listed(&c.position.starters_left, c.mission.starters, item):
        tell(c.sink, Event.CARD_DRAWN, who, item, Source.FROM_STARTING_CARDS)
        pass_starter(c, item, -1, who)
    else:  # A real table has dealt another card, which takes the place of the last.
        while not is_in(c.position.starters_left, last):
            last -= 1
        c.position.starters_left &= ~bit(last)
        take_card(c, who, item, NULL)
    gain(c, who, card_of(item))


cdef void draw(Context* c, int item) noexcept nogil:
    cdef Task* task = top(c)
    cdef int who = c.position.turn.actor
    if task.job == Job.DEALING:
        deal_card(c, task.who, item)
        task.who += 1
        return
    if task.stage == Stage.PIMPMOBILE and contains(c.position.pimp_weapons, item):
        remove_from(&c.position.pimp_weapons, item)
        note_lost_cards(c, c.position.pimp_weapons)
        tell(c.sink, Event.CARD_DRAWN, who, item, Source.FROM_PIMPMOBILE)
    else:
        take_card(c, who, item, searched_deck(c))
        if task.stage == Stage.ZONE and c.mission.zones[actor(c).zone].has_loot:
            add(looted_zones(c), actor(c).zone)
    if task.stage == Stage.POLICE_CAR and not contains(stops_police_search(c), item):
        throw_away(c, who, item)
    elif task.stage != Stage.PIMPMOBILE and has_skill(actor(c), Skill.DESTINY) and not (
        c.position.turn.used & USED_DESTINY
    ):
        task.detail = card_of(item)
    else:
        find(c, item)


cdef void keep_card(Context* c) noexcept nogil:
    cdef int item = item_of(top(c).detail)
    top(c).detail = 0
    find(c, item)


cdef void redraw(Context* c) noexcept nogil:
    c.position.turn.used |= USED_DESTINY
    throw_away(c, c.position.turn.actor, item_of(top(c).detail))
    top(c).detail = 0
