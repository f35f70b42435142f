from typing import Any

from zcore.state import State

def edit(
    state: State, effects: list[dict[str, Any]], nodes: list[tuple[int, int, int, int]]
) -> tuple[int, int, list[tuple[int, ...]]]: ...
