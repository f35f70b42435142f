from typing_extensions import disjoint_base

from zcore.board.plan import Plan
from zcore.game import Setup

@disjoint_base
class BoardSetup(Setup):
    def __init__(self, plan: Plan) -> None: ...
    def set_weights(self, weights: dict[str, float], networks: bytes | bytearray) -> None: ...
    def decode(self, id: int) -> tuple[int, int, int]: ...
