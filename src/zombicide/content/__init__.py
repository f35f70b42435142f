"""What comes in the boxes, as data: rule switches, equipment, survivors, zombies and their cards, and tiles."""

from zombicide.content.box import STANDARD, Content
from zombicide.content.cards import LEVELS, Attack, Item, SurvivorCard, ZombieCard, ZombieLine
from zombicide.content.packs import PACKS, pack
from zombicide.content.rules import Rules
from zombicide.content.skills import SKILLS, OwnSkill
from zombicide.content.tiles import Gap, Tile
from zombicide.content.zombies import ZOMBIES, ZombieType

__all__ = [
    "LEVELS",
    "PACKS",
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
