"""Gives the core's events their names, and adds those that follow from a change of position."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from zcore.board.read.views import read_status
from zcore.state import State
from zombicide._board import events
from zombicide._board.attacks import attacks
from zombicide._board.catalog import Catalog, free_actions, held
from zombicide._board.codes import EVENTS, LEVEL_NAMES, SOURCES
from zombicide._board.schema import CARD
from zombicide._board.view import View
from zombicide._board.view_reader import Reader, read_progress
from zombicide._engine.codes import Numbering
from zombicide._engine.narration import RawEvent, event_reader
from zombicide._engine.records import Action, Event
from zombicide._files import FrozenDict
from zombicide._util.caching import remembered
from zombicide.content.limits import HANDS

_CAR_DAMAGE = 1


def board_event_reader(catalog: Catalog, action: Callable[[int], Action]) -> Callable[[RawEvent], Event]:
    names = {
        **dict.fromkeys(["survivor", "receiver"], catalog.survivors),
        **dict.fromkeys(["zone", "origin"], catalog.zones),
        **dict.fromkeys(["level", "danger"], LEVEL_NAMES),
        "item": catalog.items,
        "car": catalog.cars,
        "between": catalog.doors,
        "number": catalog.boxed_cards,
        "text": catalog.texts,
        "zombie": catalog.zombies,
        "into": catalog.zombies,
        "skill": catalog.skills,
        "source": SOURCES,
        "color": Numbering(objective.color for objective in catalog.mission.objectives),
        "name": catalog.own_actions,
        "set_aside": catalog.piles,
        "pile": Numbering(["discards", "deck"]),
        "seat": Numbering(["passenger", "driver"]),
    }
    name_of = catalog.axes["cards"].name_or_none

    def named(cards: RawEvent) -> tuple[object, object]:
        return held([name_of(card - CARD.first) for card in cards])

    held_in = remembered(named, 4096)
    return event_reader(
        EVENTS,
        action,
        fields={
            **{field: numbering.name_or_none for field, numbering in names.items()},
            "weapon": catalog.weapons.name_or_none,
            "zombies": catalog.zombies.in_set,
        },
        lists={
            "actions_left": lambda left: (left[0], free_actions(left)),
            "hands": lambda cards: _inventory(held_in, cards),
            "via": lambda zones: (tuple(catalog.zones.names[zone] for zone in zones if zone >= 0),),
            "deck": lambda which: _rebuilt_deck(catalog, *which),
            "variable": lambda numbers: _variable(catalog, *numbers),
            "survived": lambda hits: (hits,),
            "faces": lambda faces: (faces,),
        },
    )


def _inventory(held_in: Callable[[RawEvent], tuple[object, object]], numbers: RawEvent) -> tuple[object, ...]:
    (hands, empty_in_hands), (reserve, empty_in_reserve) = held_in(numbers[:HANDS]), held_in(numbers[HANDS:-1])
    return hands, reserve, empty_in_hands, empty_in_reserve, numbers[-1]


def _variable(catalog: Catalog, slot: int, value: int) -> tuple[object, ...]:
    name, owner = catalog.variables.names[slot]
    return name, owner, value, catalog.mission.variables[name].each


def _rebuilt_deck(catalog: Catalog, is_zombie: int, zone_number: int) -> tuple[object, ...]:
    if not is_zombie:
        return "equipment", None, None
    zone = catalog.zones.name_or_none(zone_number)
    cards = next((deck.zombie for deck in catalog.zombie_decks if zone in deck.zones), catalog.mission.zombie_deck)
    return "zombie", zone, FrozenDict(catalog.zombie_cards.counts(catalog.zombie_row(cards or ())))


def derived_changes(catalog: Catalog, told: list[Event], before: State, after: State) -> Iterator[Event]:
    """What the core does not announce: changes in what it derives from a position."""
    mission, old, new = catalog.mission, read_status(before), read_status(after)
    for index, door in enumerate(mission.doors):
        if old["locked"][index] != new["locked"][index] and not new["open"][index]:
            yield events.DoorLocked(door.between) if new["locked"][index] else events.DoorUnlocked(door.between)
    neutralized = {event.index for event in told if isinstance(event, events.SpawnNeutralized)}
    for index in range(len(mission.spawns)):
        was_active = old["active_spawns"] >> index & 1 and index not in neutralized
        if was_active != new["active_spawns"] >> index & 1:
            zone = catalog.zones.names[new["spawn_zones"][index]]
            yield events.SpawnStopped(zone, index) if was_active else events.SpawnStarted(zone, index)
    if old["danger"] != new["danger"]:
        yield events.DangerChanged(LEVEL_NAMES.names[new["danger"]])
    for key, conditions in ("goals", catalog.goals), ("losses", mission.losses):
        for index, progress in enumerate(read_progress(conditions, new[key])):
            if old[key][index] != new[key][index]:
                yield events.GoalProgressed(index, key == "losses", progress)


def mark_weak_hits(catalog: Catalog, told: list[Event], before: State, reader: Reader) -> None:
    """Fills in ``too_tough`` for each roll that hit more often than it killed."""
    for place, roll in enumerate(told):
        if type(roll) is not events.DiceRolled or not roll.hits:
            continue
        kills = (event for event in told[place:] if type(event) is events.ZombiesKilled)
        if roll.hits <= sum(kill.count for kill in kills if kill.zone == roll.zone):
            continue
        types, present = catalog.mission.content.zombies, reader.zone(before, roll.zone).zombies
        if sturdy := [name for name, count in present.items() if count and types[name].min_damage > 1]:
            options = attacks(catalog, before, catalog.survivors.numbers[roll.survivor])
            rolls = [each for option in options for each in (option, *option.rolls) if each.weapon == roll.weapon]
            damage = max((each.damage for each in rolls), default=_CAR_DAMAGE)
            told[place] = replace(roll, too_tough=tuple(name for name in sturdy if types[name].min_damage > damage))


def skill_changes(before: View, after: View, told: list[Event]) -> list[Event]:
    """For the survivors whose skills are not what the other events make of them."""
    for event in told:
        if isinstance(event, events.LevelReached | events.LevelLost | events.InventoryChanged):
            before = before.after(event)
    return [
        events.SkillsChanged(name, new.skills, new.reserve_size)
        for (name, new), old in zip(after.survivors.items(), before.survivors.values(), strict=True)
        if (new.skills, new.reserve_size) != (old.skills, old.reserve_size)
    ]
