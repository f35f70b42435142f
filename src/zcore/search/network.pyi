from typing import Any, Self, final

from numpy.typing import NDArray

def use_vectors(wanted: bool) -> bool: ...

@final
class Network:
    def __new__(cls, layers: list[tuple[memoryview, memoryview]]) -> Self: ...
    def run(
        self,
        situations: NDArray[Any],
        actions: NDArray[Any],
        ids: NDArray[Any],
        ratings: NDArray[Any],
        values: NDArray[Any],
    ) -> None: ...
