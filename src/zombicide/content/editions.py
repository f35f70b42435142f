"""The editions: each one's box, and what its missions have unless they say otherwise."""

from functools import cache
from typing import NamedTuple

from zombicide.content.box import STANDARD, Content, read_box


class Edition(NamedTuple):
    starting_cards: tuple[str, ...]
    #: The size of the team whatever the number of players, if it has one.
    team: int | None = None
    #: Whether the first death loses the game.
    first_death_loses: bool = False
    #: Skills that read otherwise in this edition, and are built only as the first has them.
    lacks_skills: tuple[str, ...] = ()


EDITIONS = {
    1: Edition(starting_cards=("fire_axe", "crowbar", "pistol")),
    2: Edition(
        starting_cards=("baseball_bat", "crowbar", "fire_axe", "pistol", "pistol", "pistol"),
        team=6,
        first_death_loses=True,
        lacks_skills=("born_leader", "hold_your_nose", "two_cocktails"),
    ),
}


@cache
def core_box(edition: int) -> Content:
    return STANDARD if edition == 1 else read_box("second_edition")
