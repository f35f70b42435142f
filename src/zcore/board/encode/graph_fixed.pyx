"""The arrays of the graph that are the same at every position of a mission."""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from zcore.batch.graph cimport Index, array_of, saturated
from zcore.board.encode.graph_counts cimport block_clause
from zcore.board.encode.graph_fixed_rows cimport (
    CARD_PAIRS, CARD_ROWS, DISTANCES, DOOR_KEYS, EFFECT_CARDS, EFFECT_POINTERS, EFFECT_ROWS, EFFECT_ZOMBIES, FIXED_CARS,
    FIXED_GOALS, FIXED_LINKS, FIXED_OBJECTIVES, FIXED_TYPES, FIXED_ZONES, FULL_DECKS, GOAL_CARDS, GOAL_OBJECTIVES,
    GOAL_SURVIVORS, GOAL_TYPES, GOAL_ZONES, LINK_POINTERS, MANHOLE_TILES, OBJECTIVE_POINTERS, PORTABLE_CARDS, RULES_ROW,
    RUSH_CARDS, SIGHT, SKILL_OFFERS, SKILL_SETS, SPAWN_KEYS, TYPE_PAIRS, ZOMBIE_CARD_ROWS, AttackRow, CardPair, CardRow,
    EffectPointers, EffectRow, FixedCarRow, FixedGoalRow, FixedLinkRow, FixedObjectiveRow, FixedTypeRow, FixedZoneRow,
    GoalCard, LinkPointers, ObjectivePointers, Role, RulesRow, SkillRow, SkillSetRow, SpawnCell, TypePair,
)
from zcore.board.encode.graph_fixed_script cimport claim, claim_formulas, mark_deeds, write_fixed_script, write_owners
from zcore.board.encode.graph_rows cimport (
    CARD_AXIS, LEVELS, OBJECTIVE_AXIS, SURVIVOR_AXIS, TYPE_AXIS, ZOMBIE_CARD_AXIS, ZONE_AXIS,
)
from zcore.board.model.codes cimport (
    EFFECT_OPTIONS, FIRST_SURVIVOR, MAX_SPEED, MAX_ZONES, WEAPON_USES, ConditionKind, EffectKind, Zombie,
)
from zcore.board.model.content cimport TOO_TOUGH, Attack, Item, SkillSet, SpawnRow, Traits, ZombieType
from zcore.board.model.mission cimport (
    DOOR_WORDS, FAR, NO_DOOR_THERE, CompiledMission, Door, Link, Member, Switches, Zone, is_passage, is_room,
)
from zcore.board.model.position cimport is_in
from zcore.board.model.script cimport ALWAYS, Condition, Effect, Effects
from zcore.board.rules.map.sight cimport look_around
from zcore.util.bits cimport Word, has, lowest
from zcore.util.fields cimport mark, mark_all
from zcore.util.wide cimport contains


cdef inline uint8_t* row_of(const Graph* graph, int which, int row, int axis) noexcept nogil:
    """For an array of two axes, without features. `axis` is the second."""
    return <uint8_t*>array_of(graph, which) + row * graph.sizes[axis]


cdef inline uint8_t* square_row(const CompiledMission* mission, const Graph* graph, int which, int zone) noexcept nogil:
    """An array of zones by zones has no padding."""
    return <uint8_t*>array_of(graph, which) + zone * mission.zone_count


cdef inline void mark_skills(uint8_t* out, const SkillSet* skills) noexcept nogil:
    mark_all(out, <const Word*>&skills.skills, 2)


cdef void write_rules(const CompiledMission* mission, RulesRow* row) noexcept nogil:
    cdef const Switches* rules = &mission.switches
    row.players, row.wounds_to_die, row.abomination_hits = mission.players, rules.wounds_to_die, rules.abomination_hits
    row.yellow_xp, row.orange_xp = saturated(rules.danger_xp[0]), saturated(rules.danger_xp[1])
    row.red_xp = saturated(rules.danger_xp[2])
    row.abomination_devours, row.pairs_need_dual = rules.abomination_devours, rules.pairs_need_dual
    row.cars_pool_dice, row.rooms_see_far = rules.cars_pool_dice, rules.rooms_see_far
    row.police_aaahh, row.spawn_order_chosen = rules.police_aaahh, rules.spawn_order_chosen
    row.shortage_activates, row.split_adds_figures = rules.shortage_activates, rules.split_adds_figures
    row.friendly_fire[rules.friendly_fire] = row.empty_targets[rules.empty_targets] = 1
    row.wounds_cost_cards, row.drives_fast = rules.wounds_cost_cards, rules.drives_fast
    row.deals_all, row.only_dark_rooms_draw = rules.deals_all, rules.only_dark_rooms_draw
    row.blocked_zombies_stay, row.steers_odd_figures = rules.blocked_zombies_stay, rules.steers_odd_figures
    row.slippery_passes, row.flashlights_add_up = rules.slippery_passes, rules.flashlights_add_up
    row.dice_skills_add_up, row.medic_at_end = rules.dice_skills_add_up, rules.medic_at_end
    row.tough_each_attack, row.dark_zones = rules.tough_each_attack, rules.dark_zones
    row.ultrared, row.hoard_slots = rules.ultrared, rules.hoard_slots
    row.abomination_cap = saturated(rules.abomination_cap)


cdef void write_zones(const CompiledMission* mission, const Graph* graph) noexcept nogil:
    cdef FixedZoneRow* rows = <FixedZoneRow*>array_of(graph, FIXED_ZONES)
    cdef const Zone* place
    cdef uint8_t* row
    cdef Word all_open[DOOR_WORDS]
    cdef int16_t ranges[MAX_ZONES]
    cdef int zone, other, steps, i
    memset(all_open, 255, sizeof(all_open))
    for zone in range(mission.zone_count):
        place = &mission.zones[zone]
        rows[zone].exists, rows[zone].room, rows[zone].searchable = True, is_room(mission, zone), place.searchable
        rows[zone].exit, rows[zone].zombie_exit = place.is_exit, place.is_zombie_exit
        rows[zone].equipment_deck, rows[zone].zombie_deck = place.equipment_deck, place.zombie_deck
        rows[zone].garage, rows[zone].dark = place.is_garage, place.is_dark
        if place.line >= 0:
            rows[zone].line[place.line] = True
        row = square_row(mission, graph, DISTANCES, zone)
        for other in range(mission.zone_count):
            steps = mission.open_distances[zone * mission.stride + other]
            row[other] = saturated(steps + 1) if steps < FAR else 0
        look_around(mission, all_open, zone, ranges)
        row = square_row(mission, graph, SIGHT, zone)
        for other in range(mission.zone_count):
            row[other] = saturated(ranges[other] + 1)
    for i in range(mission.manhole_count):
        rows[mission.manholes[i].zone].manholes += 1
        row = square_row(mission, graph, MANHOLE_TILES, mission.manholes[i].zone)
        for other in range(mission.zone_count):
            row[other] |= has(mission.manholes[i].tile, other)
    for i in range(mission.spawn_count):
        mark(row_of(graph, SPAWN_KEYS, mission.spawns[i].zone, OBJECTIVE_AXIS), mission.spawns[i].keys)


cdef void write_links(const CompiledMission* mission, const Graph* graph) noexcept nogil:
    cdef FixedLinkRow* row = <FixedLinkRow*>array_of(graph, FIXED_LINKS)
    cdef LinkPointers* ends = <LinkPointers*>array_of(graph, LINK_POINTERS)
    cdef const Door* door
    cdef const Link* link
    cdef int count = mission.door_count
    cdef int zone, i
    for i in range(mission.door_count):
        door = &mission.doors[i]
        ends[i] = LinkPointers(door.a, door.b)
        row[i].door, row[i].opens_with = True, saturated(door.link + 1)
        mark(row_of(graph, DOOR_KEYS, i, OBJECTIVE_AXIS), door.keys)
    for zone in range(mission.zone_count):
        for i in range(mission.zones[zone].links, mission.zones[zone + 1].links):
            link = &mission.links[i]
            if link.way == NO_DOOR_THERE and link.zone > zone:
                ends[count] = LinkPointers(zone, link.zone)
                count += 1
    for i in range(count):
        row[i].exists, row[i].passage = True, is_passage(mission, ends[i].zone, ends[i].other_zone)


cdef void write_type(const CompiledMission* mission, int kind, FixedTypeRow* row, TypePair* pairs) noexcept nogil:
    cdef const ZombieType* zombie = &mission.types[kind]
    cdef int i, damage
    row.exists, row.actions, row.xp, row.spray = True, zombie.actions, saturated(zombie.xp), zombie.spray
    row.splits, row.abomination = not is_in(mission.unsplit, kind), kind == Zombie.ABOMINATION
    row.figures = mission.box[kind]
    row.forbids_attacks, row.absorbs_fire = is_in(mission.forbidding, kind), is_in(mission.absorbing, kind)
    for i in range(1, MAX_SPEED + 1):
        row.speed += is_in(mission.with_speed[i], kind)
    while not is_in(mission.ranks[row.rank], kind):
        row.rank += 1
    row.among_survivors = is_in(mission.ranks[row.rank], FIRST_SURVIVOR)
    while mission.precedence[row.precedence] != kind:
        row.precedence += 1
    for i in range(WEAPON_USES):
        for damage in range(TOO_TOUGH - 1, 0, -1):
            if is_in(mission.hurt_by[i][damage], kind):
                row.damage_needed[i] = damage

    for i in range(zombie.escort.length):
        pairs[zombie.escort.kinds[i]].escorted_by = zombie.escort.counts[i]
    for i in range(mission.type_count):
        pairs[i].replaced_by, pairs[i].leaves = zombie.substitute == i, zombie.leaves == i
        pairs[i].draws = is_in(zombie.deck, i)
        if is_in(mission.converting, kind) and zombie.converts[i] >= 0:
            pairs[i].converts_from = pairs[zombie.converts[i]].converts_to = True


cdef void write_zombie_cards(const CompiledMission* mission, const Graph* graph) noexcept nogil:
    cdef SpawnCell* cells = <SpawnCell*>array_of(graph, ZOMBIE_CARD_ROWS)
    cdef const SpawnRow* row
    cdef int card, level, i
    for card in range(mission.zombie_card_count):
        row_of(graph, FULL_DECKS, 0, ZOMBIE_CARD_AXIS)[card] = mission.zombie_deck[card]
        (<uint8_t*>array_of(graph, RUSH_CARDS))[card] = mission.zombie_cards[card].rush
        for i in range(mission.zombie_deck_count):
            row_of(graph, FULL_DECKS, i + 1, ZOMBIE_CARD_AXIS)[card] = mission.zone_decks[i].copies[card]
        for level in range(LEVELS):
            row = &mission.zombie_cards[card].rows[level]
            if row.activates >= 0:
                cells[row.activates].activated = True
            for i in range(row.figures.length):
                if mission.zombie_cards[card].manhole:
                    cells[row.figures.kinds[i]].at_manholes = row.figures.counts[i]
                else:
                    cells[row.figures.kinds[i]].placed = row.figures.counts[i]
            cells += graph.sizes[<int>TYPE_AXIS]


cdef void write_offers(const CompiledMission* mission, const Member* member, SkillRow* levels) noexcept nogil:
    cdef int level, i
    mark_skills(levels[0].offers, &member.own)
    mark_skills(levels[1].offers, &mission.skill_sets[member.yellow])
    for level in range(2):
        for i in range(member.choice_counts[level]):
            mark_skills(levels[2 + level].offers, &mission.skill_sets[member.choices[level][i]])


cdef inline AttackRow attack_row(const Attack* attack) noexcept nogil:
    return AttackRow(
        attack.dice, attack.accuracy, attack.damage, attack.loud, attack.nearest, attack.farthest, attack.reloads,
        attack.picks_targets, attack.kills_all,
    )


cdef void write_card(const CompiledMission* mission, int item, CardRow* row, CardPair* pairs) noexcept nogil:
    cdef const Item* card = &mission.items[item]
    cdef const Traits* traits = &mission.traits
    cdef int other
    row.exists, row.melee, row.ranged = True, attack_row(&card.melee), attack_row(&card.ranged)
    row.dual, row.blocks_wound = contains(traits.dual, item), contains(traits.blocks_wound, item)
    row.opens_quietly, row.opens_loudly = contains(traits.quiet_tools, item), contains(traits.loud_tools, item)
    row.ambush, row.wound = contains(traits.ambush, item), item == mission.wounded
    row.part, row.combined = contains(mission.parts, item), contains(traits.combined, item)
    row.keeps_parts, row.extra_draws = card.keeps_parts, card.extra_draws
    row.joins_discards, row.for_a_goal = contains(traits.joins_discards, item), contains(traits.goal_cards, item)
    row.cargo, row.portable = contains(traits.cargo, item), contains(traits.portable, item)
    row.slots, row.hand_only, row.falls = card.slots, contains(traits.hand_only, item), contains(traits.falling, item)
    row.tradable, row.lost_to_wounds = not contains(traits.untradable, item), not contains(traits.woundproof, item)
    row.light, row.food_xp = contains(traits.lights, item), saturated(card.food_xp)
    row.plays_first = item == mission.first_card
    mark_skills(row.gives, &card.gives)
    for other in range(mission.item_count):
        pairs[other] = CardPair(contains(card.parts, other), contains(card.rerolls, other))


cdef FixedGoalRow* write_goal(
    const CompiledMission* mission, const Graph* graph, int index, const Condition* goal
) noexcept nogil:
    cdef FixedGoalRow* row = <FixedGoalRow*>array_of(graph, FIXED_GOALS) + index
    cdef GoalCard* cards = <GoalCard*>array_of(graph, GOAL_CARDS) + index * graph.sizes[<int>CARD_AXIS]
    cdef uint8_t* team = row_of(graph, GOAL_SURVIVORS, index, SURVIVOR_AXIS)
    cdef uint8_t* zones = row_of(graph, GOAL_ZONES, index, ZONE_AXIS)
    cdef int i
    row.exists = row.condition[goal.kind] = row.survivors[goal.survivors] = True
    row.count, row.every = saturated(goal.count), saturated(goal.every)
    row.clear, row.in_cars = goal.clear, goal.in_cars
    for i in range(mission.item_count):
        cards[i] = GoalCard(goal.items[i], contains(goal.holding, i))
    for i in range(mission.team_size):
        team[i] = is_in(goal.named, i)
    if goal.kind == ConditionKind.IF_DOOR_OPENED:
        for i in range(mission.door_count):
            if has(goal.zones, i):
                zones[mission.doors[i].a] = zones[mission.doors[i].b] = 1
    elif goal.kind == ConditionKind.IF_ACTIVATION:
        row.on_usual_activation, row.on_extra_activation = has(goal.zones, 0), has(goal.zones, 1)
    else:
        for i in range(mission.zone_count):
            zones[i] = has(goal.zones, i)
    if goal.condition != ALWAYS:
        claim(graph, goal.condition, Role.TEST_ROLE).goal = index
    claim_formulas(graph, goal.formulas, -1, index)
    if goal.kind == ConditionKind.IF_ACTION_TAKEN:
        mark_deeds(row.deed, goal.among)
    elif goal.kind not in (ConditionKind.IF_TAKE_OBJECTIVES, ConditionKind.IF_OBJECTIVE_TAKEN):
        mark(row_of(graph, GOAL_TYPES, index, TYPE_AXIS), goal.among & mission.all_types)
    else:
        for i in range(mission.objective_count):
            row_of(graph, GOAL_OBJECTIVES, index, OBJECTIVE_AXIS)[i] = is_in(goal.among, i)
    return row


cdef void write_subject(
    const CompiledMission* mission, const Graph* graph, const Effect* effect, EffectRow* row, EffectPointers* at,
    uint8_t* cards,
) noexcept nogil:
    """What an effect's `subject`, `other` and `items` stand for. An expression may fill in the first two instead."""
    cdef int kind = effect.kind
    cdef int i
    if kind in (EffectKind.DO_GIVE, EffectKind.DO_TAKE, EffectKind.DO_ATTACK, EffectKind.DO_REMOVE_ITEMS):
        if effect.subject >= 0:
            cards[effect.subject] = 1
    elif kind in (EffectKind.DO_PLACE_ITEMS, EffectKind.DO_RECRUIT):
        for i in range(effect.item_count):
            cards[effect.items[i]] += 1
    elif kind in (EffectKind.DO_PLACE_CAR, EffectKind.DO_SET_NOISE, EffectKind.DO_TAKE_SEAT):
        at.car = effect.subject
    elif kind == EffectKind.DO_SET_CAR:
        at.car, row.amount = effect.subject, 0
        for i in range(3):
            row.car_state[i] = is_in(effect.other, i) + is_in(effect.amount, i)
    elif kind == EffectKind.DO_SET:
        at.car, at.variable = effect.subject, effect.other
        write_owners(mission, graph, effect.other, <int>effect.items[0] if effect.item_count else -1)
    elif kind == EffectKind.DO_DRAW:
        at.deck = effect.subject
        for i in range(mission.item_count):
            cards[i] = contains(effect.until, i)
    elif kind == EffectKind.DO_SET_SKILL:
        mark_skills(row.changes, &mission.skill_sets[mission.changeable_skills[effect.subject]])
    elif kind in (EffectKind.DO_DO, EffectKind.DO_EACH, EffectKind.DO_PICK, EffectKind.DO_CHOOSE):
        at.first_block = block_clause(mission, effect.subject)
    elif kind == EffectKind.DO_MOVE_SPAWN:
        at.other_zone = effect.other
    elif kind == EffectKind.DO_SET_DOOR:
        at.link = effect.subject
    elif kind == EffectKind.DO_OPEN_DOORS:
        row.opens_with = saturated(effect.subject + 1)
    elif kind == EffectKind.DO_RESHUFFLE:
        row.zombie_deck = effect.subject


cdef int write_effects(
    const CompiledMission* mission, const Graph* graph, int first, const Effects* effects, int objective, int goal,
    int clause,
) noexcept nogil:
    """Returns the next free row."""
    cdef const Effect* effect
    cdef EffectRow* row
    cdef EffectPointers* at
    cdef uint8_t* zombies
    cdef int index, i
    for index in range(first, first + effects.count):
        effect = &effects.each[index - first]
        row = <EffectRow*>array_of(graph, EFFECT_ROWS) + index
        at = <EffectPointers*>array_of(graph, EFFECT_POINTERS) + index
        zombies = row_of(graph, EFFECT_ZOMBIES, index, TYPE_AXIS)
        at.objective, at.goal, at.clause = objective, goal, clause
        at.zone, at.survivor = effect.zone, max(effect.who, -1)
        row.exists = row.effect[effect.kind] = True
        if effect.kind not in (  # Theirs numbers a text.
            EffectKind.DO_TELL, EffectKind.DO_WIN, EffectKind.DO_LOSE, EffectKind.DO_PICK, EffectKind.DO_CHOOSE
        ):
            row.amount, row.negative = saturated(max(effect.amount, -effect.amount)), effect.amount < 0
        for i in range(EFFECT_OPTIONS):
            row.option[i] = is_in(effect.options, i)
        for i in range(effect.figures.length):
            zombies[effect.figures.kinds[i]] = effect.figures.counts[i]
        for i in range(mission.type_count if effect.kind == EffectKind.DO_ACTIVATE_ZOMBIES else 0):
            zombies[i] = effect.subject in (i, -1)
        write_subject(mission, graph, effect, row, at, row_of(graph, EFFECT_CARDS, index, CARD_AXIS))
        if effect.condition != ALWAYS:
            claim(graph, effect.condition, Role.TEST_ROLE).effect = index
        claim_formulas(graph, effect.formulas, index, -1)
    return first + effects.count


cdef void write_conditions(const CompiledMission* mission, const Graph* graph) noexcept nogil:
    cdef FixedObjectiveRow* objectives = <FixedObjectiveRow*>array_of(graph, FIXED_OBJECTIVES)
    cdef int first_trigger = mission.goal_count + mission.loss_count
    cdef int effects = 0
    cdef FixedGoalRow* row
    cdef int i
    for i in range(mission.objective_count):
        objectives[i].exists, objectives[i].xp = True, saturated(mission.objectives[i].xp)
        objectives[i].pool = lowest(mission.objectives[i].pool) + 1 if mission.objectives[i].pool else 0
        (<ObjectivePointers*>array_of(graph, OBJECTIVE_POINTERS))[i].zone = mission.objectives[i].zone
        effects = write_effects(mission, graph, effects, &mission.objectives[i].effects, i, -1, -1)
    for i in range(mission.goal_count):
        write_goal(mission, graph, i, &mission.goals[i]).wins = True
    for i in range(mission.loss_count):
        write_goal(mission, graph, mission.goal_count + i, &mission.losses[i]).loses = True
    for i in range(mission.trigger_count):
        row = write_goal(mission, graph, first_trigger + i, &mission.triggers[i].when)
        row.trigger, row.repeats = True, mission.triggers[i].repeat
        if mission.triggers[i].condition != ALWAYS:
            claim(graph, mission.triggers[i].condition, Role.TRIGGER_TEST_ROLE).goal = first_trigger + i
        effects = write_effects(mission, graph, effects, &mission.triggers[i].effects, -1, first_trigger + i, -1)
    for i in range(mission.own_action_count):
        effects = write_effects(mission, graph, effects, &mission.own_actions[i].effects, -1, -1, i)
    for i in range(mission.block_count):
        effects = write_effects(mission, graph, effects, &mission.blocks[i].effects, -1, -1, block_clause(mission, i))
    write_effects(mission, graph, effects, &mission.crate_effects, -1, -1, -1)


cdef void write_fixed(const void* setup, const Graph* graph) noexcept nogil:
    cdef const CompiledMission* mission = <const CompiledMission*>setup
    cdef FixedCarRow* cars = <FixedCarRow*>array_of(graph, FIXED_CARS)
    cdef int i
    write_rules(mission, <RulesRow*>array_of(graph, RULES_ROW))
    write_zones(mission, graph)
    write_links(mission, graph)
    write_zombie_cards(mission, graph)
    write_fixed_script(mission, graph)
    write_conditions(mission, graph)
    for i in range(mission.type_count):
        write_type(
            mission, i, <FixedTypeRow*>array_of(graph, FIXED_TYPES) + i,
            <TypePair*>array_of(graph, TYPE_PAIRS) + i * graph.sizes[<int>TYPE_AXIS],
        )
    for i in range(mission.item_count):
        write_card(
            mission, i, <CardRow*>array_of(graph, CARD_ROWS) + i,
            <CardPair*>array_of(graph, CARD_PAIRS) + i * graph.sizes[<int>CARD_AXIS],
        )
        if contains(mission.traits.portable, i):
            (<Index*>array_of(graph, PORTABLE_CARDS))[mission.portable_slots[i]] = i
    for i in range(mission.skill_numbers):
        mark_skills((<SkillSetRow*>array_of(graph, SKILL_SETS))[i].gives, &mission.skill_sets[i])
    for i in range(mission.team_size):
        write_offers(mission, &mission.members[i], <SkillRow*>array_of(graph, SKILL_OFFERS) + i * LEVELS)
    for i in range(mission.car_count):
        cars[i].exists, cars[i].police, cars[i].seats = True, mission.cars[i].police, mission.cars[i].seats
