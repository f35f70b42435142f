"""Reads a mission's data in the order in which its parts depend on each other: content, map, then all the rest."""

import ntpath
import os
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import structs

from zombicide._files import MAX_BYTES, FrozenDict, Problems, Reader, Sort, expect, parse, read_bytes, versioned
from zombicide._files.data import fields_of
from zombicide._util.names import Names, canonical, fold, printable, visible
from zombicide.content.box import Content, merge, name_sorts
from zombicide.content.editions import EDITIONS
from zombicide.content.limits import MAX_ZOMBIE_TYPES
from zombicide.content.packs import PACKS, hint_of_box, with_packs
from zombicide.content.rules import read_rules
from zombicide.content.zombies import in_order, plurals
from zombicide.errors import MissionError, ZombicideError
from zombicide.missions.board import build_board
from zombicide.missions.effects import SetSpawn
from zombicide.missions.format import EPIC, FORMAT, Manhole, Map, MissionFile, Spawn, Survivor
from zombicide.missions.goals import WHOLE_PARTIES, Deaths
from zombicide.missions.maps import CellMap, read_grid, read_tiles
from zombicide.missions.printed import KINDS, with_printed
from zombicide.missions.scenario import effects, item_groups
from zombicide.missions.script import Exit, Variable

_SYNONYMS = {"colour": "color"}


def read_mission(data: object, source: str, folder: str | None) -> tuple[MissionFile, dict[str, Any], Problems]:
    """The file with every name spelt right, the attributes of its ``Mission``, and the problems so far.

    ``folder`` is where included files are looked for. Raises if the map or the content is beyond use.
    """
    expect(Sort.MISSION, data, source)
    reader = _reader(source, MissionFile)
    problems = reader.problems
    given = reader.keys(versioned(data, source, FORMAT), MissionFile)
    if given is None:
        raise MissionError(*problems.found)
    edition = reader.field(given.get("edition", 1), MissionFile, "edition", "edition")
    rules = read_rules(reader, given.get("rules", "default"), edition or 1)
    asked = reader.field(given.get("packs", ()), MissionFile, "packs", "packs")
    if asked and edition == 2:
        problems.add("packs", "their cards and order of targets are the first edition's, and do not fit the second")
    if asked is None or edition is None or (asked and edition == 2):
        # Stop here, or every name from the intended box would be reported as unknown.
        raise MissionError(*problems.found)
    reader.hint = partial(hint_of_box, edition)
    packs = tuple(name for name in PACKS if name in asked)
    custom, content = _read_content(reader, given, folder, with_packs(packs, edition))
    if content:
        reader.names |= effect_names(content)
    board, cell_map = _read_map(reader, given.get("board"), content)
    file = reader.read(given, MissionFile, rules=rules, include=(), packs=packs, content=custom, board=board)
    if file is None or cell_map is None:
        raise MissionError(*problems.found)
    file = _normalized(file, cell_map)
    if content is None:
        build_board(cell_map, file, problems)
        raise MissionError(*problems.found)
    return file, _attributes(file, content, cell_map, problems), problems


def read_content_file(data: dict[str, Any], source: str) -> Content:
    """What a file for missions to include defines, checked as if a mission included it alone, beside the packs,
    or in the second edition."""
    attempts = []
    for packs, edition in ((), 1), (PACKS, 1), ((), 2):
        reader = _reader(source)
        custom, _ = _merge_tables(reader, {source: _unwrapped(data)}, with_packs(packs, edition), sound=True)
        if not reader.problems.found:
            return custom
        attempts.append(reader.problems.found)
    raise MissionError(*min(attempts, key=len))


def _reader(source: str, root: type[MissionFile] | None = None) -> Reader:
    reader = Reader(source, _SYNONYMS, root)
    reader.hint = partial(hint_of_box, 1)
    reader.names["skill"] = str  # kept as typed until all the items are known
    reader.names |= dict.fromkeys(["expression", "place", "party"], _expression)
    return reader


def _expression(text: str) -> str:
    if not (words := text.split()):
        raise ZombicideError("the expression is empty")
    return visible(" ".join(words))


def effect_names(content: Content) -> dict[str, Callable[[str], str]]:
    """What spells the names in effects and goals, but for zones."""
    return name_sorts(content) | {
        "item or group": Names("item", [*content.items, *item_groups(content)]),
        "expression": _expression,
        "party": lambda text: fold(text) if fold(text) in WHOLE_PARTIES else _expression(text),
    }


def zone_names(zones: Iterable[str]) -> dict[str, Callable[[str], str]]:
    zone, folded = Names("zone", zones := list(zones)), set(map(fold, zones))

    def place(text: str) -> str:
        is_expression = "(" in text or fold(text) in ("here", "there", "zone_of", "car_zone", "building")
        return _expression(text) if is_expression and fold(text) not in folded else zone(text)

    return {"zone": zone, "place": place}


def _unwrapped(table: dict[str, Any]) -> tuple[str, object]:
    """The key under which an included file has its content, and that content."""
    # Tables that were cut out of a mission keep their prefix.
    return ("content", next(iter(table.values()))) if list(map(str.lower, table)) == ["content"] else ("", table)


def _type_names(table: object) -> list[str]:
    """The types of zombie that a table of content defines. Whatever is wrong with it is reported when it is read."""
    types = (Reader("").keys(table, Content) or {}).get("zombies")
    names = []
    for name in list(types)[: MAX_ZOMBIE_TYPES + 1] if isinstance(types, Mapping) else ():
        with suppress(ZombicideError):
            names.append(canonical(name if isinstance(name, str) else ""))
    return names


def _merge_tables(
    reader: Reader, tables: Mapping[str, tuple[str, object]], base: Content, sound: bool
) -> tuple[Content, Content]:
    """Reads the content of each file, given as for `_unwrapped`. One file may name the types of another."""
    problems, sources = reader.problems, {}
    own_source, before = problems.source, len(problems.found)
    types = tuple(
        dict.fromkeys([*base.zombies, *(name for _, table in tables.values() for name in _type_names(table))])
    )
    reader.define_keys("zombie", types, plurals(types))
    for source, (key, table) in tables.items():
        problems.source = source
        sources[source] = key and f"{key}.", reader.read(table, Content, key) or Content()
    problems.source = own_source
    return merge(base, sources, problems, sound and len(problems.found) == before)


def _read_content(
    reader: Reader, given: dict[str, Any], folder: str | None, base: Content
) -> tuple[Content, Content | None]:
    """The custom content, and the whole box if nothing is wrong with it."""
    problems = reader.problems
    before = len(problems.found)
    tables: dict[str, tuple[str, object]] = {}
    room = MAX_BYTES
    for number, name in enumerate(reader.field(given.get("include", ()), MissionFile, "include", "include") or ()):
        source = printable(name, 200)
        try:
            raw = read_bytes(_included_path(folder, name), source)
            if (room := room - len(raw)) < 0:
                raise ZombicideError("the included files are too large; the limit is 1 MB for all of them")
            if source in tables:
                raise ZombicideError(f"{source} is included twice")
            if not (table := parse(raw, source)):
                # Otherwise the cards that it should redefine would silently stay standard.
                raise ZombicideError(f"{source} is empty")
            expect(Sort.CONTENT, table, source)
        except ZombicideError as error:
            problems.add(f"include[{number}]", str(error))
        else:
            tables[source] = _unwrapped(table)
    if "content" in given:
        tables[problems.source] = "content", given["content"]
    custom, whole = _merge_tables(reader, tables, base, sound=len(problems.found) == before)
    return custom, whole if len(problems.found) == before else None


def _included_path(folder: str | None, name: str) -> str:
    if folder is None:
        raise ZombicideError("only a mission loaded from a file can include others; put the cards under 'content'")
    if ntpath.splitdrive(name)[0] or name.startswith(("/", "\\")):
        raise ZombicideError(f"'{printable(name)}' must be a path relative to the mission file")
    return os.path.join(folder, name.replace("\\", "/"))


def _read_map(reader: Reader, data: object, content: Content | None) -> tuple[Map, CellMap | None]:
    problems = reader.problems
    if data is None:
        problems.add("", "the key 'board' is missing")
    given = None if data is None else reader.keys(data, Map, "board")
    if given is None:
        return Map(), None
    cell_map, drawn = None, [key for key in ("grid", "tiles") if given.get(key) is not None]
    if len(drawn) != 1:
        problems.add("board", "give either grid or tiles, not both" if drawn else "give either grid or tiles")
    elif (text := reader.field(given[drawn[0]], Map, drawn[0], f"board.{drawn[0]}")) is not None:
        with problems.at(f"board.{drawn[0]}"):
            if drawn == ["grid"]:
                cell_map = read_grid(text, problems)
            elif content:
                cell_map = read_tiles(text, content.tiles, problems, reader.hint)
    if cell_map:
        reader.names |= zone_names(cell_map.names)
    board = reader.read(given, Map, "board", **dict.fromkeys(drawn, cell_map and cell_map.text)) or Map()
    if board.tiles and board.rooms:
        problems.add("board.rooms", "on a map of tiles the rooms come from the tiles; leave this out")
    if board.tiles and board.dark:
        problems.add("board.dark", "on a map of tiles the dark rooms come from the tiles; leave this out")
    return board, cell_map


def _normalized(file: MissionFile, cell_map: CellMap) -> MissionFile:
    """Drop the differences that mean nothing, so that equal missions compare equal."""
    exits = [each.zone if isinstance(each, Exit) and each.condition is None else each for each in file.exits]
    file = structs.replace(file, exits=exits)
    idle = [kind for kind in KINDS if not getattr(file, kind) and not getattr(cell_map, kind)]
    idle += ["starting_cards"] if file.starting_cards == EDITIONS[file.edition].starting_cards else []
    dark = tuple(name for name in cell_map.names if name in file.board.dark)
    file = structs.replace(file, board=structs.replace(file.board, dark=dark), **dict.fromkeys(idle))
    keys = ("exits", "no_search", "explored", "zombie_exits", "garages")
    sets = {key: tuple(dict.fromkeys(getattr(file, key))) for key in keys}
    equipment = file.decks.equipment and FrozenDict(sorted(file.decks.equipment.items()))
    decks = structs.replace(file.decks, equipment=equipment)
    return structs.replace(file, name=" ".join(file.name.split()) or "Untitled", decks=decks, **sets)


def _with_started_spawns(file: MissionFile, zones: Container[str]) -> MissionFile:
    """A zone that an effect starts, and that is not listed as a spawn zone, is one that begins inactive."""
    started = [each.zone for each in effects(file) if isinstance(each, SetSpawn) and each.active and each.zone in zones]
    unlisted = [zone for zone in dict.fromkeys(started) if all(spawn.zone != zone for spawn in file.spawns)]
    return structs.replace(file, spawns=(*file.spawns, *(Spawn(zone=zone, active=False) for zone in unlisted)))


def _attributes(file: MissionFile, content: Content, cell_map: CellMap, problems: Problems) -> dict[str, Any]:
    """The file's keys, with all that they leave to be understood filled in."""
    file = _with_started_spawns(with_printed(file, cell_map, problems), cell_map.names)
    edition = EDITIONS[file.edition]
    if edition.first_death_loses and not any(isinstance(loss, Deaths) for loss in file.losses):
        file = structs.replace(file, losses=(*file.losses, Deaths()))
    copies = file.decks.equipment
    if copies is None:
        copies = {name: item.deck for name, item in content.items.items()}
    aside = [cards for name, cards in file.piles.items() if name != EPIC]
    aside += [deck.equipment or {} for deck in file.zone_decks if deck.once]
    copies = Counter(copies) - sum(map(Counter, aside), Counter[str]())
    if EPIC not in file.piles and (file.crates or any(car.crate for car in file.cars)):
        epic = FrozenDict({name: item.epic for name, item in content.items.items() if item.epic})
        file = structs.replace(file, piles=FrozenDict({**file.piles, EPIC: epic}))
    attributes = structs.asdict(file)
    for key in ("format", "include", "decks", "printed"):
        del attributes[key]
    return attributes | {
        "content": content,
        "board": build_board(cell_map, file, problems),
        "manholes": cell_map.manholes
        + tuple(Manhole(zone=m.zone, tile=m.tile or tuple(cell_map.names)) for m in file.manholes),
        "supply": _supply(file, content),
        "starting_cards": edition.starting_cards if file.starting_cards is None else file.starting_cards,
        "equipment_deck": FrozenDict({name: copies[name] for name in content.items if copies.get(name)}),
        "zombie_deck": tuple(content.zombie_cards) if file.decks.zombie is None else file.decks.zombie,
        "rebuild_zombie_deck": file.decks.rebuild_zombie,
        "top_cards": file.decks.top,
        "exits": tuple(dict.fromkeys(getattr(each, "zone", each) for each in file.exits)),
        "exit_conditions": FrozenDict({each.zone: each.condition for each in file.exits if isinstance(each, Exit)}),
        "variables": FrozenDict(
            {
                name: each if isinstance(each, Variable) else Variable(value=each)
                for name, each in file.variables.items()
            }
        ),
        "survivors": tuple(_with_zone_and_seat(survivor, file) for survivor in file.survivors),
    }


def _supply(file: MissionFile, content: Content) -> FrozenDict[str, int]:
    supply = {name: content.zombies[name].supply for name in in_order(content.zombies)} | fields_of(file.supply)
    for name, zombie in content.zombies.items():
        if zombie.deck:  # It has no figures of its own, but a mission may still place some by its name.
            supply[name] = max(supply[name], sum(group.counts.get(name, 0) for group in file.zombies))
    return FrozenDict(supply)


def _with_zone_and_seat(survivor: Survivor, file: MissionFile) -> Survivor:
    car_zone = next((car.zone for car in file.cars if car.name == survivor.car), None)
    seat = survivor.seat or ("passenger" if survivor.car else None)
    return structs.replace(survivor, zone=survivor.zone or car_zone or file.start or "", seat=seat)
