from typing import Any

from typing_extensions import disjoint_base

from zcore.state import Setup

@disjoint_base
class BoardSetup(Setup):
    def __init__(self, plan: dict[str, Any]) -> None: ...
    def decode(self, id: int) -> tuple[int, int, int]: ...
