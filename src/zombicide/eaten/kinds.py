"""The kinds of card by the core's numbers: the five levels of zombie, then the swag in order of name."""

from collections.abc import Iterable, Mapping
from typing import Any

from zcore.eaten.codes import HordeEffect, Value
from zombicide._files import FrozenDict
from zombicide.eaten.cards import ZOMBIE_CARDS, ZOMBIE_LEVELS, Bonus, Cards, Swag

Fields = dict[str, Any]

_BLANK = dict.fromkeys(
    ("level", "attrition", "cost", "copies", "draw", "tags", "bonus_value", "bonus", "bonus_tag", "protects", "price"),
    0,
) | {"values": [0, 0, 0], "one_use": False, "steals": False, "horde_effect": HordeEffect.NO_EFFECT}


class Kinds:
    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.names = (*ZOMBIE_CARDS, *cards.swag)
        self.numbers = {name: number for number, name in enumerate(self.names)}

    def named(self, counts: Iterable[int]) -> FrozenDict[str, int]:
        """A pile of the core as counts by name, sorted."""
        return FrozenDict(sorted((name, count) for name, count in zip(self.names, counts, strict=False) if count))

    def listed(self, counts: Iterable[int]) -> tuple[str, ...]:
        return tuple(name for name, count in self.named(counts).items() for _ in range(count))

    def pile(self, counts: Mapping[str, int]) -> list[int]:
        """The inverse of `named`."""
        pile = [0] * len(self.names)
        for name, count in counts.items():
            pile[self.numbers[name]] = count
        return pile

    def fields(self) -> list[Fields]:
        """Each kind as the core's tables hold it."""
        tags = sorted({tag for card in self.cards.swag.values() for tag in card.tags})
        zombies = [
            _BLANK | {"level": level, "attrition": zombie.attrition, "copies": zombie.copies}
            for level, zombie in self.cards.zombies.items()
        ]
        return zombies + [_swag(card, tags) for card in self.cards.swag.values()]


def levels_of(kinds: Iterable[int]) -> tuple[int, ...]:
    return tuple(ZOMBIE_LEVELS[kind] for kind in kinds)


def levels_in(pile: Iterable[int]) -> tuple[int, ...]:
    return tuple(level for level, count in zip(ZOMBIE_LEVELS, pile, strict=True) for _ in range(count))


def _swag(card: Swag, tags: list[str]) -> Fields:
    return _BLANK | {
        "cost": card.cost,
        "copies": card.copies,
        "values": [card.fight, card.flee, card.scavenge],
        "draw": card.draw,
        "tags": sum(1 << tags.index(tag) for tag in card.tags),
        **(_bonus(card.bonus, tags) if card.bonus else {}),
        "protects": card.protect,
        "price": card.price.discard if card.price else 0,
        "one_use": bool(card.price and card.price.lose),
        "steals": card.steal,
        "horde_effect": HordeEffect[(card.horde or "no_effect").upper()],
    }


def _bonus(bonus: Bonus, tags: list[str]) -> Fields:
    value = Value[f"{bonus.to.upper()}_VALUE"]
    return {"bonus_value": value, "bonus": bonus.amount, "bonus_tag": 1 << tags.index(bonus.tag)}
