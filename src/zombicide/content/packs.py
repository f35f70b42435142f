"""The packs: content from the later boxes, which a mission can ask for by name."""

import os
from collections.abc import Iterable
from functools import cache
from typing import Literal, get_args

from zombicide._files import Reader, parse, read_bytes
from zombicide._util.names import Names, fold
from zombicide.content.box import Content, combined
from zombicide.content.editions import core_box
from zombicide.content.zombies import ZOMBIES, plurals

PackName = Literal["toxic", "berserkers", "skinners", "seekers", "dogs"]
#: The names of the packs.
PACKS: tuple[str, ...] = get_args(PackName)


def pack(name: str) -> Content:
    """The types of zombie, zombie cards, items and survivors that a pack adds."""
    return _read(Names("pack", PACKS)(str(name)))


@cache
def _read(name: str) -> Content:
    reader = Reader(name)
    data = parse(read_bytes(os.path.join(os.path.dirname(__file__), "data", "packs", f"{name}.toml"), name), name)
    reader.define_keys("zombie", (*ZOMBIES, *data["zombies"]), {})
    content = reader.read(data, Content)
    reader.problems.check()
    return content or Content()


def with_packs(names: Iterable[str], edition: int = 1) -> Content:
    return combined(core_box(edition), *(pack(name) for name in PACKS if name in names))


def all_boxes() -> Content:
    """Where the editions share a name, it has the first's meaning."""
    return combined(core_box(2), with_packs(PACKS))


def hint_of_box(edition: int, text: str) -> str:
    """The end of a complaint about an unknown name, if a pack or the other edition has it."""
    name = fold(text[:200])
    if edition == 1:
        hints = [(pack(each), f'comes with packs = ["{each}"]') for each in PACKS]
        hints.append((core_box(2), "comes with edition = 2"))
    elif name in ("brute", "brutes"):
        return " (a Brute is written fatty)"
    else:
        hints = [(with_packs(PACKS), "belongs to the first edition, and this mission has edition = 2")]
    if name not in _names(core_box(edition)):
        for box, hint in hints:
            if spelling := _names(box).get(name):
                return f" ({spelling} {hint})"
    return ""


def _names(box: Content) -> dict[str, str]:
    return {
        fold(name): name
        for name in (*box.zombies, *plurals(tuple(box.zombies)), *box.items, *box.survivors, *box.tiles)
    }
