import numpy as np
from numpy.typing import NDArray

MOST_DICE: int

def hit_odds(dice: int, accuracy: int) -> tuple[float, ...]: ...
def roll_many(dice: int, accuracy: int, seed: int, hits: NDArray[np.int32]) -> None: ...
