"""A survivor's cards: gaining, losing, rearranging, combining and trading them."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from zcore.board.model.codes cimport HANDS, MAX_COPIES, MAX_SLOTLESS, MAX_SURVIVORS, ConditionKind, Event, Prompt
from zcore.board.model.content cimport Item, add_skills
from zcore.board.model.jobs cimport Job
from zcore.board.model.mission cimport CompiledMission
from zcore.board.model.parts cimport discards, skill_changes, starter_owners, ultrared
from zcore.board.model.position cimport actor, ask, followers_of, gain_xp, is_in, note_lost_cards, pop, push_for, top
from zcore.board.model.skills cimport COUNTED_SKILLS
from zcore.board.rules.map.changes cimport lay_card, lying_of
from zcore.board.rules.scenario.happenings cimport set_off_by_card
from zcore.protocol cimport require
from zcore.sink cimport tell
from zcore.util.bits cimport Word, pop_lowest
from zcore.util.wide cimport contains, is_subset, least


cdef inline void sort_cards(Card* cards, int count) noexcept nogil:
    cdef int i, j
    for i in range(1, count):
        j = i
        while j > 0 and cards[j - 1] > cards[j]:
            cards[j - 1], cards[j] = cards[j], cards[j - 1]
            j -= 1


cdef void change_skills(Context* c, const uint8_t* changes, SkillSet* total) noexcept nogil:
    """A change of 1 gives a skill, and one of 2 takes it."""
    cdef const SkillSet* skill
    cdef int i, j
    for i in range(c.mission.changeable_count):
        if changes[i] == 1:
            add_skills(total, &c.mission.skill_sets[c.mission.changeable_skills[i]])
    for i in range(c.mission.changeable_count):
        skill = &c.mission.skill_sets[c.mission.changeable_skills[i]]
        if changes[i] == 2:
            total.skills = without(total.skills, skill.skills)
            for j in range(COUNTED_SKILLS):
                total.copies[j] *= skill.copies[j] == 0
            for j in range(3):
                total.dice[j] *= skill.dice[j] == 0


cdef SkillSet skills_of(Context* c, int who) noexcept nogil:
    cdef const Survivor* survivor = &c.team[who]
    cdef SkillSet total = c.mission.members[who].own
    cdef Wide giving = common(carried(survivor), c.mission.traits.giving)
    cdef Word followers = followers_of(c, who)
    cdef int i
    if is_in(c.mission.companions, who):
        memset(&total, 0, sizeof(SkillSet))
    while followers:
        add_skills(&total, &c.mission.members[pop_lowest(&followers)].own)
    for i in range(ultrared(c)[who].count if c.mission.switches.ultrared else 0):
        add_skills(&total, &c.mission.skill_sets[ultrared(c)[who].skills[i] - 1])
    if survivor.level:
        add_skills(&total, &c.mission.skill_sets[c.mission.members[who].yellow])
    for i in range(2):
        if survivor.learned[i]:
            add_skills(&total, &c.mission.skill_sets[survivor.learned[i] - 1])
    while any_in(giving):
        i = pop_least(&giving)
        for _ in range(copies_of(survivor, i)):
            add_skills(&total, &c.mission.items[i].gives)
    if c.mission.changeable_count:
        change_skills(c, skill_changes(c, who), &total)
    return total


cdef void update_skills(Context* c, int who) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    cdef SkillSet total = skills_of(c, who)
    survivor.skills = total.skills
    memcpy(survivor.copies, total.copies, COUNTED_SKILLS)
    if c.mission.has_odd_cards:
        survivor.extra_slots = extra_slots_of(c, survivor)


cdef inline int gear_of(const CompiledMission* mission, const Survivor* survivor) noexcept nogil:
    cdef const uint8_t* flags = mission.gear_of_card
    cdef int held = flags[survivor.hands[0]] | flags[survivor.hands[1]]
    cdef int parts = (flags[survivor.hands[0]] & HAS_TWO_PARTS) + (flags[survivor.hands[1]] & HAS_TWO_PARTS)
    cdef int stored = 0
    cdef int i
    for i in range(survivor.stored):
        stored |= flags[survivor.reserve[i]]
        parts += flags[survivor.reserve[i]] & HAS_TWO_PARTS
    held &= ~(HAS_SPARE_WEAPON | HAS_TWO_PARTS)
    stored &= ~(HAS_GUN_IN_HAND | HAS_TOOL_IN_HAND | HAS_TWO_PARTS)
    return held | stored | (HAS_TWO_PARTS if parts > HAS_TWO_PARTS else 0)


cdef int extra_slots_of(Context* c, const Survivor* survivor) noexcept nogil:
    """A card that fills no slot brings its own, and one that fills two takes another away."""
    cdef Wide items = common(carried(survivor), c.mission.traits.odd_sized)
    cdef int[3] by_slots = [0, 0, 0]
    cdef int item
    while any_in(items):
        item = pop_least(&items)
        by_slots[c.mission.items[item].slots] += copies_of(survivor, item)
    cdef int hoarded = has_skill(survivor, Skill.HOARD) * (c.mission.switches.hoard_slots - 1)
    return hoarded + min(by_slots[0], <int>MAX_SLOTLESS) - by_slots[2]


cdef void sort_inventory(Context* c, int who) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    cdef int event[5 + MAX_RESERVE]
    cdef int i
    if survivor.hands[0] < survivor.hands[1]:
        survivor.hands[0], survivor.hands[1] = survivor.hands[1], survivor.hands[0]
    sort_cards(survivor.reserve, survivor.stored)
    survivor.gear = gear_of(c.mission, survivor)
    if c.mission.has_odd_cards:
        survivor.extra_slots = extra_slots_of(c, survivor)
    if any_in(c.mission.traits.giving):
        update_skills(c, who)
    if c.sink:
        event[0], event[1], event[2], event[3] = Event.INVENTORY_CHANGED, who, survivor.hands[0], survivor.hands[1]
        for i in range(survivor.stored):
            event[4 + i] = survivor.reserve[i]
        event[4 + survivor.stored] = reserve_slots(survivor)
        c.sink.record(c.sink, event, 5 + survivor.stored)


cdef void gain(Context* c, int who, Card card) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    require(survivor.stored < MAX_RESERVE, "a reserve is full")
    survivor.reserve[survivor.stored] = card
    survivor.stored += 1
    sort_inventory(c, who)


cdef inline Card* spare_copy(Survivor* survivor, int item) noexcept nogil:
    """The copy to give up first: an empty gun before a loaded one, then the reserve before a hand."""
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


cdef Card give_up(Context* c, int who, int item, Card replacement) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    cdef Card* slot = spare_copy(survivor, item)
    cdef Card card = slot[0]
    slot[0] = replacement
    if replacement == 0 and slot >= &survivor.reserve[0]:
        survivor.stored -= 1
        slot[0] = survivor.reserve[survivor.stored]
        survivor.reserve[survivor.stored] = 0
    sort_inventory(c, who)
    return card


cdef void throw_away(Context* c, int who, int item) noexcept nogil:
    cdef const Item* card = &c.mission.items[item]
    cdef Wide piled = common(card.parts if card.keeps_parts else only(item), c.mission.traits.joins_discards)
    tell(c.sink, Event.CARD_DISCARDED, who, item)
    note_lost_cards(c, only(item))
    while any_in(piled):
        item = pop_least(&piled)
        if discards(c)[item] < MAX_COPIES:
            discards(c)[item] += 1
            tell(c.sink, Event.CARD_PILED, item, False)


cdef bint pass_starter(Context* c, int item, int giver, int taker) noexcept nogil:
    """If the giver has a starting card of this item, that copy is the one to go. A taker of -1 is nobody."""
    cdef int i
    for i in range(c.mission.starter_count * c.mission.switches.deals_all):
        if c.mission.starters[i] == item and starter_owners(c)[i] == giver + 1:
            starter_owners(c)[i] = taker + 1
            return True
    return False


cdef void claim_starter(Context* c, int item, int taker) noexcept nogil:
    """For a card that is picked up. One that is put down stays its owner's, who then owns more than they hold."""
    cdef int owned[MAX_SURVIVORS]
    cdef int i, owner
    memset(owned, 0, sizeof(owned))
    for i in range(c.mission.starter_count * c.mission.switches.deals_all):
        owner = starter_owners(c)[i] - 1
        if c.mission.starters[i] == item and owner >= 0:
            owned[owner] += 1
            if owned[owner] > copies_of(&c.team[owner], item):
                starter_owners(c)[i] = taker + 1
                return


cdef void part_with(Context* c, int who, int item) noexcept nogil:
    """For a card that they held, which may be a starting card, and then leaves the game."""
    if pass_starter(c, item, who, -1):
        tell(c.sink, Event.CARD_DISCARDED, who, item)
        note_lost_cards(c, only(item))
    else:
        throw_away(c, who, item)


cdef void lose_card(Context* c, int who, int item) noexcept nogil:
    part_with(c, who, item)
    set_off_by_card(c, ConditionKind.IF_ITEM_LOST, who, item)


cdef void discard(Context* c, int who, int item) noexcept nogil:
    lose_card(c, who, item)
    give_up(c, who, item, 0)


cdef inline int take_all(Survivor* survivor, Card* cards) noexcept nogil:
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


cdef void discard_all(Context* c, int who) noexcept nogil:
    cdef Card cards[MAX_RESERVE + HANDS]
    cdef int i, item
    for i in range(take_all(&c.team[who], cards)):
        item = item_of(cards[i])
        if contains(c.mission.traits.falling, item) and lay_card(c, who, c.team[who].zone, item):
            continue
        if item != c.mission.wounded:
            lose_card(c, who, item)
    sort_inventory(c, who)


cdef void reload_guns(Context* c, int who, bint reserve_too) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    cdef Card any_empty = survivor.hands[0] | survivor.hands[1]
    cdef int i
    survivor.hands[0] &= ~1
    survivor.hands[1] &= ~1
    for i in range(survivor.stored if reserve_too else 0):
        any_empty |= survivor.reserve[i]
        survivor.reserve[i] &= ~1
    if is_empty_gun(any_empty):
        sort_inventory(c, who)


cdef void combine(Context* c, int item) noexcept nogil:
    cdef const Item* made = &c.mission.items[item]
    cdef int who = c.position.turn.actor
    cdef Wide parts = made.parts
    tell(c.sink, Event.ITEMS_COMBINED, who, item)
    note_lost_cards(c, parts)
    while any_in(parts):
        if not made.keeps_parts:
            part_with(c, who, least(parts))
        give_up(c, who, pop_least(&parts), 0)
    gain(c, who, card_of(item))
    if made.ranged.kills_all and has_skill(actor(c), Skill.TWO_COCKTAILS):
        gain(c, who, card_of(item))
    push_for(c, Job.REARRANGING, who)


cdef void put_slotless_first(Context* c, Card* cards, int count) noexcept nogil:
    """So that they are not the ones to spill into a hand."""
    cdef int placed = 0
    cdef int i
    for i in range(count):
        if c.mission.items[item_of(cards[i])].slots == 0:
            cards[placed], cards[i] = cards[i], cards[placed]
            placed += 1


cdef void arrange(Context* c, int who, int one, int other) noexcept nogil:
    cdef Survivor* survivor = &c.team[who]
    cdef Card cards[MAX_RESERVE + HANDS]
    cdef int count = take_all(survivor, cards)
    cdef int i, item
    cdef bint any_weapon
    sort_cards(cards, count)
    if c.mission.has_odd_cards:
        put_slotless_first(c, cards, count)
    for i in range(count):
        item = item_of(cards[i])
        any_weapon = one < 0 and is_weapon_or_tool(c, cards[i])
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
    sort_inventory(c, who)


cdef inline int count_weapons(Context* c, const Survivor* survivor) noexcept nogil:
    cdef int count = is_weapon_or_tool(c, survivor.hands[0]) + is_weapon_or_tool(c, survivor.hands[1])
    cdef int i
    for i in range(survivor.stored):
        count += is_weapon_or_tool(c, survivor.reserve[i])
    return count


cdef Wide in_excess(Context* c, const Survivor* survivor) noexcept nogil:
    cdef Wide items = equipment(c, survivor)
    cdef Wide odd = common(items, c.mission.traits.odd_sized)
    cdef Wide slotless = only(-1)
    if count_cards(survivor) <= HANDS + reserve_slots(survivor):
        return common(items, c.mission.traits.hand_only)
    while any_in(odd):
        add_to(&slotless, least(odd) if c.mission.items[least(odd)].slots == 0 else -1)
        pop_least(&odd)
    if count_among(survivor, slotless) > MAX_SLOTLESS or is_subset(items, slotless):
        return items
    return without(items, slotless)


cdef void rearrange(Context* c, Task* task) noexcept nogil:
    cdef Survivor* survivor = &c.team[task.who]
    cdef bint lacks_hands = c.mission.has_odd_cards and count_among(survivor, c.mission.traits.hand_only) > HANDS
    if count_cards(survivor) > HANDS + reserve_slots(survivor) or lacks_hands:
        ask(c, Prompt.ASK_DISCARD, survivor.player)
    elif count_weapons(c, survivor) > HANDS:
        ask(c, Prompt.ASK_HANDS, survivor.player)
    else:
        hold(c, -1, -1)


cdef void hold(Context* c, int one, int other) noexcept nogil:
    arrange(c, top(c).who, one, other)
    pop(c)


cdef void hand_over(Context* c, int item, bint giving) noexcept nogil:
    cdef int giver = c.position.turn.actor if giving else top(c).who
    cdef int taker = top(c).who if giving else c.position.turn.actor
    if giving:
        add_to(&c.position.given, item)
    else:
        add_to(&c.position.taken, item)
    pass_starter(c, item, giver, taker)
    tell(c.sink, Event.CARD_PASSED, giver, taker, item)
    gain(c, taker, give_up(c, giver, item, 0))


cdef void end_trade(Context* c) noexcept nogil:
    c.position.given = c.position.taken = only(-1)
    top(c).job, top(c).count = Job.REARRANGING, 0
    push_for(c, Job.REARRANGING, c.position.turn.actor)


cdef void eat(Context* c, int item) noexcept nogil:
    cdef int who = c.position.turn.actor
    tell(c.sink, Event.FOOD_EATEN, who, item)
    part_with(c, who, item)
    give_up(c, who, item, 0)
    gain_xp(c, who, c.mission.items[item].food_xp)


cdef void pick_up(Context* c, int item) noexcept nogil:
    lying_of(c, actor(c).zone, item)[0] -= 1
    claim_starter(c, item, c.position.turn.actor)
    tell(c.sink, Event.CARD_PICKED_UP, c.position.turn.actor, actor(c).zone, item)
    gain(c, c.position.turn.actor, card_of(item))
    push_for(c, Job.REARRANGING, c.position.turn.actor)


cdef void drop(Context* c, int item) noexcept nogil:
    lay_card(c, c.position.turn.actor, actor(c).zone, item)
    give_up(c, c.position.turn.actor, item, 0)
