"""Compiles a plan's special rules."""

from libc.stdint cimport uint8_t, uint16_t

from zcore.board.model.codes cimport (
    MAX_CONDITIONS, MAX_EFFECTS, MAX_ITEMS, MAX_LISTED_ITEMS, MAX_OWN_ACTIONS, MAX_RESTRICTIONS, MAX_TASKS,
    MAX_TRIGGERS, ConditionKind, Verb,
)
from zcore.board.model.script cimport Block, Condition, Effects, Formulas, OwnAction, Restriction, Trigger
from zcore.board.rules.scenario.expressions cimport evaluate
from zcore.board.rules.zombies.types cimport compile_figures
from zcore.util.arrays cimport checked_length, fill
from zcore.util.bits cimport add, bit

cdef enum:
    SPARE_NOISE_SLOTS = 6  # for edits


cdef int compile_nodes(Node* nodes, list rows) except -1:
    for i, (op, a, b, c) in enumerate(rows):
        nodes[i] = Node(op, a, b, c)
    return 0


cdef Formulas compile_formulas(Formula* room, list rows) except *:
    for i, (slot, node, least, most) in enumerate(rows):
        room[i] = Formula(slot, node, least, most)
    return Formulas(len(rows), room)


cdef inline Formula* formula_room(Setup owner, dict row) except NULL:
    return <Formula*>owner.allocate(len(row["formulas"]) * sizeof(Formula))


cdef int compile_effect(const CompiledMission* mission, Effect* effect, Formula* formulas, dict row) except -1:
    effect.kind, effect.who, effect.zone, effect.subject = row["kind"], row["who"], row["zone"], row["subject"]
    effect.other, effect.amount, effect.options = row["other"], row["amount"], row["options"]
    effect.item_count, effect.until = fill(effect.items, MAX_LISTED_ITEMS, row["items"]), row["until"]
    effect.condition, effect.formulas = row["condition"], compile_formulas(formulas, row["formulas"])
    return compile_figures(mission, &effect.figures, row["figures"])


cdef int compile_effects(Setup owner, CompiledMission* mission, Effects* effects, dict rows) except -1:
    effects.count, effects.nesting = checked_length(rows["each"], MAX_EFFECTS), rows["nesting"]
    effects.each = <Effect*>owner.allocate(effects.count * sizeof(Effect))
    for i, row in enumerate(rows["each"]):
        compile_effect(mission, &effects.each[i], formula_room(owner, row), row)
    return 0


cdef int compile_condition(Setup owner, Condition* condition, dict row) except -1:
    condition.kind, condition.survivors, condition.count = row["kind"], row["survivors"], row["count"]
    condition.among, condition.clear, condition.in_cars = row["among"], row["clear"], row["in_cars"]
    condition.every, condition.named, condition.holding = row["every"], row["named"], row["holding"]
    condition.condition = row["condition"]
    condition.formulas = compile_formulas(formula_room(owner, row), row["formulas"])
    fill(condition.items, MAX_ITEMS, row["items"])
    for zone in row["zones"]:
        add(condition.zones, zone)
    return 0


cdef int compile_triggers(Setup owner, CompiledMission* mission, list rows) except -1:
    cdef Trigger* trigger
    cdef int i
    mission.trigger_count = checked_length(rows, MAX_TRIGGERS)
    mission.triggers = <Trigger*>owner.allocate(mission.trigger_count * sizeof(Trigger))
    for i, row in enumerate(rows):
        trigger = &mission.triggers[i]
        compile_condition(owner, &trigger.when, row["when"])
        compile_effects(owner, mission, &trigger.effects, row["effects"])
        trigger.repeat, trigger.condition, trigger.remembers = row["repeat"], row["condition"], row["occasions"] > 0
        if row["on_event"]:
            mission.waiting_for[trigger.when.kind] |= bit(i)
        else:
            mission.watching |= bit(i)
        mission.early_triggers |= bit(i) if row["fires_early"] else 0
        mission.occasion_slots += row["occasions"]
    return 0


cdef int compile_goals(Setup owner, CompiledMission* mission, dict plan) except -1:
    mission.goal_count = checked_length(plan["goals"], MAX_CONDITIONS)
    for i, row in enumerate(plan["goals"]):
        compile_condition(owner, &mission.goals[i], row)
    mission.loss_count = checked_length(plan["losses"], MAX_CONDITIONS)
    for i, row in enumerate(plan["losses"]):
        compile_condition(owner, &mission.losses[i], row)
    watched = [*plan["goals"], *plan["losses"], *[each["when"] for each in plan["triggers"] if not each["on_event"]]]
    goals, kinds = [goal["kind"] for goal in plan["goals"]], [each["kind"] for each in watched]
    mission.escape_goal = goals.index(ConditionKind.IF_ESCAPE) if ConditionKind.IF_ESCAPE in goals else -1
    mission.neutralizing = ConditionKind.IF_NEUTRALIZE_SPAWNS in kinds
    mission.counts_kills = ConditionKind.IF_KILL in kinds or plan["counts_kills"]
    mission.checks_end_every_step = not all([each["is_steady"] for each in watched])
    return 0


cdef int compile_actions(Setup owner, CompiledMission* mission, dict plan) except -1:
    cdef OwnAction* action
    cdef int i
    mission.own_action_count = checked_length(plan["own_actions"], MAX_OWN_ACTIONS)
    mission.own_actions = <OwnAction*>owner.allocate(mission.own_action_count * sizeof(OwnAction))
    for i, row in enumerate(plan["own_actions"]):
        action = &mission.own_actions[i]
        action.condition, action.cost, action.limits = row["condition"], row["cost"], row["limits"]
        compile_effects(owner, mission, &action.effects, row["effects"])
        for zone in row["zones"]:
            add(action.zones, zone)
    mission.restriction_count = checked_length(plan["restrictions"], MAX_RESTRICTIONS)
    mission.restrictions = <Restriction*>owner.allocate(mission.restriction_count * sizeof(Restriction))
    for i, row in enumerate(plan["restrictions"]):
        mission.restrictions[i] = row
        mission.restricted |= mission.restrictions[i].deeds
    mission.judged = mission.restricted | (bit(Verb.USE) if plan["own_actions"] else 0)
    return 0


cdef int compile_blocks(Setup owner, CompiledMission* mission, dict plan) except -1:
    cdef Block* block
    mission.block_count = len(plan["blocks"])
    mission.blocks = <Block*>owner.allocate(mission.block_count * sizeof(Block))
    for i, row in enumerate(plan["blocks"]):
        block = &mission.blocks[i]
        block.things, block.loops, block.where, block.option = row["things"], row["loops"], row["where"], row["option"]
        compile_effects(owner, mission, &block.effects, row)
    for things, options in enumerate(plan["options"]):
        mission.options[things] = <uint16_t*>owner.allocate(len(options) * sizeof(uint16_t))
        for i, option in enumerate(options):
            mission.options[things][i] = option
    return 0


cdef int compile_script(Setup owner, CompiledMission* mission, dict plan) except -1:
    cdef int i
    mission.nodes, mission.evaluate = <Node*>owner.allocate((len(plan["nodes"]) + 1) * sizeof(Node)), evaluate
    mission.has_expressions = len(plan["nodes"]) > 1
    compile_nodes(mission.nodes, [*plan["nodes"], (-1, 0, 0, 0)])  # The last marks the end, for `count_nodes`.
    compile_goals(owner, mission, plan)
    compile_triggers(owner, mission, plan["triggers"])
    compile_actions(owner, mission, plan)
    compile_blocks(owner, mission, plan)
    compile_effects(owner, mission, &mission.crate_effects, plan["crate_effects"])
    for i in range(mission.objective_count):
        compile_effects(owner, mission, &mission.objectives[i].effects, plan["rewards"][i])
        mission.objectives[i].condition = plan["objective_conditions"][i]
    for i, node in enumerate(plan["spawn_conditions"]):
        mission.spawn_conditions[i] = node
        mission.conditional_spawns |= bit(i) if node else 0
    mission.exit_conditions = <int*>owner.allocate(mission.zone_count * sizeof(int))
    for i, node in enumerate(plan["exit_conditions"]):
        mission.exit_conditions[i] = node
    mission.changeable_skills = <uint8_t*>owner.allocate(len(plan["changeable_skills"]))
    mission.changeable_count = fill(mission.changeable_skills, mission.skill_numbers, plan["changeable_skills"])
    mission.variable_slots, mission.die_slots = len(plan["variables"]), plan["die_slots"]
    mission.frame_slots = MAX_TASKS if plan["has_frames"] or mission.has_crates or mission.occasion_slots else 0
    mission.moves_spawns, mission.endless_gifts = plan["moves_spawns"], plan["endless_gifts"]
    mission.declared_losses = plan["declared_losses"]
    mission.noise_slots = min(plan["noisy_zones"] + SPARE_NOISE_SLOTS, 255)
    return 0
