"""What the heuristic works out about a mission before the first move."""

from libc.stdint cimport int16_t
from libc.string cimport memcpy

from zcore.board.bot.data cimport CLOSED_DOOR_STEPS, Weights
from zcore.board.bot.tours cimport find_entrances, plan_tours
from zcore.board.model.codes cimport CAR_IS_DRIVABLE, WITH_OPEN, WITH_UNLOCK, ConditionKind, EffectKind
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport ALWAYS, DOOR_WORDS, Attack, Effects, Item, SpawnRow, Trigger, is_room
from zcore.board.rules.zombies.routing cimport through_doors
from zcore.util.bits cimport Word, add, has
from zcore.util.wide cimport add_to, any_in, contains, without


cdef inline float expected_hits(const Attack* attack) noexcept nogil:
    return attack.dice * (7 - attack.accuracy) / 6.0


cdef float worth_of(const CompiledMission* mission, const HeuristicData* data, int item) noexcept nogil:
    """In hits an action."""
    cdef const Weights* w = &data.weights
    cdef const Item* card = &mission.items[item]
    cdef float melee = data.hits[0][item] + w.heavy * (card.melee.damage > 1)
    cdef float ranged = w.ranged * data.hits[1][item] * (0.7 if card.ranged.reloads else 1)
    if card.ranged.kills_all:
        return 2 + w.part
    return (
        max(melee, ranged + w.heavy * (card.ranged.damage > 1)) + w.mask * contains(mission.traits.blocks_wound, item)
        + w.part * contains(without(mission.parts, mission.weapons), item)
        + w.ammo * (any_in(card.rerolls) or card.extra_draws != 0)
    )


cdef bint must_stay_clear(const CompiledMission* mission, int zone) noexcept nogil:
    """A search there could turn up a Walker, and lose the game."""
    cdef int i
    for i in range(mission.loss_count):
        if mission.losses[i].kind == ConditionKind.IF_OVERRUN and has(mission.losses[i].zones, zone):
            return True
    return False


cdef int compute_walks(Setup owner, const CompiledMission* mission, HeuristicData* data) except -1:
    cdef Word unkeyed[DOOR_WORDS]
    cdef int16_t* row
    cdef int i
    cdef Context c
    c.mission = mission
    for i in range(DOOR_WORDS):
        unkeyed[i] = 0
    for i in range(mission.door_count):
        add(&data.keyed_doors[0] if mission.doors[i].keys or mission.doors[i].lockable else &unkeyed[0], i)
    data.walks = <int16_t*>owner.allocate(mission.zone_count * mission.stride * sizeof(int16_t))
    memcpy(data.walks, mission.shut_distances, mission.zone_count * mission.stride * sizeof(int16_t))
    for i in range(mission.zone_count):
        row = data.walks + i * mission.stride
        through_doors(&c, data.walks, row, unkeyed, CLOSED_DOOR_STEPS, row)
        if is_room(mission, i) and mission.zones[i].searchable and not must_stay_clear(mission, i):
            add(data.searchable, i)
    return 0


cdef bint is_helpful(const Effects* effects) noexcept nogil:
    cdef int i
    for i in range(effects.count):
        if effects.each[i].kind in (
            EffectKind.DO_RECRUIT, EffectKind.DO_OPEN_DOORS, EffectKind.DO_GIVE, EffectKind.DO_PLACE_ITEMS,
            EffectKind.DO_WIN,
        ) or effects.each[i].kind == EffectKind.DO_SET_DOOR and effects.each[i].options & (WITH_OPEN | WITH_UNLOCK):
            return True
    return False


cdef void find_useful(const CompiledMission* mission, HeuristicData* data) noexcept nogil:
    cdef const Trigger* trigger
    cdef int i, item
    for i in range(mission.door_count):
        data.useful |= mission.doors[i].keys
    for i in range(mission.objective_count):
        data.useful |= <Word>is_helpful(&mission.objectives[i].effects) << i
    for i in range(mission.trigger_count):
        trigger = &mission.triggers[i]
        data.on_objective |= <Word>(trigger.when.kind == ConditionKind.IF_OBJECTIVE_TAKEN and trigger.repeat) << i
        data.on_burning |= <Word>(trigger.when.kind == ConditionKind.IF_ZONE_BURNED) << i
        if not is_helpful(&trigger.effects):
            continue
        if trigger.when.kind in (ConditionKind.IF_OBJECTIVE_TAKEN, ConditionKind.IF_TAKE_OBJECTIVES):
            data.useful |= trigger.when.among
        data.switches |= <Word>(trigger.when.kind == ConditionKind.IF_ZONE_ENTERED and not trigger.repeat) << i
    for i in range(mission.goal_count):
        data.goals_by_expression |= <Word>(mission.goals[i].condition != ALWAYS) << i
        for item in range(mission.item_count):
            data.goals_with_items |= <Word>(mission.goals[i].items[item] > 0) << i
    for i in range(mission.zone_count):
        if mission.zones[i].is_exit:
            add(data.exits, i)
    for i in range(mission.car_count):
        data.has_cars |= mission.cars[i].states & CAR_IS_DRIVABLE != 0
    for i in range(mission.manhole_count):
        add(data.manholes, mission.manholes[i].zone)


cdef void measure_zombie_deck(const CompiledMission* mission, HeuristicData* data) noexcept nogil:
    cdef const SpawnRow* row
    cdef float share
    cdef int card, level, i
    for card in range(mission.zombie_card_count if mission.zombie_deck_size else 0):
        share = mission.zombie_deck[card] / <float>mission.zombie_deck_size
        for level in range(4):
            row = &mission.zombie_cards[card].rows[level]
            data.activations[level] += share * (row.activates >= 0)
            for i in range(row.figures.length):
                data.spawned[level] += share * row.figures.counts[i]


cdef HeuristicData* precompute(Setup owner, const CompiledMission* compiled) except NULL:
    cdef HeuristicData* data = <HeuristicData*>owner.allocate(sizeof(HeuristicData))
    data.mission = compiled[0]
    compute_walks(owner, &data.mission, data)
    find_entrances(owner, &data.mission, data)
    find_useful(&data.mission, data)
    measure_zombie_deck(&data.mission, data)
    return data


cdef void apply_weights(HeuristicData* data) noexcept:
    cdef const CompiledMission* mission = &data.mission
    cdef int i
    plan_tours(mission, data)
    for i in range(mission.item_count):
        data.hits[0][i] = expected_hits(&mission.items[i].melee)
        data.hits[1][i] = expected_hits(&mission.items[i].ranged)
        data.worth[i] = worth_of(mission, data, i)
        add_to(&data.firebombs, i if mission.items[i].ranged.kills_all else -1)
