"""Describes missions and cards as plain data, and writes files as different editors would."""

import json
from collections.abc import Mapping

import msgspec
import tomli

import zombicide as z
from release.recordings import FILES, digest
from zombicide import content, eaten

#: With ``+bom``, the text begins with a byte order mark.
ENCODINGS = [
    *(f"{name}{mark}" for name in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "+bom")),
    "utf-32-le+bom",
    "utf-32-be+bom",
]
HABITS = {
    "unix": lambda text: text,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "ctrl-z at the end": lambda text: text + "\x1a",
    "zeros at the end": lambda text: text + "\0\0",
    "no-break spaces": lambda text: text.replace(" = ", "\u00a0=\u3000").replace('": ', '":\u00a0'),
}


def plain(value):
    if isinstance(value, content.ZombieLine):  # The recordings have a key for each standard type.
        return {name: value.counts.get(name, 0) for name in content.ZOMBIES} | {
            "activate": value.activate,
            "others": {},
        }
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, Mapping):
        return {str(key): plain(entry) for key, entry in value.items()}
    if isinstance(value, tuple | list):
        return [plain(entry) for entry in value]
    return value if isinstance(value, str | int | float | None) else type(value).__name__


def encoded(text, encoding):
    name, _, mark = encoding.partition("+")
    return (f"\ufeff{text}" if mark else text).encode(name)


def spellings(file, encoding):
    """The name and the bytes of each way to write a TOML file of ``files/`` in that encoding."""
    toml = (FILES / file).read_text(encoding="utf-8")
    as_json = json.dumps(tomli.loads(toml), indent=1, ensure_ascii=False)
    for suffix, text in ("toml", toml), ("json", as_json):
        for habit, rewrite in HABITS.items():
            yield f"{habit}.{suffix}", encoded(rewrite(text), encoding)


def describe_mission(name):
    mission = z.Mission.load(FILES / name if "." in name else name)
    data = {key: value for key, value in mission.to_dict().items() if key not in ("briefing", "format")}
    zones = [[zone.name, zone.kind, zone.neighbors, zone.rectangles] for zone in mission.board.zones.values()]
    return data | {
        "zones": digest(zones),
        "roster": list(mission.content.survivors),
        "equipment_deck": digest(plain(mission.equipment_deck)),
        "zombie_deck": digest(plain(mission.zombie_deck)),
    }


def describe_cards(name):
    cards = eaten.Cards.standard() if name == "standard" else eaten.Cards.load(FILES / name)
    kept = {key: plain(getattr(cards, key)) for key in ("name", "swag", "zombies", "starting_deck")}
    return kept | {"names": [list(cards.swag), list(cards.starting_deck)]}


def describe_box():
    tables = {key: plain(getattr(content.STANDARD, key)) for key in ("items", "survivors", "zombie_cards", "tiles")}
    return tables | {"names": {key: list(table) for key, table in tables.items()}}
