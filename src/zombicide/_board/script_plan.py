"""The part of a plan that holds a mission's special rules: its expressions, effects, triggers and actions."""

from zombicide._board.catalog import Catalog
from zombicide._board.codes import EFFECT_OPTIONS, THINGS
from zombicide._board.conditions import deeds_of, number_condition
from zombicide._board.effect_rows import EffectRows
from zombicide._board.occasions import most_occasions
from zombicide._board.program import Program
from zombicide._engine.codes import Fields
from zombicide._util.names import fold
from zombicide.content.limits import MAX_TIMES
from zombicide.missions import Mission, triggers
from zombicide.missions import effects as e
from zombicide.missions.scenario import effects
from zombicide.missions.script import OwnAction
from zombicide.missions.sites import sites, steps
from zombicide.missions.vocabulary import MOMENT

#: These fire between the zombies' steps too.
_EARLY = triggers.Activation | triggers.ZombieEntered | triggers.ZombieLeft


def script_plan(catalog: Catalog, program: Program) -> Fields:
    mission, rows, zones = catalog.mission, EffectRows(catalog, program), catalog.zones.names
    rows.unwatched = mission.variables.keys() - _watched_variables(mission)
    plan = dict(
        goals=[number_condition(catalog, program, goal) for goal in catalog.goals],
        losses=[number_condition(catalog, program, loss) for loss in mission.losses],
        triggers=[_trigger(catalog, program, rows, trigger) for trigger in mission.triggers],
        rewards=[rows.of(token.effects) for token in mission.objectives],
        crate_effects=_crate_effects(catalog, rows),
        own_actions=[_action(catalog, program, rows, action) for action in mission.actions],
        restrictions=[
            dict(
                deeds=deeds_of([*each.on, *["charge", "jump"] * ("move" in each.on)]),
                condition=program.test(each.condition, each.text),
                cost=program.add(each.cost),
            )
            for each in mission.restrictions
        ],
        objective_conditions=[program.test(each.condition, each.refusal) for each in mission.objectives],
        door_conditions=[program.test(each.condition, each.refusal) for each in mission.doors],
        spawn_conditions=[program.test(each.condition) for each in mission.spawns],
        exit_conditions=[program.test(mission.exit_conditions.get(zone)) for zone in zones],
    )
    all_effects = effects(mission)
    noisy = [each.zone for each in all_effects if isinstance(each, e.SetNoise) and each.permanent and each.zone]
    return plan | dict(
        nodes=program.nodes,
        blocks=rows.blocks,
        variables=[int(mission.variables[name].value) for name, _ in catalog.variables.names],
        options=[[catalog.option_numbers.get(fold(name), 0) for name in catalog.things[of]] for of in THINGS.names],
        changeable_skills=[catalog.skills.numbers[name] for name in catalog.changeable_skills.names],
        die_slots=program.most_dice,
        has_frames=any(isinstance(each, e.Draw) or e.blocks_of(each) for each in all_effects) or rows.reads_here,
        moves_spawns=any(isinstance(each, e.MoveSpawn) for each in all_effects),
        declared_losses=sum(isinstance(each, e.Lose) for each in all_effects),
        noisy_zones=len(set(noisy) if set(noisy) <= set(zones) else zones),
        counts_kills=any(term.op == "kills" for term in program.terms),
        endless_gifts=catalog.item_set(_endless_gifts(catalog)),
    )


def _watched_variables(mission: Mission) -> set[int | str]:
    """Spawn zones count, since a goal can ask whether any is active."""
    watching = [
        site for site in sites(mission) if site.key.startswith(("goals", "losses", "spawns")) or ".when" in site.key
    ]
    return {term.value for site in watching for term in site.read(mission).walk() if term.op == "variable"}


def _trigger(catalog: Catalog, program: Program, rows: EffectRows, trigger: triggers.Trigger) -> Fields:
    when, first_term = number_condition(catalog, program, trigger.when), len(program.terms)
    rows.after_death = isinstance(trigger.when, triggers.Died)
    row = dict(condition=program.test(trigger.condition), effects=rows.of(trigger.effects))
    rows.after_death = False
    on_event = isinstance(trigger.when, triggers.Happening)
    reads_more = any(term.op in MOMENT and term.op != "survivor" for term in program.terms[first_term:])
    # Without occasions, a byte counts how often it is due.
    is_frequent = isinstance(trigger.when, triggers.OfZombie) and sum(catalog.mission.supply.values()) > 255
    remembers = (reads_more or is_frequent) and on_event and not isinstance(trigger.when, triggers.Moment)
    return row | dict(
        when=when,
        on_event=on_event,
        repeat=trigger.repeats,
        fires_early=isinstance(trigger.when, _EARLY),
        occasions=most_occasions(catalog, trigger) if remembers else 0,
    )


def _crate_effects(catalog: Catalog, rows: EffectRows) -> Fields:
    block = rows.of([e.Draw(pile="epic")] if catalog.crates else [])
    for row in block["each"]:
        row["options"] |= EFFECT_OPTIONS.set_of(["apart"])
    return block


def _action(catalog: Catalog, program: Program, rows: EffectRows, action: OwnAction) -> Fields:
    return dict(
        zones=[catalog.zones.numbers[zone] for zone in action.places or catalog.zones.names],
        condition=program.test(action.condition, action.refusal),
        cost=program.add(action.cost),
        limits=dict(turn=action.per_turn or MAX_TIMES, round=action.per_round or 0, game=action.per_game or 0),
        effects=rows.of(action.effects),
    )


def _endless_gifts(catalog: Catalog) -> set[str]:
    """The items that effects give in ways that the core does not count."""
    mission, found = catalog.mission, set[str]()
    for key, effect, _, within in steps(mission):
        if isinstance(effect, e.Give) and not effect.item:
            return set(catalog.items.names)
        if isinstance(effect, e.Give | e.PlaceItems | e.Recruit) and (within or key.startswith("actions")):
            found.update([effect.item or ""] if isinstance(effect, e.Give) else effect.items)
    return found
