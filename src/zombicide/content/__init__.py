"""What comes in the box, as data: rule switches, equipment, survivors, zombie cards and tiles."""

from zombicide.content.box import STANDARD, Content
from zombicide.content.cards import LEVELS, SKILLS, ZOMBIES, Attack, Item, SurvivorCard, ZombieCard, ZombieLine
from zombicide.content.rules import Rules
from zombicide.content.tiles import Gap, Tile

__all__ = [
    "LEVELS",
    "SKILLS",
    "STANDARD",
    "ZOMBIES",
    "Attack",
    "Content",
    "Gap",
    "Item",
    "Rules",
    "SurvivorCard",
    "Tile",
    "ZombieCard",
    "ZombieLine",
]
