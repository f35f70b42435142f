"""The packs: content from the later boxes, which a mission can ask for by name."""

import os
from collections.abc import Iterable
from functools import cache
from typing import Literal, get_args

from zombicide._files import Reader, parse, read_bytes
from zombicide._util.names import Names, fold
from zombicide.content.box import STANDARD, Content, combined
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


def with_packs(names: Iterable[str]) -> Content:
    return combined(STANDARD, *(pack(name) for name in PACKS if name in names))


def hint_of_pack(text: str) -> str:
    """The end of a complaint about an unknown name, if a pack has it."""
    name = fold(text[:200])
    for each in PACKS:
        zombies = tuple(pack(each).zombies)
        if name in (*zombies, *plurals(zombies), *pack(each).items, *pack(each).survivors):
            return f' ({name} comes with packs = ["{each}"])'
    return ""
