"""What can be reported from the table, and the effects that each report stands for."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from zombicide._cli.companion.phrase import Incomplete, Phrase
from zombicide._text.english import joined, titled
from zombicide.errors import ZombicideError

Effect = dict[str, Any]


class Verb(NamedTuple):
    #: Its name, and then its synonyms.
    names: str
    example: str
    help: str
    #: The sorts of word that it takes besides survivors.
    sorts: str
    effects: Callable[[Phrase], Iterable[Effect]]
    flags: str = ""


def _move(phrase: Phrase) -> Iterator[Effect]:
    """Each zone is for the figures named since the zone before it."""
    figures = [] if any(word.sort != "zone" for word in phrase.words) else [("survivor", n) for n in phrase.subjects]
    for sort, name in phrase.words:
        if sort == "flag":
            figures += [("survivor", each) for each in phrase.on_board()]
        elif sort != "zone":
            figures.append((sort, name))
        elif not figures:
            raise Incomplete(f"say who is in {name}")
        else:
            for figure_sort, figure in figures:
                if figure_sort == "survivor":
                    phrase.zone_of(figure)
                yield {"kind": f"place_{figure_sort}", figure_sort: figure, "zone": name}
            figures = []
    if figures or not phrase.words:
        raise Incomplete("say who is where, with the zone last")


def _set_or_adjusted(now: int, number: str) -> int:
    """A number with a sign is added, and any other replaces what there is."""
    return int(number) if number.isdecimal() else max(0, now + int(number))


def _paired(names: list[str], numbers: list[str]) -> Iterator[tuple[str, str]]:
    if len(numbers) not in (1, len(names)):
        raise Incomplete("give one number, or one for each")
    return zip(names, numbers * len(names), strict=False)


def _noise(phrase: Phrase) -> Iterator[Effect]:
    tokens = {name: zone.noise_tokens for name, zone in phrase.view.zones.items()}
    for zone, number in _paired(phrase.zones(), phrase.all("number") or ["+1"]):
        tokens[zone] = _set_or_adjusted(tokens[zone], number)
        yield {"kind": "set_noise", "zone": zone, "tokens": tokens[zone]}


def _xp(phrase: Phrase) -> Iterator[Effect]:
    for name, number in _paired(phrase.survivors(), phrase.all("number")):
        yield {"kind": "set_xp", "survivor": name, "xp": _set_or_adjusted(phrase.view.survivors[name].xp, number)}


def _kill(phrase: Phrase) -> Iterator[Effect]:
    killer, zone = phrase.survivor(), phrase.zone()
    if not phrase.all("zone") and not phrase.horde(zone):
        seen = [each for each in phrase.game.sight(zone) if phrase.horde(each)]
        if len(seen) != 1:
            sight = f"zombies in {joined(seen, 'and')}" if seen else "no zombies"
            raise ZombicideError(f"from {zone}, {titled(killer)} sees {sight}; name the zone")
        zone = seen[0]
    yield {"kind": "remove_zombies", "zone": zone, "survivor": killer, **phrase.zombies_in(zone)}


def _add(phrase: Phrase) -> Iterator[Effect]:
    zombies = phrase.zombies()
    for name, count in zombies.items():
        if deck := phrase.game.mission.content.zombies[name].deck:
            raise ZombicideError(f"say which one: {joined(deck, 'or')}")
        if count > (left := phrase.view.supply[name]):
            raise ZombicideError(f"the supply has only {phrase.counted(left, name)}")
    yield {"kind": "place_zombies", "zone": phrase.zone(), "escorts": False, **zombies}


def _remove(phrase: Phrase) -> Iterator[Effect]:
    yield {"kind": "remove_zombies", "zone": phrase.zone(), **phrase.zombies_in(phrase.zone())}


def _push(phrase: Phrase) -> Iterator[Effect]:
    if len(zones := phrase.all("zone")) != 2:
        raise Incomplete("name the zone that they leave, and then the one that they reach")
    zombies = phrase.zombies_in(zones[0])
    yield {"kind": "remove_zombies", "zone": zones[0], **zombies}
    yield {"kind": "place_zombies", "zone": zones[1], "escorts": False, **zombies}


def _open(phrase: Phrase) -> Iterator[Effect]:
    door, draw = phrase.door(open=False), not phrase.has("empty")
    if door.locked and not phrase.has("force"):
        raise ZombicideError(f"the door between {' and '.join(door.between)} is locked; add 'force' to open it anyway")
    yield {"kind": "set_door", "between": door.between, "open": True, "draw": draw}
    if link := phrase.game.mission.doors[phrase.view.doors.index(door)].link:
        yield {"kind": "open_doors", "link": link, "draw": draw}


def _close(phrase: Phrase) -> Iterator[Effect]:
    yield {"kind": "set_door", "between": phrase.door(open=True).between, "open": False}


def _objective(phrase: Phrase) -> Iterator[Effect]:
    survivor, zone = phrase.survivor(), phrase.zone()
    if not any(each.zone == zone and not each.taken for each in phrase.view.objectives):
        raise ZombicideError(f"there is no objective in {zone}")
    yield {"kind": "place_survivor", "survivor": survivor, "zone": zone}
    yield {"kind": "take_objective", "survivor": survivor}


def _wound(phrase: Phrase) -> Iterator[Effect]:
    for name, number in _paired(phrase.survivors(), phrase.all("number") or ["1"]):
        yield {"kind": "wound", "survivor": name, "count": int(number)}


def _dead(phrase: Phrase) -> list[Effect]:
    return [
        {"kind": "wound", "survivor": name, "count": phrase.view.survivors[name].health} for name in phrase.survivors()
    ]


def _heal(phrase: Phrase) -> Iterator[Effect]:
    for name in phrase.survivors():
        if not phrase.view.survivors[name].wounds:
            raise ZombicideError(f"{titled(name)} has no wound")
        yield {"kind": "heal", "survivor": name}


def _escape(phrase: Phrase) -> Iterator[Effect]:
    for name in phrase.survivors():
        yield {"kind": "escape", "survivor": name}


def _find(phrase: Phrase) -> Iterator[Effect]:
    yield {"kind": "give", "survivor": phrase.survivor(), "item": phrase.one("item")}


def _discard(phrase: Phrase) -> Iterator[Effect]:
    yield {"kind": "take", "survivor": phrase.survivor(), "item": phrase.one("item")}


def _drop(phrase: Phrase) -> Iterator[Effect]:
    item, zone = phrase.one("item"), phrase.zone()
    holders = {name: phrase.view.survivors[name] for name in phrase.subjects}
    if holder := next((name for name, each in holders.items() if item in (*each.hands, *each.reserve)), None):
        yield {"kind": "take", "survivor": holder, "item": item, "spent": True}
    yield {"kind": "place_items", "zone": zone, "items": [item]}


def _recruit(phrase: Phrase) -> Iterator[Effect]:
    sort = "newcomer" if phrase.all("newcomer") else "survivor"
    yield {"kind": "recruit", "survivor": phrase.one(sort), "zone": phrase.one("zone")}


def _replace(phrase: Phrase) -> Iterator[Effect]:
    if len(phrase.subjects) != 1 or len(phrase.all("newcomer")) != 1:
        unused = joined(phrase.game.unused_survivors, "or") or "none is left"
        raise Incomplete(f"name a dead survivor, an unused one ({unused}) and a zone")
    if (dead := phrase.view.survivors[phrase.subjects[0]]).status != "dead":
        raise ZombicideError(f"{titled(phrase.subjects[0])} is not dead")
    yield {"kind": "recruit", "survivor": phrase.one("newcomer"), "zone": phrase.one("zone"), "player": dead.player}


def _spawn(phrase: Phrase) -> Iterator[Effect]:
    yield {"kind": "set_spawn", "zone": phrase.zone(), "active": phrase.either("on", "off")}


def _trigger(phrase: Phrase) -> Iterator[Effect]:
    index = int(phrase.one("number"))
    if index not in range(len(phrase.game.mission.triggers)):
        raise ZombicideError(f"there is no trigger {index}; 'triggers' lists them")
    yield {"kind": "fire_trigger", "index": index} | ({"survivor": phrase.survivor()} if phrase.subjects else {})


def _set(phrase: Phrase) -> Iterator[Effect]:
    """Only a plus adds, since a variable can be negative."""
    name, number = phrase.one("variable"), phrase.one("number")
    each, values = phrase.game.mission.variables[name].each, phrase.view.variables[name]
    owners = [""] if each is None else [phrase.one("car")] if each == "car" else None
    for owner in owners or (phrase.zones() if each == "zone" else phrase.survivors()):
        now = values if isinstance(values, int) else values[owner]
        value = int(number) + (now if number.startswith("+") else 0)
        yield {"kind": "set", "variable": name, "value": value} | ({each: owner} if each else {})


def _use(phrase: Phrase) -> Iterator[Effect]:
    name, survivor = phrase.one("action"), phrase.survivor()
    places = next(action.places for action in phrase.game.mission.actions if action.name == name)
    if places and phrase.zone() not in places:
        raise ZombicideError(f"'{name}' can be used only in {joined(places, 'or')}")
    if phrase.zone() != phrase.zone_of(survivor):
        yield {"kind": "place_survivor", "survivor": survivor, "zone": phrase.zone()}
    yield {"kind": "use_action", "name": name, "survivor": survivor}


def _blast(phrase: Phrase) -> Iterator[Effect]:
    killer = {"survivor": phrase.survivor()} if phrase.subjects else {"xp": False}
    yield {"kind": "blast", "zone": phrase.one("zone"), **killer}


def _wreck(phrase: Phrase) -> Iterator[Effect]:
    yield {"kind": "set_car", "car": phrase.one("car"), "wrecked": True}


def _end(phrase: Phrase) -> Iterator[Effect]:
    yield {"kind": "win" if phrase.either("won", "lost") else "lose"}


_HORDE = "zone zombie number"
MOVE = Verb("move moves", "amy doug b3", "where survivors or cars are; also 'all b3'", "zone car", _move, "all")
VERBS = (
    MOVE,
    Verb("noise n", "noise b3 2", "the tokens in a zone; one more if no number is given", "zone number", _noise),
    Verb("kill kills k", "amy kills 2w 1r b3", "zombies killed, for XP; also 'kills all'", _HORDE, _kill, "all"),
    Verb("open opens", "open b3 5d.b", "a door; 'empty' draws no cards for the rooms", "zone", _open, "empty force"),
    Verb("close closes", "close b3 5d.b", "a door", "zone", _close),
    Verb(
        "objective obj takes take", "amy objective", "an objective taken, with its XP", "zone", _objective, "objective"
    ),
    Verb("xp", "amy xp 12", "experience; +2 and -2 change it", "number", _xp, "all"),
    Verb("wound wounds wounded", "amy wounded", "a wound, or with a number several", "number", _wound, "all"),
    Verb("heal heals healed", "amy healed", "a wound gone", "", _heal, "all"),
    Verb("dead dies die", "amy dead", "a death", "", _dead, "all"),
    Verb("escape escapes escaped", "amy escapes", "off the board; also 'all escape'", "", _escape, "all"),
    Verb("find finds", "amy finds rice", "a card, if a goal or a trigger needs it", "item", _find),
    Verb("discard discards", "amy discards rice", "such a card gone", "item", _discard),
    Verb("drop drops", "amy drops rice", "a card put down, where a goal asks for that", "zone item", _drop),
    Verb("recruit joins", "recruit ned b3", "a waiting recruit joins", "zone newcomer", _recruit),
    Verb("replace", "replace amy josh b3", "an unused survivor for a dead one", "zone newcomer", _replace),
    Verb("add", "add 2w b3", "exactly these zombies, as a correction", _HORDE, _add),
    Verb("remove rm", "remove 2w b3", "zombies gone, for no XP", _HORDE, _remove, "all"),
    Verb("push shove shoves", "push 2w b3 c3", "zombies moved from one zone to another", _HORDE, _push, "all"),
    Verb("spawn", "spawn a1 off", "a spawn zone neutralized, or with 'on' started", "zone", _spawn, "on off"),
    Verb("blast blasts burns", "amy blasts b3", "every figure there dead, as by a Molotov", "zone", _blast),
    Verb("wreck wrecks wrecked", "wreck van", "a car wrecked", "car", _wreck),
    Verb("use uses", "amy uses siren", "the effects of one of the mission's own actions", "action zone", _use),
    Verb(
        "set",
        "set siren 1",
        "a variable; +1 adds, and 'amy set cold 2' is Amy's",
        "variable number zone car",
        _set,
        "all",
    ),
    Verb("trigger fire", "trigger 0", "one of the mission's triggers, fired by hand", "number", _trigger),
    Verb("game", "game won", "an ending that the program cannot see; also 'game lost'", "", _end, "won lost"),
)
