from typing import Any, SupportsIndex, final

from numpy.typing import NDArray

from zcore.state import Setup, State

KINDS: tuple[str, ...]
BYTES_OF: dict[str, int]

@final
class Encoding:
    def __init__(self, kind: str, setups: tuple[Setup, ...], sizes: dict[str, int], features: list[int]) -> None: ...

@final
class Observations:
    def __init__(self, encoding: Encoding, arrays: list[NDArray[Any]], size: int) -> None: ...
    @property
    def encoding(self) -> Encoding: ...
    def write(self, state: State, player: SupportsIndex) -> None: ...
