"""Reads a mission's data in the order in which its parts depend on each other: content, map, then all the rest."""

import ntpath
import os
from typing import Any

from msgspec import structs

from zombicide._files import MAX_BYTES, FrozenDict, Problems, Reader, Sort, expect, parse, read_bytes, versioned
from zombicide._support.names import Names, printable
from zombicide.content.box import Content, merge, name_sorts
from zombicide.content.cards import SYNONYMS
from zombicide.content.rules import read_rules
from zombicide.errors import MissionError, ZombicideError
from zombicide.missions.board import build_board
from zombicide.missions.format import FORMAT, Manhole, Map, MissionFile, Survivor
from zombicide.missions.maps import CellMap, read_grid, read_tiles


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
    rules = read_rules(reader, given.get("rules", "default"))
    custom, content = _read_content(reader, given, folder)
    if content:
        reader.names |= name_sorts(content)
    board, cell_map = _read_map(reader, given.get("board"), content)
    file = reader.read(given, MissionFile, rules=rules, include=(), content=custom, board=board)
    if file is None or cell_map is None:
        raise MissionError(*problems.found)
    file = _tidy(file)
    if content is None:
        build_board(cell_map, file, problems)
        raise MissionError(*problems.found)
    return file, _attributes(file, content, cell_map, problems), problems


def read_content_file(data: dict[str, Any], source: str) -> Content:
    """What a file for missions to include defines, checked as if a mission included it alone."""
    reader = _reader(source)
    included = _read_included(reader, data)
    custom, _ = merge({source: included}, reader.problems, sound=not reader.problems.found)
    reader.problems.check()
    return custom


def _reader(source: str, root: type[MissionFile] | None = None) -> Reader:
    reader = Reader(source, SYNONYMS, root)
    reader.names["skill"] = str  # kept as typed until all the items are known
    return reader


def _read_included(reader: Reader, table: dict[str, Any]) -> tuple[str, Content]:
    """The prefix of the file's keys, and what it defines."""
    # Tables that were cut out of a mission keep their prefix.
    if list(map(str.lower, table)) == ["content"]:
        return "content.", reader.read(next(iter(table.values())), Content, "content") or Content()
    return "", reader.read(table, Content) or Content()


def _read_content(reader: Reader, given: dict[str, Any], folder: str | None) -> tuple[Content, Content | None]:
    """The custom content, and the whole box if nothing is wrong with it."""
    problems = reader.problems
    mission, before = problems.source, len(problems.found)
    sources = {}
    room = MAX_BYTES
    for number, name in enumerate(reader.field(given.get("include", ()), MissionFile, "include", "include") or ()):
        source = printable(name, 200)
        try:
            raw = read_bytes(_beside(folder, name), source)
            if (room := room - len(raw)) < 0:
                raise ZombicideError("the included files are too large; the limit is 1 MB for all of them")
            if source in sources:
                raise ZombicideError(f"{source} is included twice")
            if not (table := parse(raw, source)):
                # The cards that it should redefine would quietly stay the standard ones.
                raise ZombicideError(f"{source} is empty")
            expect(Sort.CONTENT, table, source)
        except ZombicideError as error:
            problems.add(f"include[{number}]", str(error))
            continue
        problems.source = source
        sources[source] = _read_included(reader, table)
        problems.source = mission
    if "content" in given:
        sources[mission] = "content.", reader.read(given["content"], Content, "content") or Content()
    custom, whole = merge(sources, problems, sound=len(problems.found) == before)
    return custom, whole if len(problems.found) == before else None


def _beside(folder: str | None, name: str) -> str:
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
                cell_map = read_tiles(text, content.tiles, problems)
    if cell_map:
        reader.names["zone"] = Names("zone", cell_map.names)
    board = reader.read(given, Map, "board", **dict.fromkeys(drawn, cell_map and cell_map.text)) or Map()
    if board.tiles and board.rooms:
        problems.add("board.rooms", "on a map of tiles the rooms come from the tiles; leave this out")
    return board, cell_map


def _tidy(file: MissionFile) -> MissionFile:
    """Drop the differences that mean nothing, so that equal missions compare equal."""
    sets = {key: tuple(dict.fromkeys(getattr(file, key))) for key in ("exits", "no_search", "explored", "zombie_exits")}
    equipment = file.decks.equipment and FrozenDict(sorted(file.decks.equipment.items()))
    decks = structs.replace(file.decks, equipment=equipment)
    return structs.replace(file, name=" ".join(file.name.split()) or "Untitled", decks=decks, **sets)


def _attributes(file: MissionFile, content: Content, cell_map: CellMap, problems: Problems) -> dict[str, Any]:
    """The file's keys, with all that they leave to be understood filled in."""
    copies = file.decks.equipment
    if copies is None:
        copies = {name: item.deck for name, item in content.items.items()}
    attributes = structs.asdict(file)
    for key in ("format", "include", "decks"):
        del attributes[key]
    return attributes | {
        "content": content,
        "board": build_board(cell_map, file, problems),
        "manholes": cell_map.manholes
        + tuple(Manhole(zone=m.zone, tile=m.tile or tuple(cell_map.names)) for m in file.manholes),
        "supply": FrozenDict(structs.asdict(file.supply)),
        "equipment_deck": FrozenDict({name: copies[name] for name in content.items if copies.get(name)}),
        "zombie_deck": tuple(content.zombie_cards) if file.decks.zombie is None else file.decks.zombie,
        "top_cards": file.decks.top,
        "survivors": tuple(_placed(survivor, file) for survivor in file.survivors),
    }


def _placed(survivor: Survivor, file: MissionFile) -> Survivor:
    car_zone = next((car.zone for car in file.cars if car.name == survivor.car), None)
    seat = survivor.seat or ("passenger" if survivor.car else None)
    return structs.replace(survivor, zone=survivor.zone or car_zone or file.start or "", seat=seat)
