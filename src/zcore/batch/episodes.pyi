import numpy as np
from numpy.typing import NDArray

from zcore.batch.games import Batch

def has_won(batch: Batch, i: int) -> bool: ...
def tally_step(
    batch: Batch,
    paid: NDArray[np.float32],
    rewards: NDArray[np.float64],
    flags: NDArray[np.bool_],
    steps: NDArray[np.int64],
    limit: int,
    penalty: float,
) -> None: ...
