from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from zcore.batch.encoding import Observations
from zcore.batch.games import Batch
from zcore.batch.workers import Workers

@final
class Trees:
    def __new__(cls, batch: Batch, settings: dict[str, Any], memory: NDArray[np.uint64], threads: int) -> Self: ...
    def bind(self, observations: Observations, legal_ids: NDArray[np.int32], to_act: NDArray[np.int8]) -> None: ...
    @property
    def workers(self) -> Workers: ...
    def seed_rows(self, seeds: NDArray[np.uint64]) -> None: ...
    def start(self, seed: int, search: int) -> None: ...
    def simulate(self, logits: NDArray[np.float32], values: NDArray[np.float32]) -> int: ...
    def report(
        self,
        actions: NDArray[np.int64],
        legal_ids: NDArray[np.int32],
        policies: NDArray[np.float32],
        values: NDArray[np.float32],
        visits: NDArray[np.int32],
        q_values: NDArray[np.float32],
    ) -> None: ...

def memory_for(batch: Batch, simulations: int) -> int: ...
