"""What the fields of each action number, and so which ids each verb has."""

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement, product

from zombicide._board import actions as a
from zombicide._board.catalog import Catalog
from zombicide._board.codes import BOTH, OPERANDS, VERBS
from zombicide._board.program import Program
from zombicide._engine.records import Action
from zombicide.content.limits import MAX_SURVIVORS
from zombicide.errors import ZombicideError
from zombicide.missions.effects import Recruit
from zombicide.missions.scenario import effects

#: The operand of a field, by the field's name. It is the name itself unless it stands here.
_OPERAND_OF = {
    "weapon": "item", "first": "item", "second": "second_item", "target": "figure", "number": "zombie_card",
    "objective": "ordinal", "name": "own_action", "zombie": "figure",
}  # fmt: skip
_MOST_IDS = 65535
_EXTRA_DICE = 2  # from skills. Where they add up, a roll stops at the most dice that have ids


def operands_of(form: type[Action]) -> list[str]:
    return ["car_or_zone"] if form is a.Search else [_OPERAND_OF.get(name, name) for name in form.__struct_fields__]


def name_action(catalog: Catalog, form: type[Action], numbers: Sequence[int]) -> Action:
    pairs = zip(operands_of(form), numbers, strict=False)
    return form(*[number if name == "count" else catalog.operands[name].names[number] for name, number in pairs])


def number_verbs(
    catalog: Catalog, tracks_zombies: bool, program: Program
) -> list[tuple[list[int], list[tuple[int, ...]]]]:
    """For each verb: its two operands, and their numbers in each of its ids."""
    narrowed, verbs = _narrowed(catalog, tracks_zombies, program), []
    for form in VERBS.names:
        operands = operands_of(form) if form else []
        unused = 2 - len(operands)
        ids = narrowed[form] if form in narrowed else product(*(_every(catalog, name) for name in operands))
        kinds = [OPERANDS.numbers[name] for name in [*operands, *[None] * unused]]
        verbs.append((kinds, [(*numbers, *[0] * unused) for numbers in ids]))
    if (count := sum(len(ids) for _, ids in verbs)) > _MOST_IDS:
        raise ZombicideError(
            f"the mission has {count:,} actions, and the limit is {_MOST_IDS:,}; use fewer guns or zones"
        )
    return verbs


def _every(catalog: Catalog, operand: str) -> Iterable[int]:
    names = catalog.items.names if operand == "item" else catalog.operands[operand].names
    return [number for number, name in enumerate(names) if name is not None or operand == "car_or_zone"]


def _narrowed(
    catalog: Catalog, tracks_zombies: bool, program: Program
) -> dict[type[Action], Iterable[tuple[int, ...]]]:
    """The verbs that have fewer ids than their fields allow, since the mission can never use the others."""
    mission, zones, cars = catalog.mission, _every(catalog, "zone"), _every(catalog, "car")
    items = [mission.content.items[name] for name in catalog.items.names]
    cargo, portable = ([catalog.items.numbers[n] for n in each.names] for each in (catalog.cargo, catalog.portable))

    def items_with(*keys: str) -> list[int]:
        return [number for number, item in enumerate(items) if any(getattr(item, key) for key in keys)]

    # A car can roll a die for every figure but its driver.
    most_dice = max(attack.dice for item in items for attack in (item.melee, item.ranged) if attack)
    dice = range(1 + max(sum(mission.supply.values()) + MAX_SURVIVORS - 1, 2 * (most_dice + _EXTRA_DICE)))
    draws_recruits = any(isinstance(effect, Recruit) and effect.random for effect in effects(mission))
    held = items_with("melee", "ranged", "opens_doors")
    held = sorted({*held, *(catalog.items.numbers[name] for name in program.wanted_in_hand())})
    return {
        a.Melee: product([*items_with("melee"), BOTH]),
        a.Shoot: product(zones, [*items_with("ranged"), BOTH]),
        a.Combine: product(items_with("made_of")),
        a.Hold: combinations_with_replacement(held, 2),
        a.Die: product(range(program.most_sides)),
        a.Load: product(cars, cargo),
        a.Unload: product(cars, cargo),
        a.Pickup: product(portable),
        a.Drop: product(portable),
        a.Shove: product(zones if "shove" in catalog.possible_skills else []),
        a.Charge: product(zones if "charge" in catalog.possible_skills else []),
        a.Jump: product(zones if "jump" in catalog.possible_skills else []),
        a.Crate: [()] * bool(catalog.crates),
        a.Eat: product(items_with("food_xp")),
        a.Rally: product(_every(catalog, "survivor") if catalog.companions else []),
        a.Entrust: product(_every(catalog, "survivor") if catalog.companions else []),
        a.Sixes: product(dice if any(name.startswith("six_adds_die") for name in catalog.possible_skills) else []),
        a.Boss: product(range(len(catalog.zombies.names)) if catalog.bosses else []),
        a.Zombies: [()] * tracks_zombies,
        a.Hits: product(dice),
        a.Ones: product(dice if any(mission.content.zombies[name].leaves for name in mission.supply) else []),
        a.Recruit: product(_every(catalog, "survivor") if draws_recruits else []),
    }
