"""A survivor's cards: gaining, losing, rearranging, combining and trading them."""

from libc.string cimport memset

from zcore.bits cimport lowest, pop_lowest
from zcore.board.codes cimport Event, Job, Prompt
from zcore.board.position cimport MAX_RESERVE, actor, ask, discards, is_in, note_lost_cards, pop, push_for, top
from zcore.board.tables cimport Item
from zcore.sink cimport tell


cdef inline void sort_cards(Card* cards, int count) noexcept nogil:
    cdef int i, j
    for i in range(1, count):
        j = i
        while j > 0 and cards[j - 1] > cards[j]:
            cards[j - 1], cards[j] = cards[j], cards[j - 1]
            j -= 1


cdef void tidy(Table* t, int who) noexcept nogil:
    cdef Survivor* survivor = &t.team[who]
    cdef int event[4 + MAX_RESERVE]
    cdef Word stored
    cdef int i
    if survivor.hands[0] < survivor.hands[1]:
        survivor.hands[0], survivor.hands[1] = survivor.hands[1], survivor.hands[0]
    sort_cards(survivor.reserve, survivor.stored)
    stored = in_reserve(survivor)
    survivor.carried = in_hands(survivor) | stored
    survivor.spare_weapon = stored & t.tables.held != 0
    if t.sink:
        event[0], event[1], event[2], event[3] = Event.INVENTORY_CHANGED, who, survivor.hands[0], survivor.hands[1]
        for i in range(survivor.stored):
            event[4 + i] = survivor.reserve[i]
        t.sink.record(t.sink, event, 4 + survivor.stored)


cdef void gain(Table* t, int who, Card card) noexcept nogil:
    cdef Survivor* survivor = &t.team[who]
    # Play never fills the reserve. The guard is for a forged position.
    if survivor.stored < MAX_RESERVE:
        survivor.reserve[survivor.stored] = card
        survivor.stored += 1
    tidy(t, who)


cdef inline Card* spare_copy(Survivor* survivor, int item) noexcept nogil:
    """The copy that is missed least: an empty gun before a loaded one, then the reserve before a hand."""
    cdef Card wanted
    cdef int i
    for wanted in range(card_of(item) + 1, card_of(item) - 1, -1):
        for i in range(survivor.stored):
            if survivor.reserve[i] == wanted:
                return &survivor.reserve[i]
        if survivor.hands[0] == wanted:
            return &survivor.hands[0]
        if survivor.hands[1] == wanted:
            break
    return &survivor.hands[1]


cdef Card give_up(Table* t, int who, int item, Card replacement) noexcept nogil:
    cdef Survivor* survivor = &t.team[who]
    cdef Card* slot = spare_copy(survivor, item)
    cdef Card card = slot[0]
    slot[0] = replacement
    if replacement == 0 and slot >= &survivor.reserve[0]:
        survivor.stored -= 1
        slot[0] = survivor.reserve[survivor.stored]
        survivor.reserve[survivor.stored] = 0
    tidy(t, who)
    return card


cdef void throw_away(Table* t, int who, int item) noexcept nogil:
    cdef const Item* card = &t.tables.items[item]
    cdef Word piled = (card.parts if card.keeps_parts else bit(item)) & t.tables.traits.joins_discards
    tell(t.sink, Event.CARD_DISCARDED, who, item)
    note_lost_cards(t, bit(item))
    while piled:
        item = pop_lowest(&piled)
        if discards(t)[item] < 255:
            discards(t)[item] += 1
            tell(t.sink, Event.CARD_PILED, item, False)


cdef void discard(Table* t, int who, int item) noexcept nogil:
    throw_away(t, who, item)
    give_up(t, who, item, 0)


cdef inline int pick_up_all(Survivor* survivor, Card* cards) noexcept nogil:
    """Moves all the survivor's cards into the array, and returns their count."""
    cdef int count = 0
    cdef int i
    for i in range(2):
        cards[count] = survivor.hands[i]
        count += survivor.hands[i] != 0
        survivor.hands[i] = 0
    for i in range(survivor.stored):
        cards[count] = survivor.reserve[i]
        count += 1
    memset(survivor.reserve, 0, MAX_RESERVE)
    survivor.stored = 0
    return count


cdef void discard_all(Table* t, int who) noexcept nogil:
    cdef Card cards[MAX_RESERVE + 2]
    cdef int i
    for i in range(pick_up_all(&t.team[who], cards)):
        if item_of(cards[i]) != t.tables.wounded:
            throw_away(t, who, item_of(cards[i]))
    tidy(t, who)


cdef void reload_guns(Table* t, int who, bint reserve_too) noexcept nogil:
    cdef Survivor* survivor = &t.team[who]
    cdef Card any_empty = survivor.hands[0] | survivor.hands[1]
    cdef int i
    survivor.hands[0] &= ~1
    survivor.hands[1] &= ~1
    for i in range(survivor.stored if reserve_too else 0):
        any_empty |= survivor.reserve[i]
        survivor.reserve[i] &= ~1
    if is_empty_gun(any_empty):
        tidy(t, who)


cdef void combine(Table* t, int item) noexcept nogil:
    cdef const Item* made = &t.tables.items[item]
    cdef int who = t.position.turn.actor
    cdef Word parts = made.parts
    tell(t.sink, Event.ITEMS_COMBINED, who, item)
    note_lost_cards(t, parts)
    while parts:
        if not made.keeps_parts:
            throw_away(t, who, lowest(parts))
        give_up(t, who, pop_lowest(&parts), 0)
    gain(t, who, card_of(item))
    if made.ranged.kills_all and knows(actor(t), Skill.TWO_COCKTAILS):
        gain(t, who, card_of(item))
    push_for(t, Job.REARRANGING, who)


cdef void arrange(Table* t, int who, int one, int other) noexcept nogil:
    """Holds these two items (-1: any weapon), stores the rest by name, and lets the last spill into a free hand."""
    cdef Survivor* survivor = &t.team[who]
    cdef Card cards[MAX_RESERVE + 2]
    cdef int count = pick_up_all(survivor, cards)
    cdef int i, item
    cdef bint any_weapon
    sort_cards(cards, count)
    for i in range(count):
        item = item_of(cards[i])
        any_weapon = one < 0 and is_in(t.tables.held, item)
        if survivor.hands[0] == 0 and (item == one or any_weapon):
            survivor.hands[0] = cards[i]
        elif survivor.hands[1] == 0 and (item == other or any_weapon):
            survivor.hands[1] = cards[i]
        else:
            survivor.reserve[survivor.stored] = cards[i]
            survivor.stored += 1
    for i in range(2):
        if survivor.hands[i] == 0 and survivor.stored > reserve_slots(survivor):
            survivor.stored -= 1
            survivor.hands[i] = survivor.reserve[survivor.stored]
            survivor.reserve[survivor.stored] = 0
    tidy(t, who)


cdef inline int count_weapons(Table* t, const Survivor* survivor) noexcept nogil:
    cdef Word held = t.tables.held
    cdef int count = (as_set(survivor.hands[0]) & held != 0) + (as_set(survivor.hands[1]) & held != 0)
    cdef int i
    for i in range(survivor.stored):
        count += as_set(survivor.reserve[i]) & held != 0
    return count


cdef void rearrange(Table* t, Task* task) noexcept nogil:
    cdef Survivor* survivor = &t.team[task.who]
    if count_cards(survivor) > 2 + reserve_slots(survivor):
        ask(t, Prompt.ASK_DISCARD, survivor.player)
    elif count_weapons(t, survivor) > 2:
        ask(t, Prompt.ASK_HANDS, survivor.player)
    else:
        hold(t, -1, -1)


cdef void hold(Table* t, int one, int other) noexcept nogil:
    arrange(t, top(t).who, one, other)
    pop(t)


cdef void hand_over(Table* t, int item, bint giving) noexcept nogil:
    cdef int giver = t.position.turn.actor if giving else top(t).who
    cdef int taker = top(t).who if giving else t.position.turn.actor
    if giving:
        t.position.given |= bit(item)
    else:
        t.position.taken |= bit(item)
    tell(t.sink, Event.CARD_PASSED, giver, taker, item)
    gain(t, taker, give_up(t, giver, item, 0))


cdef void end_trade(Table* t) noexcept nogil:
    t.position.given = t.position.taken = 0
    top(t).job = Job.REARRANGING
    push_for(t, Job.REARRANGING, t.position.turn.actor)
