"""What comes in the boxes, as data: rule switches, equipment, survivors, zombies and their cards, and tiles."""

from typing import TYPE_CHECKING

from zombicide.content.box import STANDARD, Content
from zombicide.content.cards import LEVELS, Attack, Item, SurvivorCard, ZombieCard, ZombieLine
from zombicide.content.editions import core_box as _core_box
from zombicide.content.packs import PACKS, pack
from zombicide.content.rules import Rules
from zombicide.content.skills import SKILLS, OwnSkill
from zombicide.content.tiles import Gap, Tile
from zombicide.content.zombies import ZOMBIES, ZombieType

__all__ = [
    "LEVELS",
    "PACKS",
    "SECOND_EDITION",
    "SKILLS",
    "STANDARD",
    "ZOMBIES",
    "Attack",
    "Content",
    "Gap",
    "Item",
    "OwnSkill",
    "Rules",
    "SurvivorCard",
    "Tile",
    "ZombieCard",
    "ZombieLine",
    "ZombieType",
    "pack",
]

#: The cards and tiles of the second edition's core box.
SECOND_EDITION: Content

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Content:
        if name == "SECOND_EDITION":  # Read on first use, to keep the import quick.
            return _core_box(2)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
