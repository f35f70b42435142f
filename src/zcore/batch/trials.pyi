import numpy as np
from numpy.typing import NDArray

from zcore.batch.games import Batch
from zcore.search.network import Network

class IllegalTrial(Exception): ...

def try_actions(
    batch: Batch, given: NDArray[np.int32], rounds: int, seed: int, network: Network | None
) -> tuple[bytearray, bytearray, bytearray]: ...
