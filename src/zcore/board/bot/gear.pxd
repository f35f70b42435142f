# cython: language_level=3, cdivision=True
"""What a survivor's cards are good for."""

from zcore.board.bot.data cimport HeuristicData, data_of
from zcore.board.model.codes cimport WeaponUse
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Roll, Survivor
from zcore.board.model.position cimport ALL_ZOMBIES, Card, health_of
from zcore.board.rules.survivors.combat cimport attack_of, can_pair, farthest, prepare_roll
from zcore.board.rules.survivors.hits cimport hurt_by
from zcore.board.rules.survivors.inventory cimport card_of, carried, in_hands, is_empty_gun, is_weapon_or_tool, item_of
from zcore.util.bits cimport Word
from zcore.util.wide cimport Wide, add_to, any_in, common, is_subset, merged, only, overlap, pop_least


cdef inline float hits_here(Context* c, const Survivor* survivor, bint alone) noexcept nogil:
    """The hits that one action deals in the survivor's own zone. Guns count only with no friend in the way."""
    cdef const HeuristicData* data = data_of(c)
    cdef float melee[2]
    cdef float ranged[2]
    cdef int hand, item
    for hand in range(2):
        melee[hand] = ranged[hand] = 0
        if survivor.hands[hand]:
            item = item_of(survivor.hands[hand])
            melee[hand] = data.hits[0][item]
            if alone and c.mission.items[item].ranged.nearest == 0 and not is_empty_gun(survivor.hands[hand]):
                ranged[hand] = data.hits[1][item]
    return max(
        melee[0] + melee[1] if can_pair(c, survivor, False) else max(melee[0], melee[1]),
        ranged[0] + ranged[1] if can_pair(c, survivor, True) else max(ranged[0], ranged[1]),
    )


cdef inline float hits_afar(Context* c, const Survivor* survivor) noexcept nogil:
    """The hits that one action deals in a zone next door."""
    cdef float hits[2]
    cdef int hand, item
    for hand in range(2):
        item = item_of(survivor.hands[hand])
        hits[hand] = data_of(c).hits[1][item] if item >= 0 and c.mission.items[item].ranged.farthest else 0
    return hits[0] + hits[1] if can_pair(c, survivor, True) else max(hits[0], hits[1])


cdef inline int longest_range(Context* c, const Survivor* survivor) noexcept nogil:
    cdef Wide guns = common(in_hands(survivor), c.mission.traits.ranged)
    cdef int longest = 0
    while any_in(guns):
        longest = max(longest, farthest(attack_of(c, pop_least(&guns), True), survivor))
    return longest


cdef inline void hold(Survivor* survivor, int one, int other) noexcept nogil:
    """For trying a pair of items on a copy of a survivor. Either may be -1."""
    survivor.hands[0], survivor.hands[1] = card_of(max(one, other)), card_of(min(one, other))


cdef inline int best_damage(Context* c, const Survivor* survivor) noexcept nogil:
    cdef int damage = 0
    cdef int hand, item
    for hand in range(2):
        if survivor.hands[hand]:
            item = item_of(survivor.hands[hand])
            damage = max(damage, c.mission.items[item].melee.damage, c.mission.items[item].ranged.damage)
    return damage


cdef inline Word weak_types(Context* c) noexcept nogil:
    """Those that any weapon kills."""
    return hurt_by(c, WeaponUse.BY_MELEE, 1) & hurt_by(c, WeaponUse.BY_RANGED, 1) & ALL_ZOMBIES


cdef inline Word boss_types(Context* c) noexcept nogil:
    """Those that no usual weapon kills."""
    return c.mission.all_types & ~(hurt_by(c, WeaponUse.BY_MELEE, 2) | hurt_by(c, WeaponUse.BY_RANGED, 2))


cdef inline Word fast_types(Context* c) noexcept nogil:
    return c.mission.with_actions[2]


cdef inline Word killable(Context* c, int who) noexcept nogil:
    """The types that a survivor's hands can kill in their own zone, and the weak ones."""
    cdef const Survivor* survivor = &c.team[who]
    cdef Word types = weak_types(c)
    cdef Roll roll
    cdef int hand, item, ranged
    for hand in range(2):
        item = item_of(survivor.hands[hand])
        for ranged in range(2 if item >= 0 else 0):
            if attack_of(c, item, ranged).dice:
                roll = prepare_roll(c, who, item, ranged, survivor.zone)
                types |= hurt_by(c, roll.use, roll.damage)
    return types & ALL_ZOMBIES


cdef inline bint is_dying(Context* c, const Survivor* survivor) noexcept nogil:
    """Whether one more wound kills them."""
    return survivor.wounds + 1 >= health_of(c, survivor)


cdef inline float hand_worth(Context* c, Card card) noexcept nogil:
    return data_of(c).worth[item_of(card)] if is_weapon_or_tool(c, card) else 0


cdef inline float weapons_worth(Context* c, const Survivor* survivor) noexcept nogil:
    return hand_worth(c, survivor.hands[0]) + hand_worth(c, survivor.hands[1])


cdef inline Wide completes(Context* c, Wide mine, Wide theirs) noexcept nogil:
    """The items that two sets of cards could make together, but neither alone."""
    cdef Wide recipes = c.mission.traits.combined
    cdef Wide made = only(-1)
    cdef Wide parts
    cdef int item
    while any_in(recipes) and overlap(mine, c.mission.parts) and overlap(theirs, c.mission.parts):
        item = pop_least(&recipes)
        parts = c.mission.items[item].parts
        if is_subset(parts, merged(mine, theirs)) and not (is_subset(parts, mine) or is_subset(parts, theirs)):
            add_to(&made, item)
    return made


cdef inline bint carries_any(const Survivor* survivor, Wide items) noexcept nogil:
    return any_in(items) and overlap(carried(survivor), items)
