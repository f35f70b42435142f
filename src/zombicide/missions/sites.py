"""Where a mission has expressions and effects, and what each knows of the moment in which it is asked."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from zombicide.missions import effects as e
from zombicide.missions import goals, triggers
from zombicide.missions.expressions import Term, read_expression
from zombicide.missions.scenario import Scenario
from zombicide.missions.script import OwnAction, Restriction
from zombicide.missions.vocabulary import MOMENT, Given, Sort

Known = frozenset[Given]
NOTHING: Known = frozenset()
ZONE: Known = frozenset(["here"])
SURVIVOR: Known = frozenset(["survivor", "here", "car"])
ACTION: Known = SURVIVOR | {"there", "card"}
EVERYTHING: Known = frozenset(MOMENT)

_THINGS: Mapping[str, Known] = {
    "survivors": SURVIVOR,
    "zones": ZONE,
    "cars": ZONE | {"car"},
    "items": frozenset(["card"]),
    "doors": ZONE | {"there"},
}
#: The keys of effects and goals whose value may be an expression that gives a number.
_COUNTS = ("count", "rounds", "survivors", "xp", "tokens", "value", "times", "player", "open")


class Site(NamedTuple):
    """One expression of a mission."""

    key: str
    text: str | int
    known: Known
    sort: Sort = "number"
    may_roll: bool = False

    def read(self, mission: Scenario) -> Term:
        return read_expression(mission, self.text, self.sort, self.known, self.may_roll)


class Step(NamedTuple):
    """One effect of a mission."""

    key: str
    effect: e.Effect
    known: Known
    #: The effects that it lies within, the outermost first.
    within: tuple[e.Effect, ...]


def known_to(when: triggers.When) -> Known:
    """What a trigger knows."""
    match when:
        case triggers.ZombieEntered() | triggers.ZombieLeft():
            return ZONE | {"there", "zombie"}
        case triggers.ZombieSpawned():
            return ZONE | {"zombie"}
        case triggers.ZombieCardDrawn():
            return ZONE
        case triggers.ZombieKilled():
            return SURVIVOR | {"zombie"}
        case triggers.ItemFound() | triggers.ItemLost():
            return SURVIVOR | {"card"}
        case triggers.Attacked():
            return SURVIVOR | {"card", "hits"}
        case triggers.DoorOpened():
            return SURVIVOR | {"there"}
        case triggers.ActionTaken():
            return ACTION
    return NOTHING if isinstance(when, triggers.Moment) else SURVIVOR


def steps_in(key: str, block: Sequence[e.Effect], known: Known, within: tuple[e.Effect, ...] = ()) -> Iterator[Step]:
    for number, effect in enumerate(block):
        yield Step(place := f"{key}[{number}]", effect, known, within)
        inner_keys = ["effects", "else"]
        if isinstance(effect, e.Choose):
            inner_keys = [f"options[{n}].effects" for n in range(len(effect.options))]
        for inner_key, inner in zip(inner_keys, e.blocks_of(effect), strict=False):
            yield from steps_in(f"{place}.{inner_key}", inner, _inside(effect, known), (*within, effect))
        known |= {"card"} if isinstance(effect, e.Draw) else set()


def _inside(effect: goals.Piece, known: Known) -> Known:
    return known | _THINGS.get(getattr(effect, "of", ""), NOTHING)


def steps(mission: Scenario) -> Iterator[Step]:
    for n, objective in enumerate(mission.objectives):
        yield from steps_in(f"objectives[{n}].effects", objective.effects, SURVIVOR)
    for n, trigger in enumerate(mission.triggers):
        yield from steps_in(f"triggers[{n}].effects", trigger.effects, known_to(trigger.when))
    for n, action in enumerate(mission.actions):
        yield from steps_in(f"actions[{n}].effects", action.effects, SURVIVOR)


def _test(key: str, text: str | int | None, known: Known, may_roll: bool = False) -> Iterator[Site]:
    if text is not None:
        yield Site(key, text, known, may_roll=may_roll)


def _priced(key: str, table: OwnAction | Restriction, known: Known) -> Iterator[Site]:
    yield from _test(f"{key}.if", table.condition, known)
    if isinstance(table.cost, str):
        yield Site(f"{key}.cost", table.cost, known)


def sites_in(mission: Scenario, key: str, piece: goals.Piece, known: Known, may_roll: bool = False) -> Iterator[Site]:
    """Those of one goal or effect, without the effects within it."""
    yield from _test(f"{key}.if", piece.condition, known, may_roll)
    values = {name: getattr(piece, name, None) for name in _COUNTS}
    for table in "counts", "items", "carrying":
        if isinstance(counts := getattr(piece, table, None), Mapping):
            values |= {f"{table}.{name}".removeprefix("counts."): count for name, count in counts.items()}
    for name, value in values.items():
        if isinstance(value, str) and not (name == "survivors" and value in goals.WHOLE_PARTIES):
            yield Site(f"{key}.{name}", value, known, may_roll=may_roll)
    for name in "zone", "to":
        if (place := getattr(piece, name, None)) and place not in mission.board.zones:
            yield Site(f"{key}.{name}", place, known, "zone", may_roll)
    yield from _test(f"{key}.where", getattr(piece, "where", None), _inside(piece, known))
    for n, option in enumerate(getattr(piece, "options", ())):
        yield from _test(f"{key}.options[{n}].if", option.condition, known)


def sites(mission: Scenario) -> Iterator[Site]:
    for n, objective in enumerate(mission.objectives):
        yield from _test(f"objectives[{n}].if", objective.condition, SURVIVOR)
    for n, door in enumerate(mission.doors):
        yield from _test(f"doors[{n}].if", door.condition, SURVIVOR | {"there"})
    for n, spawn in enumerate(mission.spawns):
        yield from _test(f"spawns[{n}].if", spawn.condition, ZONE)
    for n, action in enumerate(mission.actions):
        yield from _priced(f"actions[{n}]", action, SURVIVOR)
    for n, rule in enumerate(mission.restrictions):
        of_zombies = {"zombie_move", "kill"} & set(rule.on)
        yield from _priced(f"restrictions[{n}]", rule, ACTION | {"zombie"} if of_zombies else ACTION)
    for zone, condition in mission.exit_conditions.items():
        yield Site(f"exits[{mission.exits.index(zone)}].if", condition, SURVIVOR)
    for key, pieces in ("goals", mission.goals), ("losses", mission.losses):
        for n, piece in enumerate(pieces):
            yield from sites_in(mission, f"{key}[{n}]", piece, NOTHING)
    for n, trigger in enumerate(mission.triggers):
        known = known_to(trigger.when)
        at_once = known if isinstance(trigger.when, triggers.Happening) else NOTHING
        yield from sites_in(mission, f"triggers[{n}].when", trigger.when, at_once)
        yield from _test(f"triggers[{n}].if", trigger.condition, known)
    for step in steps(mission):
        yield from sites_in(mission, step.key, step.effect, step.known, may_roll=True)


def needs(mission: Scenario, effect: goals.Piece) -> Iterator[tuple[Given, str]]:
    """What an effect takes from the moment since it leaves a key out, with that key."""
    variable = mission.variables.get(getattr(effect, "variable", ""))
    each = variable and variable.each
    wanted: dict[Given, tuple[str, bool]] = {
        "survivor": ("survivor", isinstance(effect, e.OnSurvivor) or each == "survivor"),
        "here": ("zone", isinstance(effect, _IN_A_ZONE) or each == "zone"),
        "car": ("car", isinstance(effect, e.PlaceCar | e.SetCar | e.TakeSeat) or each == "car"),
        "card": ("item", isinstance(effect, e.Give | e.Take)),
        "there": ("between", isinstance(effect, e.SetDoor)),
    }
    if isinstance(effect, e.Draw):
        wanted["survivor"] = "survivor", not effect.to_deck
    for given, (key, is_wanted) in wanted.items():
        if is_wanted and getattr(effect, key) is None:
            yield given, key


_IN_A_ZONE = e.DrawZombieCard | e.Blast | e.Attack | e.MoveSpawn | e.RemoveItems | e.RemoveObjectives
