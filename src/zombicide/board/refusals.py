"""Words the core's refusals."""

import re
from collections.abc import Callable, Collection, Sequence

import msgspec

import zcore.game as core
from zcore.board import fields as position_fields
from zcore.board import queries
from zcore.game import State
from zombicide._support.codes import REFUSALS
from zombicide._support.names import printable
from zombicide._support.records import Action
from zombicide._support.words import counted, display_name, titled, with_article
from zombicide.board import actions
from zombicide.board.catalog import Catalog
from zombicide.board.reading import read_prompt
from zombicide.errors import IllegalAction, Refusal

_MOST_CHOICES = 8
_MESSAGES = {
    Refusal.GAME_IS_OVER: "the game is over",
    Refusal.WRONG_PROMPT: "'{action}' does not answer the {prompt} prompt; the choices are {choices}",
    Refusal.NOT_OFFERED: "'{action}' is not on offer; the choices are {choices}",
    Refusal.NO_ACTIONS_LEFT: "{who} has no action left for that",
    Refusal.NO_SKILL: "{who} does not have the skill {skill}",
    Refusal.SKILL_USED: "{who} has already used {skill} this turn",
    Refusal.SEATED: "{who} is sitting in a car",
    Refusal.NOT_SEATED: "{who} is not in a car",
    Refusal.NO_WAY: "{who} cannot get from {here} to {zone} in one move",
    Refusal.ZOMBIES_HERE: "there are zombies in {here}",
    Refusal.NO_ZOMBIES: "there is no zombie in {zone} to attack",
    Refusal.NOT_A_ROOM: "{here} is a street, and only rooms and cars can be searched",
    Refusal.NOTHING_TO_FIND: "there is nothing to find in {place}",
    Refusal.ALREADY_SEARCHED: "{who} has already searched this turn",
    Refusal.NO_DOOR: "there is no door between {here} and {zone}",
    Refusal.DOOR_IS_OPEN: "the door between {here} and {zone} is already open",
    Refusal.DOOR_IS_CLOSED: "the door between {here} and {zone} is closed",
    Refusal.DOOR_IS_LOCKED: "the door between {here} and {zone} is locked{until}",
    Refusal.NO_DOOR_TOOL: "{who} holds nothing that opens doors",
    Refusal.NOTHING_TO_REARRANGE: "{who} has no weapon in reserve, and no Wounded card to move out of a hand",
    Refusal.NOT_HERE: "{other} is not in {here}",
    Refusal.NOT_ANOTHER: "that takes a survivor other than {who}",
    Refusal.NOTHING_TO_TRADE: "neither {who} nor {other} has any equipment",
    Refusal.ONE_WAY_TRADE: "{item} has already gone the other way in this trade",
    Refusal.NOT_IN_HAND: "{who} does not have {item} in hand",
    Refusal.NOT_CARRIED: "{owner} does not have {item}",
    Refusal.NO_PAIR: "{who} does not hold two weapons that can make this attack together",
    Refusal.GUN_IS_EMPTY: "{who} must reload first",
    Refusal.NOTHING_TO_RELOAD: "{who} has no empty gun in hand",
    Refusal.OUT_OF_SIGHT: "{who} cannot see {zone} from {here}",
    Refusal.OUT_OF_RANGE: "{zone} is at range {range}, which is out of range for {item}",
    Refusal.NO_OBJECTIVE: "there is no objective in {here}",
    Refusal.SEAT_TAKEN: "no such seat is free",
    Refusal.NOT_DRIVING: "{who} is not in a driver's seat",
    Refusal.CAR_IS_PARKED: "this car cannot be driven",
    Refusal.NOT_A_STREET: "{zone} is a room, and cars keep to the streets",
    Refusal.NOT_WOUNDED: "{other} has no wound",
    Refusal.WOUND_STAYS: "a Wounded card cannot be discarded or traded",
    Refusal.NO_SPAWN: "there is no spawn zone to neutralize in {here}",
    Refusal.TOO_COSTLY: "leaving {zombies} costs {cost}; {who} has {left}",
}
_NO_IDS = {
    "enter": "this mission has no cars",
    "load": "this mission has no cargo for cars",
    "unload": "this mission has no cargo for cars",
    "shove": "no survivor of this game can have the skill Shove",
    "ones": "no zombie of this mission leaves another",
    "pickup": "no card lies in a zone in this mission",
    "drop": "no card lies in a zone in this mission",
    "zombies": 'the zombies play by themselves, unless the game has track="zombies"',
    "recruit": "this mission draws no recruits",
    "reveal": "this mission has no objectives",
    "combine": "no items of this mission can be combined",
}
_UNFIT = {
    "melee": "{item} is not a melee weapon",
    "shoot": "{item} is not a ranged weapon",
    "hold": "{item} is neither a weapon nor a door tool, so there is no use in holding it",
    "combine": "{item} is not made by combining; name what is made, as in 'combine {example}'",
    "load": "{item} is not this mission's cargo",
    "unload": "{item} is not this mission's cargo",
    "pickup": "{item} never lies in a zone in this mission",
    "drop": "{item} cannot be put down in this mission",
}
_SKILLS = {"close": "Lock It Down", "heal": "Medic", "lead": "Born Leader", "loud": "Loud", "shove": "Shove"}


def word_misspelling(catalog: Catalog, words: Sequence[str], known: Collection[Sequence[str]]) -> IllegalAction | None:
    """For folded notation that is not among the known, where an unknown name would be the wrong complaint."""
    verb, *rest = words
    forms = [form[1:] for form in known if form[0] == verb]
    if verb in _NO_IDS and not forms:
        return IllegalAction(Refusal.NOT_OFFERED, f"{verb}: {_NO_IDS[verb]}")
    if verb == "search" and len(rest) == 1 and not catalog.cars.names:
        return IllegalAction(Refusal.UNKNOWN_NAME, "search: this mission has no cars, and a zone's search is 'search'")
    if verb == "enter" and len(rest) != 2:
        return IllegalAction(Refusal.MALFORMED, "enter needs a car and a seat: enter CAR driver or enter CAR passenger")
    if verb in ("hits", "ones", "card") and len(rest) == 1 and re.fullmatch("0|[1-9][0-9]*", rest[0]):
        number = printable(rest[0], 20)
        cause = f"no roll has {number} dice" if verb != "card" else f"card {number} is not in this mission's deck"
        return IllegalAction(Refusal.NOT_OFFERED, cause)
    if verb in _UNFIT and forms and len(rest) == len(forms[0]):
        for place in range(len(rest)) if verb == "hold" else [-1]:
            if rest[place] in catalog.items.numbers and all(form[place] != rest[place] for form in forms):
                cause = _UNFIT[verb].format(item=display_name(rest[place]), example=forms[0][0])
                return IllegalAction(Refusal.NOT_OFFERED, cause)
    return None


def word_refusal(catalog: Catalog, state: State, id: int, action_of: Callable[[int], Action]) -> IllegalAction:
    code, action, prompt = REFUSALS.names[core.refusal(state, id)], action_of(id), read_prompt(catalog, state)
    if prompt is None or code in (Refusal.WRONG_PROMPT, Refusal.NOT_OFFERED):
        legal = [str(action_of(each)) for each in state.legal_ids()]
        choices = ", ".join(legal[:_MOST_CHOICES]) + (", ..." if len(legal) > _MOST_CHOICES else "")
        return IllegalAction(
            code, _MESSAGES[code].format(action=action, prompt=prompt and prompt.kind, choices=choices)
        )

    position, fields = position_fields.read(state), msgspec.structs.asdict(action)
    zone = position["team"][position["subject"]]["zone"]
    here, who, item = (
        catalog.zones.names[zone],
        titled(prompt.survivor or ""),
        fields.get("item") or fields.get("weapon", ""),
    )
    words = {
        "who": who,
        "here": here,
        "zone": fields.get("zone", here),
        "place": display_name(fields.get("car") or "") or here,
        "other": titled(fields.get("survivor") or fields.get("car") or ""),
        "owner": who,
        "item": "the pair" if item == "both" else display_name(item),
        "skill": _SKILLS.get(action.kind),
    }
    match code, action:
        case Refusal.NO_WAY | Refusal.NO_DOOR, _ if words["zone"] == here:
            return IllegalAction(code, f"{who} is already in {here}; name a zone next to it")
        case Refusal.NOT_HERE, actions.Pickup():
            return IllegalAction(code, f"no {display_name(item)} lies in {here}")
        case Refusal.NO_ZOMBIES, actions.Shove():
            return IllegalAction(code, f"there is no zombie in {here} to shove")
        case Refusal.DOOR_IS_LOCKED, actions.Open(beyond):
            door = next(door for door in catalog.mission.doors if set(door.between) == {here, beyond})
            key = with_article(f"{door.locked_by} objective")
            words["until"] = f" until {key} is taken" if door.locked_by else ""
        case Refusal.TOO_COSTLY, _:
            free, ordinary = queries.price(state, id)
            words["zombies"] = counted(sum(position["hordes"][zone]), "zombie")
            words["cost"] = counted(ordinary + bool(free), "action")
            words["left"] = position["left"][0] + bool(free)
        case Refusal.OUT_OF_RANGE, actions.Shoot(target, _):
            words["range"] = queries.sight(state, zone)[catalog.zones.numbers[target]]
        case Refusal.NOT_CARRIED, actions.Combine():
            words["item"] = "both " + " and ".join(map(display_name, catalog.mission.content.items[item].made_of))
        case Refusal.NOT_CARRIED, actions.Take() | actions.Unload():
            words["owner"] = titled(prompt.partner or fields["car"])
    return IllegalAction(code, _MESSAGES[code].format(**words))
