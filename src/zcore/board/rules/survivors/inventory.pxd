# cython: language_level=3, cdivision=True

from zcore.board.model.codes cimport MAX_RESERVE, RESERVE_SLOTS
from zcore.board.model.content cimport SkillSet
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor, Task
from zcore.board.model.position cimport Card, has_skill, health_of
from zcore.board.model.skills cimport Skill
from zcore.util.wide cimport Wide, add_to, any_in, common, merged, only, pop_least, without

# What a survivor's `gear` says of their cards. Listing the legal actions asks these at every decision.
cdef enum:
    HAS_GUN_IN_HAND = 1
    HAS_TOOL_IN_HAND = 2
    HAS_TOOL = 4
    HAS_SPARE_WEAPON = 8  # in the reserve; a door tool counts
    HAS_TWO_PARTS = 16
    HAS_EQUIPMENT = 32
    HAS_ARMOR = 64
    HAS_FOOD = 128


cdef inline Card card_of(int item) noexcept nogil:
    return 2 * (item + 1)


cdef inline int item_of(Card card) noexcept nogil:
    return (card >> 1) - 1


cdef inline bint is_weapon_or_tool(Context* c, Card card) noexcept nogil:
    return c.mission.gear_of_card[card] & HAS_SPARE_WEAPON != 0


cdef inline bint is_empty_gun(Card card) noexcept nogil:
    return card & 1


cdef inline bint has_in_hand(const Survivor* survivor, int item) noexcept nogil:
    return (item_of(survivor.hands[0]) == item) | (item_of(survivor.hands[1]) == item)


cdef inline Wide in_hands(const Survivor* survivor) noexcept nogil:
    return merged(only(item_of(survivor.hands[0])), only(item_of(survivor.hands[1])))


cdef inline Wide in_reserve(const Survivor* survivor) noexcept nogil:
    cdef Wide items = only(-1)
    cdef int i
    for i in range(survivor.stored):
        add_to(&items, item_of(survivor.reserve[i]))
    return items


cdef inline Wide carried(const Survivor* survivor) noexcept nogil:
    return merged(in_hands(survivor), in_reserve(survivor))


cdef inline Wide equipment(Context* c, const Survivor* survivor) noexcept nogil:
    return without(carried(survivor), only(c.mission.wounded))


cdef inline int reserve_slots(const Survivor* survivor) noexcept nogil:
    return max(RESERVE_SLOTS + has_skill(survivor, Skill.HOARD) + survivor.extra_slots, 0)


cdef inline bint has_room(Context* c, const Survivor* survivor) noexcept nogil:
    """For two more cards, which wait in the reserve until they rearrange. A wound adds one if it can take none."""
    return survivor.stored + 2 + health_of(c, survivor) * any_in(c.mission.traits.woundproof) < MAX_RESERVE


cdef inline Wide lost_to_wounds(Context* c, const Survivor* survivor) noexcept nogil:
    return without(equipment(c, survivor), c.mission.traits.woundproof)


cdef inline int count_cards(const Survivor* survivor) noexcept nogil:
    return survivor.stored + (survivor.hands[0] != 0) + (survivor.hands[1] != 0)


cdef inline int copies_of(const Survivor* survivor, int item) noexcept nogil:
    cdef int count = (item_of(survivor.hands[0]) == item) + (item_of(survivor.hands[1]) == item)
    cdef int i
    for i in range(survivor.stored):
        count += item_of(survivor.reserve[i]) == item
    return count


cdef inline bint carries(const Survivor* survivor, int item) noexcept nogil:
    return copies_of(survivor, item) > 0


cdef inline int count_among(const Survivor* survivor, Wide items) noexcept nogil:
    cdef int count = 0
    items = common(items, carried(survivor))
    while any_in(items):
        count += copies_of(survivor, pop_least(&items))
    return count


# The cards of which one must go, for the rest to fit.
cdef Wide in_excess(Context* c, const Survivor* survivor) noexcept nogil
# All that gives a survivor skills now, added up.
cdef SkillSet skills_of(Context* c, int who) noexcept nogil
# Works a survivor's skills out anew, after a change of level or of cards.
cdef void update_skills(Context* c, int who) noexcept nogil
# Every change to a survivor's cards ends with this, which sorts them and tells the sink.
cdef void sort_inventory(Context* c, int who) noexcept nogil
# A new card waits in the reserve until the survivor rearranges.
cdef void gain(Context* c, int who, Card card) noexcept nogil
# Takes a copy of an item that is carried, and leaves `replacement`, which may be no card, in its slot.
cdef Card give_up(Context* c, int who, int item, Card replacement) noexcept nogil
# Puts a card that nobody holds any more on the discards, if it goes there.
cdef void throw_away(Context* c, int who, int item) noexcept nogil
# The same for a card that a survivor has owned and not used up, which triggers can wait for.
cdef void part_with(Context* c, int who, int item) noexcept nogil
cdef void lose_card(Context* c, int who, int item) noexcept nogil
cdef bint pass_starter(Context* c, int item, int giver, int taker) noexcept nogil
cdef void claim_starter(Context* c, int item, int taker) noexcept nogil
cdef void discard(Context* c, int who, int item) noexcept nogil
cdef void discard_all(Context* c, int who) noexcept nogil
cdef void reload_guns(Context* c, int who, bint reserve_too) noexcept nogil
cdef void combine(Context* c, int item) noexcept nogil
# Holds these two items (-1: any weapon), stores the rest by name, and lets the last spill into a free hand.
cdef void arrange(Context* c, int who, int one, int other) noexcept nogil
cdef void rearrange(Context* c, Task* task) noexcept nogil
cdef void hold(Context* c, int one, int other) noexcept nogil
cdef void hand_over(Context* c, int item, bint giving) noexcept nogil
cdef void end_trade(Context* c) noexcept nogil
cdef void eat(Context* c, int item) noexcept nogil
cdef void pick_up(Context* c, int item) noexcept nogil
cdef void drop(Context* c, int item) noexcept nogil
