"""Random choices that are the same on every platform and version of Python."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class Draws:
    """Python promises only that seeding and ``random()`` stay as they are, so all else is built on those here."""

    def __init__(self, seed: str) -> None:
        source = random.Random()
        source.seed(seed, version=2)
        self._random = source.random

    def between(self, least: int, most: int) -> int:
        return least + int(self._random() * (most - least + 1))

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        """The weights are whole numbers, since sums of floats differ between versions."""
        left = self.between(1, sum(weights.values()))
        return next(option for option, weight in weights.items() if (left := left - weight) <= 0)

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self._random())

    def some(self, options: Iterable[T], count: int) -> list[T]:
        """That many different options, or all of them if there are fewer."""
        return self.shuffled(options)[:count]
