# cython: language_level=3, cdivision=True
"""What a survivor's cards are good for."""

from zcore.bits cimport Word, bit, pop_lowest
from zcore.board.ai.lore cimport Lore, lore_of
from zcore.board.inventory cimport is_empty_gun, item_of
from zcore.board.position cimport Card, Survivor, Table, is_in


cdef inline float punch(Table* t, const Survivor* survivor, bint alone) noexcept nogil:
    """The hits that one action deals in the survivor's own zone. Guns count only with no friend in the way."""
    cdef const Lore* lore = lore_of(t)
    cdef float melee = 0
    cdef float ranged = 0
    cdef int hand, item
    for hand in range(2):
        if survivor.hands[hand]:
            item = item_of(survivor.hands[hand])
            melee += lore.hits[0][item]
            if alone and t.tables.items[item].ranged.nearest == 0 and not is_empty_gun(survivor.hands[hand]):
                ranged += lore.hits[1][item]
    return max(melee, ranged)


cdef inline int best_damage(Table* t, const Survivor* survivor) noexcept nogil:
    cdef int damage = 0
    cdef int hand, item
    for hand in range(2):
        if survivor.hands[hand]:
            item = item_of(survivor.hands[hand])
            damage = max(damage, t.tables.items[item].melee.damage, t.tables.items[item].ranged.damage)
    return damage


cdef inline float hand_worth(Table* t, Card card) noexcept nogil:
    return lore_of(t).worth[item_of(card)] if card and is_in(t.tables.held, item_of(card)) else 0


cdef inline float armament(Table* t, const Survivor* survivor) noexcept nogil:
    return hand_worth(t, survivor.hands[0]) + hand_worth(t, survivor.hands[1])


cdef inline Word completes(Table* t, Word mine, Word theirs) noexcept nogil:
    """The items that two sets of cards could make together, but neither alone."""
    cdef Word recipes = t.tables.traits.combined if mine & t.tables.parts and theirs & t.tables.parts else 0
    cdef Word made = 0
    cdef Word parts
    cdef int item
    while recipes:
        item = pop_lowest(&recipes)
        parts = t.tables.items[item].parts
        if not parts & ~(mine | theirs) and parts & ~mine and parts & ~theirs:
            made |= bit(item)
    return made
