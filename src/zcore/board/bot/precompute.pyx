"""Fills in the Tables."""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memcpy

from zcore.board.bot.facts cimport (
    BLASTS, GUARDED, LOSES, SPAWNS, WOUNDS, Facts, Reads, add_effects, items_read, reads_of, steps_of,
)
from zcore.board.bot.tables cimport DOOR_STEPS, Weapon, is_cheap_everywhere
from zcore.board.bot.tours cimport plan_tours
from zcore.board.model.codes cimport ConditionKind, WeaponUse
from zcore.board.model.content cimport Attack, Figures, Item, SpawnRow
from zcore.board.model.context cimport Context, init_context
from zcore.board.model.mission cimport DOOR_WORDS, Door, count_nodes, is_room, next_node
from zcore.board.model.position cimport is_in
from zcore.board.model.script cimport ALWAYS, Condition, Trigger
from zcore.board.model.skills cimport Skill
from zcore.board.rules.zombies.routing cimport through_doors
from zcore.util.bits cimport Word, add, bit, clear, has
from zcore.util.wide cimport add_to, merged


cdef int find_walks(Setup owner, Tables* tables) except -1:
    cdef const CompiledMission* mission = tables.mission
    cdef size_t size = mission.zone_count * mission.stride * sizeof(int16_t)
    cdef Word plain[DOOR_WORDS]
    cdef const Door* door
    cdef int16_t* row
    cdef bint is_barred
    cdef Context c
    cdef int i
    c.mission = mission
    clear(plain, DOOR_WORDS)
    for i in range(mission.door_count):
        door = &mission.doors[i]
        is_barred = door.keys != 0 or door.lockable or door.condition != ALWAYS
        add(&tables.barred[0] if is_barred else &plain[0], i)
        tables.has_barred |= is_barred
    tables.walks = <int16_t*>memcpy(owner.allocate(size), mission.shut_distances, size)
    for i in range(mission.zone_count):
        row = tables.walks + i * mission.stride
        through_doors(&c, tables.walks, row, plain, DOOR_STEPS, row)
    return 0


cdef void sort_zones(Tables* tables) noexcept nogil:
    cdef const CompiledMission* mission = tables.mission
    cdef const Condition* loss
    cdef int zone, i
    for zone in range(mission.zone_count):
        for i in range(mission.loss_count):
            loss = &mission.losses[i]
            if (
                loss.kind == ConditionKind.IF_OVERRUN and has(loss.zones, zone)
                or loss.kind == ConditionKind.IF_ZOMBIES_LEAVE and mission.zones[zone].is_zombie_exit
            ):
                add(tables.guarded, zone)
                tables.has_guarded = True
        # A search in a guarded zone could turn up a Walker, and lose the game.
        if is_room(mission, zone) and mission.zones[zone].searchable and not has(tables.guarded, zone):
            add(tables.searchable, zone)
        if mission.zones[zone].is_exit:
            add(tables.exits, zone)
    for i in range(mission.manhole_count):
        add(tables.manholes, mission.manholes[i].zone)


cdef inline int sixths(const Attack* attack) noexcept nogil:
    return 0 if attack.kills_all else min(attack.dice * (7 - attack.accuracy), 60)


cdef void rate_items(Tables* tables) noexcept nogil:
    cdef const Item* card
    cdef Weapon* weapon
    cdef int item
    for item in range(tables.mission.item_count):
        card, weapon = &tables.mission.items[item], &tables.weapons[item + 1]
        weapon.melee, weapon.shots = sixths(&card.melee), sixths(&card.ranged) * (2 if card.ranged.reloads else 3) // 3
        weapon.range = card.ranged.farthest if weapon.shots else 0
        weapon.damage = max(card.melee.damage if weapon.melee else 0, card.ranged.damage if weapon.shots else 0)
        weapon.worth = max(weapon.melee, weapon.shots) + 2 * (weapon.damage > 1) + 4 * (weapon.damage > 2)
        if weapon.damage > 2:
            add_to(&tables.boss_weapons, item)
        if card.ranged.kills_all:
            add_to(&tables.firebombs, item)
            tables.firebomb_parts = merged(tables.firebomb_parts, card.parts)


cdef int sort_skills(Tables* tables) except -1:
    for skill in (
        Skill.FREE_COMBAT, Skill.FREE_MELEE, Skill.FREE_RANGED, Skill.EXTRA_DIE_COMBAT, Skill.EXTRA_DIE_MELEE,
        Skill.EXTRA_DIE_RANGED, Skill.ROLL_BONUS_COMBAT, Skill.ROLL_BONUS_MELEE, Skill.ROLL_BONUS_RANGED,
        Skill.EXTRA_DAMAGE_COMBAT, Skill.EXTRA_DAMAGE_MELEE, Skill.EXTRA_DAMAGE_RANGED, Skill.SNIPER,
    ):
        add_to(&tables.fighting, skill)
    for skill in (Skill.FREE_MOVE, Skill.TWO_ZONES_PER_MOVE, Skill.EXTRA_ZONE_PER_MOVE, Skill.SPRINT, Skill.SLIPPERY):
        add_to(&tables.mobility, skill)
    return 0


cdef void rate_zombies(Tables* tables) noexcept nogil:
    cdef const CompiledMission* mission = tables.mission
    cdef const Word* melee = mission.hurt_by[<int>WeaponUse.BY_MELEE]
    cdef const Word* ranged = mission.hurt_by[<int>WeaponUse.BY_RANGED]
    cdef const SpawnRow* row
    cdef const Figures* escort
    cdef int totals[5]  # in the order of a Draw
    cdef int level, card, i, kind, count
    tables.fast = mission.with_actions[2] | mission.with_speed[2]
    tables.bosses = mission.all_types & ~(melee[2] | ranged[2])
    tables.tough = (mission.all_types & ~(melee[1] & ranged[1]) | mission.spraying) & ~tables.bosses
    for level in range(4 if mission.zombie_deck_size else 0):
        totals[:] = [0, 0, 0, 0, 0]
        for card in range(mission.zombie_card_count):
            row = &mission.zombie_cards[card].rows[level]
            for i in range(row.figures.length):
                kind, count = row.figures.kinds[i], row.figures.counts[i] * mission.zombie_deck[card]
                escort = &mission.types[kind].escort
                totals[0] += count * (1 + (escort.counts[0] if escort.length else 0))
                totals[1] += count * (is_in(tables.fast, kind) or mission.zombie_cards[card].rush != 0)
                totals[2] += count * is_in(tables.tough, kind)
                totals[3] += 8 * count * is_in(tables.bosses, kind)
            totals[4] += 8 * mission.zombie_deck[card] * (row.activates >= 0)
        for i in range(5):
            (<uint8_t*>&tables.draws[level])[i] = min(16 * totals[i] // mission.zombie_deck_size, 255)


cdef int read_effects(Setup owner, Tables* tables) except -1:
    cdef const CompiledMission* mission = tables.mission
    cdef int count = mission.objective_count + mission.own_action_count + mission.trigger_count + mission.block_count
    cdef const Trigger* trigger
    cdef int i, spawn
    cdef Context c
    init_context(&c, mission, owner.game.opening, NULL)
    tables.of_tokens = <Facts*>owner.allocate(count * sizeof(Facts))
    tables.of_actions = tables.of_tokens + mission.objective_count
    tables.of_triggers = tables.of_actions + mission.own_action_count
    tables.of_blocks = tables.of_triggers + mission.trigger_count
    for i in range(mission.objective_count):
        add_effects(&c, &mission.objectives[i].effects, &tables.of_tokens[i])
        tables.rewarding_tokens |= bit(i) * (mission.objectives[i].effects.count > 0)
        for spawn in range(mission.spawn_count):
            tables.of_tokens[i].results |= SPAWNS * is_in(mission.spawns[spawn].keys, i)
    for i in range(mission.own_action_count):
        add_effects(&c, &mission.own_actions[i].effects, &tables.of_actions[i])
    for i in range(mission.trigger_count):
        add_effects(&c, &mission.triggers[i].effects, &tables.of_triggers[i])
    for i in range(mission.block_count):
        add_effects(&c, &mission.blocks[i].effects, &tables.of_blocks[i])
    for i in range(count):
        tables.has_traps |= tables.of_tokens[i].results & (LOSES | BLASTS | WOUNDS) != 0
        tables.has_blasts |= tables.of_tokens[i].results & BLASTS != 0
    for i in range(mission.loss_count):
        tables.has_traps |= mission.losses[i].kind == ConditionKind.IF_CONDITION
    for i in range(mission.trigger_count):
        trigger = &mission.triggers[i]
        if trigger.when.kind == ConditionKind.IF_ZONE_ENTERED and (
            is_cheap_everywhere(tables, trigger.when.condition) and is_cheap_everywhere(tables, trigger.condition)
        ):
            tables.mines |= bit(i) * (tables.of_triggers[i].results & (LOSES | GUARDED) == LOSES)
    return 0


cdef int read_nodes(Setup owner, Tables* tables) except -1:
    cdef const CompiledMission* mission = tables.mission
    cdef int count = count_nodes(mission)
    cdef int at = 0
    tables.reads = <Reads*>owner.allocate(count * sizeof(Reads))
    tables.steps = <int*>owner.allocate(count * sizeof(int))
    while at < count:
        tables.reads[at] = reads_of(&mission.nodes[at], tables.reads)
        tables.steps[at] = steps_of(mission, &mission.nodes[at], tables.steps)
        at = next_node(mission, at)
    return 0


cdef void read_conditions(Tables* tables) noexcept nogil:
    cdef const CompiledMission* mission = tables.mission
    cdef int i, item
    for i in range(mission.goal_count):
        tables.asked_for = merged(tables.asked_for, items_read(mission, mission.goals[i].condition))
        for item in range(mission.item_count):
            tables.goals_with_items |= bit(i) * (mission.goals[i].items[item] > 0)
    for i in range(mission.zone_count):
        tables.asked_for = merged(tables.asked_for, items_read(mission, mission.exit_conditions[i]))


cdef Tables* make_tables(Setup owner, const CompiledMission* mission) except NULL:
    cdef Tables* tables = <Tables*>owner.allocate(sizeof(Tables))
    tables.mission = mission
    find_walks(owner, tables)
    sort_zones(tables)
    rate_items(tables)
    sort_skills(tables)
    rate_zombies(tables)
    read_nodes(owner, tables)
    read_effects(owner, tables)
    read_conditions(tables)
    plan_tours(owner, tables)
    return tables
