"""Words the core's refusals."""

import re
from collections.abc import Callable, Collection, Sequence

import msgspec

import zcore.state as core
from zcore.board.read import queries
from zcore.state import State
from zombicide._board import actions
from zombicide._board.catalog import Catalog
from zombicide._board.codes import OBSTACLE_WORDS
from zombicide._board.program import Program
from zombicide._board.view import View
from zombicide._engine.codes import REFUSALS
from zombicide._engine.notation import first_few
from zombicide._engine.records import Action
from zombicide._text.messages import Message, message, plural_message, story
from zombicide._util.names import printable
from zombicide.errors import IllegalAction, Refusal

_MOST_CHOICES = 8
_MESSAGES = {
    Refusal.GAME_IS_OVER: message("the game is over"),
    Refusal.WRONG_PROMPT: message("'{action}' does not answer the {prompt} prompt; the choices are {choices}"),
    Refusal.NOT_OFFERED: message("'{action}' is not on offer; the choices are {choices}"),
    Refusal.NO_ACTIONS_LEFT: message("{survivor} has no action left for that"),
    Refusal.NO_SKILL: message("{survivor} does not have the skill {skill}"),
    Refusal.SKILL_USED: message("{survivor} has already used {skill} this turn"),
    Refusal.SEATED: message("{survivor} is sitting in a car"),
    Refusal.NOT_SEATED: message("{survivor} is not in a car"),
    Refusal.NO_WAY: message("{survivor} cannot get from {origin} to {zone} in one move"),
    Refusal.ZOMBIES_HERE: message("there are zombies in {origin}"),
    Refusal.NO_ZOMBIES: message("there is no zombie in {zone} to attack"),
    Refusal.NOT_A_ROOM: message("{origin} is a street, and only rooms and cars can be searched"),
    Refusal.NOTHING_TO_FIND: message("there is nothing to find in {origin}"),
    Refusal.ALREADY_SEARCHED: message("{survivor} has already searched this turn"),
    Refusal.NO_DOOR: message("there is no door between {origin} and {zone}"),
    Refusal.DOOR_IS_OPEN: message("the door between {origin} and {zone} is already open"),
    Refusal.DOOR_IS_CLOSED: message("the door between {origin} and {zone} is closed"),
    Refusal.DOOR_IS_LOCKED: message("the door between {origin} and {zone} is locked"),
    Refusal.NO_DOOR_TOOL: message("{survivor} holds nothing that opens doors"),
    Refusal.NOTHING_TO_REARRANGE: message(
        "{survivor} has no weapon in reserve, and no Wounded card to move out of a hand"
    ),
    Refusal.NOT_HERE: message("{other} is not in {origin}"),
    Refusal.NOT_ANOTHER: message("that takes a survivor other than {survivor}"),
    Refusal.NOTHING_TO_TRADE: message("neither {survivor} nor {other} has any equipment"),
    Refusal.ONE_WAY_TRADE: message("{item:the} has already gone the other way in this trade"),
    Refusal.NOT_IN_HAND: message("{survivor} does not have {item:a} in hand"),
    Refusal.NOT_CARRIED: message("{survivor} does not have {item:a}"),
    Refusal.NO_PAIR: message("{survivor} does not hold two weapons that can make this attack together"),
    Refusal.GUN_IS_EMPTY: message("{survivor} must reload first"),
    Refusal.NOTHING_TO_RELOAD: message("{survivor} has no empty gun in hand"),
    Refusal.OUT_OF_SIGHT: message("{survivor} cannot see {zone} from {origin}"),
    Refusal.OUT_OF_RANGE: message("{zone} is at range {range}, which is out of range for {weapon:the}"),
    Refusal.NO_OBJECTIVE: message("there is no objective in {origin}"),
    Refusal.SEAT_TAKEN: message("no such seat is free"),
    Refusal.NOT_DRIVING: message("{survivor} is not in a driver's seat"),
    Refusal.CAR_IS_PARKED: message("this car cannot be driven"),
    Refusal.NOT_A_STREET: message("{zone} is a room, and cars keep to the streets"),
    Refusal.NOT_WOUNDED: message("{other} has no wound"),
    Refusal.WOUND_STAYS: message("a Wounded card cannot be discarded or traded"),
    Refusal.PILE_IS_FULL: OBSTACLE_WORDS["pile_is_full"],
    Refusal.CONDITION_FAILS: message("'{action}' needs {formula}"),
    Refusal.CANNOT_ATTACK: message("a zombie in {origin} keeps {survivor} from attacking"),
    Refusal.NO_CRATE: message("there is no crate in {origin}"),
    Refusal.NOT_A_COMPANION: message("{other} is no companion whom {survivor} could rally"),
    Refusal.USED_UP: message("'{action}' has been used as often as it can be for now"),
    Refusal.NO_SPAWN: message("there is no spawn zone to neutralize in {origin}"),
}
_NO_IDS = {
    "enter": message("this mission has no cars"),
    "load": message("this mission has no cargo for cars"),
    "unload": message("this mission has no cargo for cars"),
    "shove": message("no survivor of this game can have the skill Shove"),
    "ones": message("no zombie of this mission leaves another"),
    "pickup": message("no card lies in a zone in this mission"),
    "drop": message("no card lies in a zone in this mission"),
    "zombies": message('the zombies play by themselves, unless the game has track="zombies"'),
    "recruit": message("this mission draws no recruits"),
    "reveal": message("this mission has no objectives"),
    "charge": message("no survivor of this game can have the skill Charge"),
    "jump": message("no survivor of this game can have the skill Jump"),
    "crate": message("this mission has no crates"),
    "eat": message("no card of this mission can be eaten"),
    "rally": message("this mission has no companions"),
    "entrust": message("this mission has no companions"),
    "sixes": message("no survivor of this game can have sixes add dice"),
    "boss": message("this mission has no Abomination deck"),
    "use": message("this mission has no actions of its own"),
    "choose": message("this mission offers no choices of its own"),
    "die": message("no effect of this mission rolls a die"),
    "pick": message("no effect of this mission picks anything"),
    "combine": message("no items of this mission can be combined"),
}
_UNFIT = {
    "melee": message("{item:the} is not a melee weapon"),
    "shoot": message("{item:the} is not a ranged weapon"),
    "hold": message("{item:the} is neither a weapon nor a door tool, so there is no use in holding it"),
    "combine": message("{item:the} is not made by combining; name what is made, as in 'combine {example}'"),
    "load": message("{item:the} is not this mission's cargo"),
    "unload": message("{item:the} is not this mission's cargo"),
    "pickup": message("{item:the} never lies in a zone in this mission"),
    "eat": message("{item:the} is not food"),
    "drop": message("{item:the} cannot be put down in this mission"),
}
_SKILLS = {"close": "lock_it_down", "heal": "medic", "lead": "born_leader", "loud": "loud", "shove": "shove"}
_SKILLS |= {"charge": "charge", "jump": "jump"}


def word_misspelling(catalog: Catalog, words: Sequence[str], known: Collection[Sequence[str]]) -> IllegalAction | None:
    """For folded notation that is not among the known, where an unknown name would be the wrong complaint."""
    verb, *rest = words
    forms = [form[1:] for form in known if form[0] == verb]
    if verb in _NO_IDS and not forms:
        return IllegalAction(Refusal.NOT_OFFERED, message("{verb}: {cause}", verb=verb, cause=_NO_IDS[verb]))
    if verb == "search" and len(rest) == 1 and not catalog.cars.names:
        return IllegalAction(
            Refusal.UNKNOWN_NAME, message("search: this mission has no cars, and a zone's search is 'search'")
        )
    if verb == "enter" and len(rest) != 2:
        return IllegalAction(
            Refusal.MALFORMED, message("enter needs a car and a seat: enter CAR driver or enter CAR passenger")
        )
    if verb in ("hits", "ones", "card") and len(rest) == 1 and re.fullmatch("0|[1-9][0-9]*", rest[0]):
        number = printable(rest[0], 20)
        cause = (
            message("no roll has {number} dice")
            if verb != "card"
            else message("card {number} is not in this mission's deck")
        )
        return IllegalAction(Refusal.NOT_OFFERED, cause.filled(number=number))
    if verb in _UNFIT and forms and len(rest) == len(forms[0]):
        for place in range(len(rest)) if verb == "hold" else [-1]:
            if rest[place] in catalog.items.numbers and all(form[place] != rest[place] for form in forms):
                cause = _UNFIT[verb].filled(item=rest[place], example=forms[0][0])
                return IllegalAction(Refusal.NOT_OFFERED, cause)
    return None


def word_refusal(
    catalog: Catalog, program: Program, state: State, view: View, id: int, action_of: Callable[[int], Action]
) -> IllegalAction:
    code, action, prompt = REFUSALS.names[core.refusal(state, id)], action_of(id), view.prompt
    if prompt is None or code in (Refusal.WRONG_PROMPT, Refusal.NOT_OFFERED):
        legal = [str(action_of(each)) for each in state.legal_ids()]
        words = {"action": str(action), "prompt": prompt and prompt.kind, "choices": first_few(legal, _MOST_CHOICES)}
        return IllegalAction(code, _MESSAGES[code].filled(**words))

    if code == Refusal.CONDITION_FAILS:
        whole, part = queries.failed_condition(state, id)
        if sentence := program.sentences[whole]:
            return IllegalAction(code, story(sentence))
        return IllegalAction(code, _MESSAGES[code].filled(action=str(action), formula=program.typed[part]))

    fields, origin = msgspec.structs.asdict(action), view.survivors[prompt.survivor or ""].zone or ""
    words = {"action": str(action), "zone": origin, **fields, "origin": origin, "survivor": prompt.survivor}
    words |= {"other": fields.get("survivor", prompt.partner), "skill": _SKILLS.get(action.kind)}
    words.setdefault("item", fields.get("weapon"))
    return IllegalAction(code, _cause(catalog, state, view, id, code, action, origin).filled(**words))


def _cause(catalog: Catalog, state: State, view: View, id: int, code: Refusal, action: Action, origin: str) -> Message:
    """The usual message for a code, or a better one for this action."""
    here = catalog.zones.numbers[origin]
    match code, action:
        case Refusal.NO_WAY | Refusal.NO_DOOR, _ if getattr(action, "zone", origin) == origin:
            return message("{survivor} is already in {origin}; name a zone next to it")
        case Refusal.NOT_HERE, actions.Use(name):
            places = catalog.mission.actions[catalog.own_actions.numbers[name]].places
            return message("'{action}' can be done only in {zones:or}", zones=places)
        case Refusal.SEAT_TAKEN, actions.Enter(car) if view.cars[car].wrecked:
            return message("{car:the} is a wreck")
        case Refusal.SEAT_TAKEN, actions.Enter() if any(each.leader == view.active for each in view.survivors.values()):
            return message("{car:the} has no such seat free, or none for a companion of {survivor}")
        case Refusal.NOTHING_TO_TRADE, actions.Trade(other) if view.survivors[other].companion:
            return message("{other} is a companion, and has no cards")
        case Refusal.NO_ZOMBIES, actions.Charge():
            return message("there is no zombie in {zone} to charge")
        case Refusal.NO_WAY, actions.Drive() if (
            view.prompt and view.prompt.kind == "drive" and catalog.rules.run_over == "fast"
        ):
            return message("a fast drive goes on to a zone next to {origin}, and never back")
        case Refusal.NO_WAY, actions.Drive():
            return message("a car goes one zone at a time, and no street leads from {origin} straight to {zone}")
        case Refusal.SEATED, actions.Move():
            if view.survivors[view.active or ""].seat == "driver":
                return message("{survivor} is at the wheel: drive one zone at a time, or leave the car to walk")
            return message("{survivor} is a passenger, and must leave the car to walk")
        case Refusal.NO_SKILL, actions.Heal() if catalog.rules.medic == "end_phase":
            return message("under these rules, a Medic heals in the end phase")
        case Refusal.NOT_HERE, actions.Pickup():
            return message("no {item} lies in {origin}")
        case Refusal.NOT_HERE, _ if getattr(action, "car", None):
            return message("{car:the} is not in {origin}")
        case Refusal.NOTHING_TO_FIND, actions.Search(str()):
            return message("there is nothing to find in {car:the}")
        case Refusal.NO_ZOMBIES, actions.Shove():
            return message("there is no zombie in {origin} to shove")
        case Refusal.DOOR_IS_LOCKED, actions.Open(zone):
            color = next(door for door in catalog.mission.doors if set(door.between) == {origin, zone}).locked_by
            taken = state._setup.position_to_data(state).get("tokens_taken", ())
            keys = [token.color for number, token in enumerate(catalog.mission.objectives) if str(number + 1) in taken]
            if color and color not in keys:
                locked = message("the door between {origin} and {zone} is locked until the {color} objective is taken")
                return locked.filled(color=color)
        case Refusal.TOO_COSTLY, _:
            free, ordinary = queries.price(state, id)
            if catalog.mission.restrictions or not isinstance(action, actions.Move):
                left = view.survivors[view.active or ""].actions_left
                return message("'{action}' costs {cost} actions; {survivor} has {left}", cost=ordinary, left=left)
            return plural_message(
                "leaving {count} zombie costs {cost} actions; {survivor} has {left}",
                "leaving {count} zombies costs {cost} actions; {survivor} has {left}",
                sum(view.zones[origin].zombies.values()),
                cost=ordinary + bool(free),
                left=view.survivors[view.active or ""].actions_left + bool(free),
            )
        case Refusal.OUT_OF_RANGE, actions.Shoot(zone, weapon):
            of_pair = message("{zone} is at range {range}, which is out of range for the pair")
            distance = queries.sight(state, here)[catalog.zones.numbers[zone]]
            return (of_pair if weapon == "both" else _MESSAGES[code]).filled(range=distance)
        case Refusal.NOT_CARRIED, actions.Combine(item):
            parts = catalog.mission.content.items[item].made_of
            return message("{survivor} does not have both {items:and}", items=parts)
        case Refusal.NOT_CARRIED, actions.Take():
            return message("{other} does not have {item:a}")
        case Refusal.NOT_CARRIED, actions.Unload():
            return message("{car:the} does not hold {item:a}")
    return _MESSAGES[code]
