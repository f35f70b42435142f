"""Turns goals, losses and what triggers wait for into the core's numbers."""

from collections.abc import Iterable, Mapping
from typing import get_args

from zombicide._board import codes
from zombicide._board.catalog import Catalog
from zombicide._board.codes import CONDITIONS, LEVEL_NAMES, SURVIVOR_COUNTS, VERBS
from zombicide._board.effect_rows import Formulas
from zombicide._board.program import Program
from zombicide._engine.codes import Fields, verb_names
from zombicide.content.limits import MAX_COPIES, MAX_VALUE
from zombicide.missions import goals, triggers
from zombicide.missions.scenario import types_meant
from zombicide.missions.script import Deed, OtherDeed
from zombicide.missions.vocabulary import OPERATORS, WORDS

#: The goals that only an objective, a death or an escape can meet. Those rules ask for a check of the end themselves.
_STEADY_GOALS = goals.TakeObjectives | goals.Escape | goals.Deaths | goals.Condition
_STEADY_OPS = {"name", "any", "survivors", "escaped", "team", "min", "max", "abs", *OPERATORS}
_STEADY_OPS |= {name for name, word in WORDS.items() if word.is_steady}


def set_of(flags: Iterable[object]) -> int:
    return sum(1 << place for place, flag in enumerate(flags) if flag)


def tokens_of(catalog: Catalog, color: str | None) -> int:
    return set_of(color and each.color == color for each in catalog.mission.objectives)


def deeds_of(names: Iterable[str]) -> int:
    numbers = {name: getattr(codes, name.upper()) for name in get_args(OtherDeed)}
    numbers |= {name: n for n, name in enumerate(verb_names(VERBS))}
    return sum({1 << numbers[name] for name in names})


def number_condition(catalog: Catalog, program: Program, when: triggers.When) -> Fields:
    mission, first_term, formulas = catalog.mission, len(program.terms), Formulas(program)
    count, among, survivors = getattr(when, "count", None) or getattr(when, "rounds", 1), 0, "number"
    named = [name] if (name := getattr(when, "survivor", None)) else getattr(when, "named", ())
    zones = when.places if isinstance(when, triggers.InZone) else getattr(when, "zones", ())
    places = [catalog.zones.numbers[zone] for zone in zones or catalog.zones.names]
    items: Mapping[str, int | str] = dict.fromkeys(
        catalog.items.names if isinstance(when, triggers.Happening) else (), 1
    )
    match when:
        case goals.TakeObjectives() | triggers.ObjectiveTaken():
            among = tokens_of(catalog, when.color) if when.color else (1 << len(mission.objectives)) - 1
            count = getattr(when, "count", None) or among.bit_count()
        case goals.Escape() | goals.Occupy():
            party = goals.party_for(when.survivors, catalog.players)
            count, survivors = (0, str(party)) if party in goals.WHOLE_PARTIES else (party, "number")
            items = when.carrying if isinstance(when, goals.Escape) else {}
        case goals.ReachDanger():
            count = LEVEL_NAMES.numbers[when.level]
        case goals.Kill() | triggers.OfZombie() | triggers.Activation():
            among = catalog.zombies.set_of(types_meant(catalog.mission, when.zombie))
            if isinstance(when, triggers.Activation):
                places = [0, 1] if when.extra is None else [int(when.extra)]
        case triggers.ActionTaken():
            among = deeds_of(when.actions or get_args(Deed))
        case goals.Carry() | goals.Deliver():
            items = when.items
        case goals.LoadCars():
            items = dict.fromkeys(when.items, 1)
        case triggers.ItemFound() | triggers.ItemLost():
            items = dict.fromkeys([when.item] if when.item else catalog.items.names, 1)
        case triggers.Round():
            count = when.number or when.every or 1
        case triggers.DoorOpened(between, link):
            doors = [n for n, door in enumerate(mission.doors) if not between or set(between) == set(door.between)]
            places = [door for door in doors if link in (None, mission.doors[door].link)]
    count = formulas.amount("amount", count, MAX_VALUE, 1)
    cards = {name: formulas.count(catalog.items.numbers[name], n, MAX_COPIES) for name, n in items.items()}
    condition = program.test(when.condition)
    return dict(
        condition=condition,
        formulas=formulas.formulas,
        is_steady=isinstance(when, _STEADY_GOALS) and all(t.op in _STEADY_OPS for t in program.terms[first_term:]),
        kind=CONDITIONS.numbers[type(when)],
        survivors=SURVIVOR_COUNTS.numbers[survivors],
        count=count,
        among=among,
        every=getattr(when, "every", None) or 0,
        # A survivor who is not on the team gets a place that nobody has.
        named=sum({1 << catalog.survivors.numbers.get(each, len(catalog.team)) for each in named}),
        holding=catalog.item_set(getattr(when, "each_holding", ())),
        clear=getattr(when, "clear", False),
        in_cars=getattr(when, "in_cars", False),
        items=catalog.items.row(cards),
        zones=places,
    )
