from typing import Any

from typing_extensions import disjoint_base

from zcore.eaten.plan import Plan
from zcore.game import Setup, State

@disjoint_base
class EatenSetup(Setup):
    def __init__(self, plan: Plan) -> None: ...
    def decode(self, id: int) -> tuple[int, int, int]: ...

def read(state: State, viewer: int | None = None) -> dict[str, Any]: ...
def write(setup: EatenSetup, fields: dict[str, Any]) -> bytes: ...
