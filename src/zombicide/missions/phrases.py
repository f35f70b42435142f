"""Effects, and what triggers wait for, as clauses that can be translated."""

from collections.abc import Mapping

from msgspec import structs

from zombicide._text.messages import Message, Worded, clauses, message, plural_message
from zombicide.missions import effects, goals, triggers
from zombicide.missions.scenario import Scenario


def door(between: tuple[str, str]) -> Message:
    return message("the door between {origin} and {zone}", origin=between[0], zone=between[1])


def linked_doors(mission: Scenario, link: str) -> list[Message]:
    return [door(each.between) for each in mission.doors if each.link == link]


def zombie_groups(counts: Mapping[str, int | str]) -> list[Message]:
    return [plural_message("{count} {zombie}", "{count} {zombie:plural}", n, zombie=name) for name, n in counts.items()]


def _survivor(name: str | None, unnamed: Message) -> Message:
    return Message("{survivor}", {"survivor": name}) if name else unnamed


def effect_phrase(effect: effects.Effect, mission: Scenario) -> Message | Worded:
    """What happens, as in "Amy heals a wound"."""
    who = _survivor(getattr(effect, "survivor", None), message("the acting survivor"))
    match effect:
        case effects.PlaceZombies():
            placed = message("place {groups:and} in {zone}", groups=zombie_groups(effect.counts), zone=effect.zone)
            return clauses(placed, not effect.escorts and message("with no escort"))
        case effects.RemoveZombies():
            groups = zombie_groups(effect.counts) or [message("every zombie")]
            kills = message("{who} kills {groups:and} in {zone}", groups=groups)
            said = kills if effect.survivor else message("remove {groups:and} from {zone}", groups=groups)
        case effects.PlaceSurvivor():
            said = message("put {who} in {zone}")
        case effects.PlaceCar():
            said = message("put {car:the} in {zone}")
        case effects.Give():
            said = message("{who} gets {item:a} from the deck") if effect.from_deck else message("{who} gets {item:a}")
        case effects.Take():
            said = message("{who} discards {item:a}")
        case effects.Heal():
            said = message("{who} heals a wound")
        case effects.Wound():
            said = plural_message("{who} takes {count} wound", "{who} takes {count} wounds", effect.count)
        case effects.GainXp():
            said = message("{who} gains {xp} XP")
        case effects.SetXp():
            said = message("{who} now has {xp} XP")
        case effects.LeaveBoard():
            said = message("{who} escapes")
        case effects.PlaceItems():
            said = message("lay {items:and} in {zone}")
        case effects.SetDoor():
            return _door_changes(
                [door(effect.between) if effect.between else message("a door")], effect.open, effect.locked, effect.draw
            )
        case effects.OpenDoors():
            return _door_changes(linked_doors(mission, effect.link), True, None, effect.draw)
        case effects.SetNoise():
            said = _noise_change(effect)
        case effects.SetSpawn():
            said = message("{zone} starts to spawn") if effect.active else message("{zone} stops spawning")
        case effects.Recruit():
            return _recruit(effect)
        case effects.Reshuffle(deck="equipment"):
            said = message("reshuffle the equipment deck")
        case effects.Reshuffle(zone=None):
            said = message("reshuffle the zombie deck")
        case effects.Reshuffle():
            said = message("reshuffle the zombie deck of {zone}")
        case effects.Tell():
            said = message('read out "{text}"')
        case effects.Win():
            said = message('read out "{text}", and the game is won') if effect.text else message("the game is won")
        case effects.Lose():
            said = message('read out "{text}", and the game is lost') if effect.text else message("the game is lost")
        case _:
            return effect
    return said.filled(who=who).filled(**structs.asdict(effect))


def _door_changes(doors: list[Message], opened: goals.Test, locked: bool | None, draw: bool) -> Message:
    changes = [
        opened is not None and (message("open {doors:and}") if opened else message("close {doors:and}")),
        opened and not draw and message("drawing no zombie cards"),
        locked is not None and (message("lock {doors:and}") if locked else message("unlock {doors:and}")),
    ]
    return clauses(*(change.filled(doors=doors) for change in changes if change))


def _noise_change(effect: effects.SetNoise) -> Message:
    if effect.car:
        noise = message("the noise of {car:the}", car=effect.car)
    elif effect.permanent:
        noise = message("the permanent noise in {zone}", zone=effect.zone)
    else:
        noise = message("the noise in {zone}", zone=effect.zone)
    change = message("raise {what} by {tokens}") if effect.add else message("set {what} to {tokens}")
    return change.filled(what=noise)


def _recruit(effect: effects.Recruit) -> Message:
    who = _survivor(effect.survivor, message("a random recruit") if effect.random else message("the next recruit"))
    joins = message("{who} joins in {zone}") if effect.zone else message("{who} joins in that zone")
    return clauses(
        joins.filled(who=who, zone=effect.zone),
        effect.items and message("carrying {items:and}", items=effect.items),
        message("for the player with the fewest survivors"),
    )


def moment_phrase(when: triggers.When, mission: Scenario) -> Message | Worded:
    """What a trigger waits for, as in "a survivor enters a1"."""
    match when:
        case triggers.Round(number=int(), every=None):
            return message("round {round} begins", round=when.number)
        case triggers.Round(every=int(every)):
            first = when.number or every
            return message("round {series}, and so on, begins", series=[first, first + every, first + 2 * every])
        case triggers.DoorOpened():
            doors = [door(when.between)] if when.between else linked_doors(mission, when.link) if when.link else []
            opens = message("{survivor} opens {doors:or}") if when.survivor else message("{doors:or} opens")
            return opens.filled(survivor=when.survivor, doors=doors or [message("a door")])
        case triggers.InZone():
            who = _survivor(when.survivor, message("a survivor"))
            return _deed(when).filled(who=who, zones=when.places or [message("any zone")])
        case goals.ReachDanger():
            return message("a survivor reaches the {level} danger level", level=when.level)
    return when if isinstance(when, goals.Loss) else message("the survivors manage to {goal}", goal=when)


def _deed(when: triggers.InZone) -> Message:
    match when:
        case triggers.ZoneEntered():
            return message("{who} enters {zones:or}")
        case triggers.Searched():
            return message("{who} searches {zones:or}")
        case triggers.ZoneBurned():
            return message("{who} throws a Molotov at {zones:or}")
        case triggers.ItemFound():
            return message("{who} finds {what} in {zones:or}", what=_card(when.item))
        case triggers.ItemLost():
            return message("{who} loses {what} in {zones:or}", what=_card(when.item))
        case triggers.ObjectiveTaken():
            token = message("any {color} objective", color=when.color) if when.color else message("an objective")
            return message("{who} takes {what} in {zones:or}", what=token)
    return when._message()


def _card(item: str | None) -> Message:
    return Message("{item:a}", {"item": item}) if item else message("any card")
