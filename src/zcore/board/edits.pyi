from zcore.board.plan import Effect
from zcore.game import State

def edit(state: State, effects: list[Effect]) -> tuple[int, int, list[tuple[int, ...]]]: ...
