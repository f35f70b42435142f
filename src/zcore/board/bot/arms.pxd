# cython: language_level=3, cdivision=True
"""What a survivor's cards are good for, in the sixths of a hit of `Weapon`."""

from libc.stdint cimport uint8_t

from zcore.board.bot.tables cimport Tables, Weapon
from zcore.board.model.codes cimport HANDS, MAX_RESERVE
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor
from zcore.board.model.position cimport Card, health_of
from zcore.board.rules.survivors.combat cimport can_pair
from zcore.board.rules.survivors.inventory cimport card_of, carried, item_of
from zcore.util.wide cimport Wide, any_in, is_subset, merged, overlap, pop_least

cdef struct Arms:
    Wide cards
    uint8_t melee  # of one action, with both hands if they can act together
    uint8_t shots
    uint8_t range
    uint8_t damage
    uint8_t best, second  # the worth of the cards in the two hands
    uint8_t spare  # and of the best in the reserve


cdef inline const Weapon* weapon_of(const Tables* tables, Card card) noexcept nogil:
    return &tables.weapons[card >> 1]


cdef inline Arms arms_of(Context* c, const Tables* tables, const Survivor* survivor) noexcept nogil:
    cdef const Weapon* one = weapon_of(tables, survivor.hands[0])
    cdef const Weapon* other = weapon_of(tables, survivor.hands[1])
    cdef Arms arms
    cdef int i
    arms.cards, arms.spare = carried(survivor), 0
    arms.melee, arms.shots = max(one.melee, other.melee), max(one.shots, other.shots)
    arms.range, arms.damage = max(one.range, other.range), max(one.damage, other.damage)
    arms.best, arms.second = max(one.worth, other.worth), min(one.worth, other.worth)
    if one.melee and other.melee and can_pair(c, survivor, False):
        arms.melee = one.melee + other.melee
    if one.shots and other.shots and can_pair(c, survivor, True):
        arms.shots = one.shots + other.shots
    for i in range(survivor.stored):
        arms.spare = max(arms.spare, weapon_of(tables, survivor.reserve[i]).worth)
    return arms


cdef inline int pair_worth(
    Context* c, const Tables* tables, const Survivor* owner, Card one, Card other
) noexcept nogil:
    cdef int first = weapon_of(tables, one).worth
    cdef int second = weapon_of(tables, other).worth
    cdef Survivor trial
    if not (first and second):
        return first + second
    trial.skills, trial.hands[0], trial.hands[1] = owner.skills, max(one, other), min(one, other)
    if can_pair(c, &trial, False) or can_pair(c, &trial, True):
        return first + second
    return max(first, second) + min(first, second) // 3


cdef inline int best_pair(Context* c, const Tables* tables, const Survivor* owner, int gained, int lost) noexcept nogil:
    """The worth of the best hands that a survivor could have, with one item more or fewer. Either may be -1."""
    cdef Card weapons[HANDS + MAX_RESERVE + 1]
    cdef int count = 0
    cdef int best = 0
    cdef int i, j
    cdef Card card
    for i in range(-HANDS - 1, owner.stored):
        card = owner.reserve[i] if i >= 0 else owner.hands[i + HANDS] if i >= -HANDS else card_of(gained)
        if card and item_of(card) == lost:
            lost = -1
        elif weapon_of(tables, card).worth:
            best = max(best, weapon_of(tables, card).worth)
            for j in range(count):
                best = max(best, pair_worth(c, tables, owner, card, weapons[j]))
            weapons[count] = card
            count += 1
    return best


cdef inline int gain_by_rearranging(Context* c, const Tables* tables, const Survivor* owner) noexcept nogil:
    return best_pair(c, tables, owner, -1, -1) - pair_worth(c, tables, owner, owner.hands[0], owner.hands[1])


cdef inline int change_in_arms(
    Context* c, const Tables* tables, const Survivor* owner, int gained, int lost
) noexcept nogil:
    """One of the two items is -1."""
    if not weapon_of(tables, card_of(max(gained, lost))).worth:
        return 0
    return best_pair(c, tables, owner, gained, lost) - best_pair(c, tables, owner, -1, -1)


cdef inline bint completes_firebomb(Context* c, const Tables* tables, Wide mine, Wide theirs) noexcept nogil:
    """Whether two sets of cards could make one together, but neither alone."""
    cdef Wide bombs = tables.firebombs
    cdef Wide parts
    while overlap(mine, tables.firebomb_parts) and overlap(theirs, tables.firebomb_parts) and any_in(bombs):
        parts = c.mission.items[pop_least(&bombs)].parts
        if is_subset(parts, merged(mine, theirs)) and not (is_subset(parts, mine) or is_subset(parts, theirs)):
            return True
    return False


cdef inline bint is_dying(Context* c, const Survivor* survivor) noexcept nogil:
    """Whether one more wound kills them."""
    return survivor.wounds + 1 >= health_of(c, survivor)
