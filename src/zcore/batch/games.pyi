from collections.abc import Mapping, Sequence
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from zcore.batch.encoding import Encoding
from zcore.batch.workers import Workers
from zcore.state import State

@final
class Batch:
    def __init__(
        self,
        encoding: Encoding,
        seeds: NDArray[np.uint64],
        autoreset: bool,
        rewards: Mapping[str, float],
        threads: int = 1,
    ) -> None: ...
    def step(
        self,
        actions: NDArray[np.int64],
        where: NDArray[np.bool_],
        out: Sequence[Any],
        restart_others: bool = False,
        ignored: NDArray[np.bool_] | None = None,
    ) -> int: ...
    def reset(
        self,
        seeds: NDArray[np.uint64] | None,
        where: NDArray[np.bool_],
        out: Sequence[Any],
        skip_others: bool = False,
    ) -> None: ...
    def write_masks(self, masks: NDArray[np.bool_]) -> None: ...
    def write_legal_ids(self, ids: NDArray[np.int32]) -> None: ...
    @property
    def workers(self) -> Workers: ...
    @property
    def encoding(self) -> Encoding: ...
    def advise(
        self,
        actions: NDArray[np.int64],
        legal_ids: NDArray[np.int32],
        ratings: NDArray[np.float32],
        values: NDArray[np.float32] | None,
    ) -> None: ...
    def pick(self, actions: NDArray[np.int64]) -> None: ...
    def episode_seed(self, i: int) -> int: ...
    def mission(self, i: int) -> int: ...
    def position(self, i: int) -> bytes: ...
    def dump(self) -> list[tuple[int, bytes, int, int, int, int, int]]: ...
    def load(self, i: int, mission: int, state: State) -> None: ...
    def restore(self, i: int, seed: int, episode: int, picks: int, seat: int, concluded: bool) -> None: ...

def spread_seed(seed: int, seeds: NDArray[np.uint64]) -> None: ...
