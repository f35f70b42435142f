"""The cards and options of a game, in numbers: what ``EatenSetup`` compiles. position.pxd says what they mean."""

from typing import Any, TypedDict


class Kind(TypedDict):
    level: int
    attrition: int
    cost: int
    copies: int
    values: tuple[int, int, int]
    draw: int
    tags: int
    bonus_value: int
    bonus: int
    bonus_tag: int
    protects: int
    price: int
    one_use: bool
    steals: bool
    horde_effect: int


class Plan(TypedDict):
    players: int
    first: int
    decay: int
    cleanup_before_losses: bool
    max_rounds: int
    #: The zombies first.
    kinds: list[Kind]
    #: The kinds that cost 1 less.
    discounted: list[int]
    #: A position to start from, as ``read`` gives it. The rest is for a game without one.
    position: dict[str, Any] | None
    #: Counts by kind.
    starting_deck: list[int]
    #: The kinds that are in the supply for certain, those that the random piles are chosen from, and how many.
    piles: list[int]
    pile_choices: list[int]
    random_piles: int
