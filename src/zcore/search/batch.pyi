from collections.abc import Callable, Mapping, Sequence
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from zcore.game import Setup, State

@final
class Batch:
    def __init__(
        self, setup: Setup, seeds: NDArray[np.uint64], autoreset: bool, rewards: Mapping[str, float]
    ) -> None: ...
    def step(
        self,
        actions: NDArray[np.int64],
        where: NDArray[np.bool_],
        out: Sequence[NDArray[Any]],
        ranges: int,
        submit: Callable[[Callable[[], None]], None],
    ) -> int: ...
    def reset(
        self,
        seeds: NDArray[np.uint64] | None,
        where: NDArray[np.bool_],
        out: Sequence[NDArray[Any]],
        ranges: int,
        submit: Callable[[Callable[[], None]], None],
    ) -> None: ...
    def pick(self, actions: NDArray[np.int64]) -> None: ...
    def episode_seed(self, i: int) -> int: ...
    def position(self, i: int) -> bytes: ...
    def dump(self) -> list[tuple[bytes, int, int, int, int, int]]: ...
    def restore(
        self, i: int, state: State, seed: int, episode: int, picks: int, seat: int, concluded: bool
    ) -> None: ...

def spread_seed(seed: int, seeds: NDArray[np.uint64]) -> None: ...
