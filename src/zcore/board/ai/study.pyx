"""What the heuristic works out about a mission before the first move."""

from libc.stdint cimport int16_t
from libc.string cimport memcpy

from zcore.bits cimport Word, add, bit, has
from zcore.board.ai.lore cimport DOOR_TOLL, FEATURES, Instincts, Lore
from zcore.board.ai.tours cimport chart_entrances, plan_tours
from zcore.board.codes cimport Reward, Test
from zcore.board.position cimport Table, is_in
from zcore.board.routing cimport through_doors
from zcore.board.tables cimport DOOR_WORDS, Attack, Item, is_room


cdef inline float expected_hits(const Attack* attack) noexcept nogil:
    return attack.dice * (7 - attack.accuracy) / 6.0


cdef float worth_of(const Tables* tables, const Lore* lore, int item) noexcept nogil:
    """In hits an action."""
    cdef const Instincts* w = &lore.instincts
    cdef const Item* card = &tables.items[item]
    cdef float melee = lore.hits[0][item] + w.heavy * (card.melee.damage > 1)
    cdef float ranged = w.ranged * lore.hits[1][item] * (0.7 if card.ranged.reloads else 1)
    if card.ranged.kills_all:
        return 2 + w.part
    return (
        max(melee, ranged + w.heavy * (card.ranged.damage > 1)) + w.mask * is_in(tables.traits.blocks_wound, item)
        + w.part * is_in(tables.parts & ~tables.weapons, item) + w.ammo * (card.rerolls != 0 or card.extra_draws != 0)
    )


cdef bint must_stay_clear(const Tables* tables, int zone) noexcept nogil:
    """A search there could turn up a Walker, and lose the game."""
    cdef int i
    for i in range(tables.loss_count):
        if tables.losses[i].test == Test.OVERRUN and has(tables.losses[i].zones, zone):
            return True
    return False


cdef int chart_walks(Setup owner, const Tables* tables, Lore* lore) except -1:
    cdef Word unkeyed[DOOR_WORDS]
    cdef int16_t* row
    cdef int i
    cdef Table t
    t.tables = tables
    for i in range(DOOR_WORDS):
        unkeyed[i] = 0
    for i in range(tables.door_count):
        add(&lore.keyed_doors[0] if tables.doors[i].keys else &unkeyed[0], i)
    lore.walks = <int16_t*>owner.reserve(tables.zone_count * tables.stride * sizeof(int16_t))
    memcpy(lore.walks, tables.shut_distances, tables.zone_count * tables.stride * sizeof(int16_t))
    for i in range(tables.zone_count):
        row = lore.walks + i * tables.stride
        through_doors(&t, lore.walks, row, unkeyed, DOOR_TOLL, row)
        if is_room(tables, i) and tables.zones[i].searchable and not must_stay_clear(tables, i):
            add(lore.searchable, i)
    return 0


cdef int prepare_lore(Setup owner, Tables* tables, dict instincts, network) except -1:
    cdef Lore* lore = <Lore*>tables.lore
    cdef int i, effect
    if lore == NULL:
        tables.lore = lore = <Lore*>owner.reserve(sizeof(Lore))
        chart_walks(owner, tables, lore)
        chart_entrances(owner, tables, lore)
    lore.instincts = instincts
    plan_tours(tables, lore)
    if network is not None:
        for i in range(FEATURES):
            lore.network.weights[i] = network["weights"][i]
        lore.network.biases, lore.network.outputs = network["biases"], network["outputs"]
        lore.network.bias = network["bias"]
    for i in range(tables.item_count):
        lore.hits[0][i] = expected_hits(&tables.items[i].melee)
        lore.hits[1][i] = expected_hits(&tables.items[i].ranged)
        lore.worth[i] = worth_of(tables, lore, i)
        lore.firebombs |= bit(i) if tables.items[i].ranged.kills_all else 0
    for i in range(tables.door_count):
        lore.useful |= tables.doors[i].keys
    for i in range(tables.objective_count):
        for effect in range(tables.objectives[i].effect_count):
            if tables.objectives[i].effects[effect].kind in (Reward.RECRUIT, Reward.OPEN_LINK, Reward.GIVE_ITEM):
                lore.useful |= bit(i)
    return 0
