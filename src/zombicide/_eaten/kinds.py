"""The kinds of card by the core's numbers: the five levels of zombie, then the swag in order of name."""

from collections.abc import Iterable

from zombicide._eaten.cards import ZOMBIE_CARDS, ZOMBIE_LEVELS, Cards, Swag
from zombicide._eaten.codes import HORDE_EFFECTS, VALUES
from zombicide._engine.codes import Fields, Numbering
from zombicide._files import FrozenDict


class Kinds(Numbering):
    def __init__(self, cards: Cards) -> None:
        super().__init__([*ZOMBIE_CARDS, *cards.swag])
        self.cards = cards

    def named(self, counts: Iterable[int]) -> FrozenDict[str, int]:
        """A pile of the core as counts by name, sorted."""
        return FrozenDict(sorted((name, count) for name, count in zip(self.names, counts, strict=False) if count))

    def listed(self, counts: Iterable[int]) -> tuple[str, ...]:
        return tuple(name for name, count in self.named(counts).items() for _ in range(count))

    def for_plan(self) -> list[Fields]:
        tags = Numbering(sorted({tag for card in self.cards.swag.values() for tag in card.tags}))
        zombies = [
            _kind(Swag(cost=0, copies=zombie.copies), tags, level, zombie.attrition or 0)
            for level, zombie in self.cards.zombies.items()
        ]
        return zombies + [_kind(card, tags) for card in self.cards.swag.values()]


def levels_of(kinds: Iterable[int]) -> tuple[int, ...]:
    return tuple(ZOMBIE_LEVELS[kind] for kind in kinds)


def levels_in(pile: Iterable[int]) -> tuple[int, ...]:
    return tuple(level for level, count in zip(ZOMBIE_LEVELS, pile, strict=False) for _ in range(count))


def _kind(card: Swag, tags: Numbering, level: int = 0, attrition: int = 0) -> Fields:
    """A Kind of the core's position.pxd."""
    return dict(
        level=level,
        attrition=attrition,
        cost=card.cost,
        copies=card.copies or 0,
        values=(card.fight, card.flee, card.scavenge),
        draw=card.draw,
        tags=tags.set_of(card.tags),
        bonus_value=VALUES.numbers[card.bonus.to] if card.bonus else 0,
        bonus=card.bonus.amount if card.bonus else 0,
        bonus_tag=tags.set_of([card.bonus.tag]) if card.bonus else 0,
        protects=card.protect,
        price=card.price.discard if card.price else 0,
        one_use=bool(card.price and card.price.lose),
        steals=card.steal,
        horde_effect=HORDE_EFFECTS.numbers[card.horde],
    )
