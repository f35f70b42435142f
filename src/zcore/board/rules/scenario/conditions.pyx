"""Compiles a plan's goals, losses, triggers and effects."""

from zcore.board.model.codes cimport (
    MAX_CONDITIONS, MAX_EFFECTS, MAX_ITEMS, MAX_LISTED_ITEMS, MAX_TRIGGERS, WITH_PERMANENT, ConditionKind, EffectKind,
)
from zcore.board.model.mission cimport Condition, Trigger
from zcore.board.rules.zombies.types cimport compile_figures
from zcore.util.arrays cimport checked_length, fill
from zcore.util.bits cimport add

cdef enum:
    SPARE_NOISE_SLOTS = 6  # for edits


cdef int compile_effect(const CompiledMission* mission, Effect* effect, dict row) except -1:
    effect.kind, effect.who, effect.zone, effect.subject = row["kind"], row["who"], row["zone"], row["subject"]
    effect.amount, effect.options = row["amount"], row["options"]
    effect.item_count = fill(effect.items, MAX_LISTED_ITEMS, row["items"])
    return compile_figures(mission, &effect.figures, row["figures"])


cdef int compile_effects(Setup owner, CompiledMission* mission, Effects* effects, list rows) except -1:
    effects.count = checked_length(rows, MAX_EFFECTS)
    effects.each = <Effect*>owner.allocate(effects.count * sizeof(Effect))
    for i, row in enumerate(rows):
        compile_effect(mission, &effects.each[i], row)
    return 0


cdef int compile_condition(Condition* condition, dict row) except -1:
    condition.kind, condition.survivors, condition.count = row["kind"], row["survivors"], row["count"]
    condition.among, condition.clear, condition.in_cars = row["among"], row["clear"], row["in_cars"]
    condition.every, condition.named, condition.holding = row["every"], row["named"], row["holding"]
    fill(condition.items, MAX_ITEMS, row["items"])
    for zone in row["zones"]:
        add(condition.zones, zone)
    return 0


cdef int compile_conditions(Setup owner, CompiledMission* mission, dict plan) except -1:
    cdef int i
    mission.goal_count = checked_length(plan["goals"], MAX_CONDITIONS)
    for i, row in enumerate(plan["goals"]):
        compile_condition(&mission.goals[i], row)
    mission.loss_count = checked_length(plan["losses"], MAX_CONDITIONS)
    for i, row in enumerate(plan["losses"]):
        compile_condition(&mission.losses[i], row)
    mission.trigger_count = checked_length(plan["triggers"], MAX_TRIGGERS)
    mission.triggers = <Trigger*>owner.allocate(mission.trigger_count * sizeof(Trigger))
    for i, row in enumerate(plan["triggers"]):
        compile_condition(&mission.triggers[i].when, row["when"])
        mission.triggers[i].on_event, mission.triggers[i].repeat = row["on_event"], row["repeat"]
        compile_effects(owner, mission, &mission.triggers[i].effects, row["effects"])

    goals = [goal["kind"] for goal in plan["goals"]]
    kinds = {*goals, *[loss["kind"] for loss in plan["losses"]], *[each["when"]["kind"] for each in plan["triggers"]]}
    mission.escape_goal = goals.index(ConditionKind.IF_ESCAPE) if ConditionKind.IF_ESCAPE in goals else -1
    mission.neutralizing = ConditionKind.IF_NEUTRALIZE_SPAWNS in kinds
    mission.counts_kills = ConditionKind.IF_KILL in kinds
    # The rules that can meet these three ask for a check of the end themselves.
    kinds -= {ConditionKind.IF_TAKE_OBJECTIVES, ConditionKind.IF_ESCAPE, ConditionKind.IF_DEATHS}
    mission.checks_end_every_step = len(kinds) + mission.trigger_count > 0

    effects = [effect for each in plan["objectives"] + plan["triggers"] for effect in each["effects"]]
    mission.declared_losses = sum([effect["kind"] == EffectKind.DO_LOSE for effect in effects])
    noisy_zones = {effect["zone"] for effect in effects if effect["options"] & WITH_PERMANENT}
    mission.noise_slots = min(len(noisy_zones) + SPARE_NOISE_SLOTS, 255)
    return 0
