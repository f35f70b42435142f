from typing import Any, SupportsIndex, final

from numpy.typing import NDArray

from zcore.search.network import Network
from zcore.state import Setup, State

KINDS: tuple[str, ...]

@final
class Encoding:
    def __init__(
        self,
        kind: str,
        setups: tuple[Setup, ...],
        sizes: dict[str, int],
        arrays: list[tuple[int, int]],
        mission_array: int = -1,
        network: Network | None = None,
    ) -> None: ...

@final
class Observations:
    def __init__(self, encoding: Encoding, arrays: list[NDArray[Any] | None], size: int) -> None: ...
    @property
    def encoding(self) -> Encoding: ...
    def write(self, state: State, player: SupportsIndex) -> None: ...
