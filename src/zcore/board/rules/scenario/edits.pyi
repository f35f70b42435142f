from typing import Any

from zcore.state import State

def edit(state: State, effects: list[dict[str, Any]]) -> tuple[int, int, list[tuple[int, ...]]]: ...
