from collections.abc import Sequence
from enum import IntEnum
from typing import Any, Self, final

from zcore.search.network import Network
from zcore.state import State

class Policy(IntEnum):
    RANDOM = 0
    HEURISTIC = 1
    CALLER = 2

class Need(IntEnum):
    NOTHING = 0
    YIELD = 1
    ANSWER = 2
    LABEL = 3

def game_seed(seed: int, index: int) -> int: ...

@final
class Series:
    def __new__(
        cls,
        state: State,
        seed: int,
        first: int,
        games: int,
        policies: Sequence[int],
        tally: tuple[int, int, int] | None = None,
        keep: int = 0,
        losses_only: bool = True,
        paired: bool = False,
        networks: tuple[Network | None, ...] | None = None,
    ) -> Self: ...
    @property
    def index(self) -> int: ...
    def advance(self) -> int: ...
    def state(self) -> Any: ...
    def answer(self, action: int) -> None: ...
    def label(self, label: int, for_all: bool) -> None: ...
    def rows(self) -> list[tuple[int, int, int, int, int, int, int]]: ...
    def counts(self) -> list[int]: ...
    def answers(self, game: int) -> list[int]: ...
