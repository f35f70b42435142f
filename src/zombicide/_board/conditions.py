"""Turns goals, losses, triggers and effects into the core's numbers."""

from collections.abc import Iterable, Mapping

from zombicide._board.catalog import Catalog
from zombicide._board.codes import ABSENT, CONDITIONS, EFFECT_OPTIONS, EFFECTS, LEVEL_NAMES, SURVIVOR_COUNTS
from zombicide._engine.codes import Fields
from zombicide.missions import effects, goals, triggers
from zombicide.missions.references import door_between

_EVERY_FIGURE = 255


def set_of(flags: Iterable[object]) -> int:
    return sum(1 << place for place, flag in enumerate(flags) if flag)


def tokens_of(catalog: Catalog, color: str | None) -> int:
    return set_of(color and each.color == color for each in catalog.mission.objectives)


def number_effect(catalog: Catalog, effect: effects.EditEffect, in_edit: bool = False) -> Fields:
    mission, survivor = catalog.mission, getattr(effect, "survivor", None)
    options = {key for key in EFFECT_OPTIONS.names if getattr(effect, key, False)}
    subject, amount, figures = -1, 0, dict[str, int]()
    match effect:
        case effects.RemoveZombies(all=True):
            figures = dict.fromkeys(catalog.zombies.names, _EVERY_FIGURE)
        case effects.PlaceZombies() | effects.RemoveZombies():
            figures = dict(effect.counts)
        case effects.Give() | effects.Take():
            subject = catalog.items.numbers[effect.item]
            if in_edit and getattr(effect, "from_deck", False) is None:
                options.add("from_deck")
        case effects.Wound():
            amount = effect.count
        case effects.GainXp() | effects.SetXp():
            amount = effect.xp
        case effects.PlaceCar() | effects.SetNoise():
            subject, amount = catalog.cars.numbers.get(effect.car, -1), getattr(effect, "tokens", 0)
        case effects.SetDoor():
            subject = door_between(mission, effect.between) or 0
            options.update(["close"] if effect.open is False else [])
            options.update([] if effect.locked is None else ["lock" if effect.locked else "unlock"])
        case effects.OpenDoors():
            subject = catalog.links.numbers[effect.link]
        case effects.Reshuffle():
            subject = effect.deck == "zombie"
        case effects.Tell(text) | effects.Win(text) | effects.Lose(text):
            subject, amount = min(catalog.loss_number(text), 255), -1 if in_edit else catalog.texts.numbers[text]
        case effects.FireTrigger():
            subject = effect.index
    return dict(
        kind=EFFECTS.numbers[type(effect)],
        who=-1 if survivor is None else catalog.survivors.numbers.get(survivor, ABSENT),
        zone=catalog.zones.numbers.get(getattr(effect, "zone", None), -1),
        subject=subject,
        amount=amount,
        options=EFFECT_OPTIONS.set_of(options),
        items=[catalog.items.numbers[item] for item in getattr(effect, "items", ())],
        figures=catalog.zombies.row(figures),
    )


def number_trigger(catalog: Catalog, trigger: triggers.Trigger) -> Fields:
    return dict(
        when=number_condition(catalog, trigger.when),
        on_event=isinstance(trigger.when, triggers.Happening),
        repeat=trigger.repeats,
        effects=[number_effect(catalog, effect) for effect in trigger.effects],
    )


def number_condition(catalog: Catalog, when: triggers.When) -> Fields:
    mission = catalog.mission
    count, among, survivors = getattr(when, "count", None) or getattr(when, "rounds", 1), 0, "number"
    named = [name] if (name := getattr(when, "survivor", None)) else getattr(when, "named", ())
    zones = when.places if isinstance(when, triggers.InZone) else getattr(when, "zones", ())
    places = [catalog.zones.numbers[zone] for zone in zones or catalog.zones.names]
    items: Mapping[str, int] = {}
    match when:
        case goals.TakeObjectives() | triggers.ObjectiveTaken():
            among = tokens_of(catalog, when.color) if when.color else (1 << len(mission.objectives)) - 1
            count = getattr(when, "count", None) or among.bit_count()
        case goals.Escape() | goals.Occupy():
            party = goals.party_for(when.survivors, catalog.players)
            count, survivors = (0, party) if isinstance(party, str) else (party, "number")
            items = when.carrying if isinstance(when, goals.Escape) else {}
        case goals.ReachDanger():
            count = LEVEL_NAMES.numbers[when.level]
        case goals.Kill():
            among = catalog.zombies.set_of([when.zombie] if when.zombie else catalog.zombies.names)
        case goals.Carry() | goals.Deliver():
            items = when.items
        case goals.LoadCars():
            items = dict.fromkeys(when.items, 1)
        case triggers.ItemFound() | triggers.ItemLost():
            items = dict.fromkeys([when.item] if when.item else catalog.items.names, 1)
        case triggers.Round():
            count = when.number or when.every or 1
        case triggers.DoorOpened(between, link):
            doors = [door_between(mission, between) or 0] if between else range(len(mission.doors))
            places = [door for door in doors if link in (None, mission.doors[door].link)]
    return dict(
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
        items=catalog.items.row(items),
        zones=places,
    )
