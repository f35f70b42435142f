from typing import Any

from typing_extensions import disjoint_base

from zcore.game import Setup

@disjoint_base
class BoardSetup(Setup):
    def __init__(self, plan: dict[str, Any]) -> None: ...
    @property
    def observation_parts(self) -> list[tuple[str, tuple[int, ...], str]]: ...
    def decode(self, action: int) -> tuple[int, int, int]: ...
