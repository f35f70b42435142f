"""Either game, by name, and pictures of it."""

import copy
import io
import os
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from zombicide.board.game import Game
from zombicide.board.setup import BoardSetup
from zombicide.envs.extras import needs_extra
from zombicide.errors import ZombicideError
from zombicide.missions import Mission
from zombicide.setups import shown
from zombicide.state import State

#: A mission, its name or its path; or "eaten" for the card game.
Playable = Mission | str | os.PathLike[str]


class CopiedWhole:
    """Makes ``copy.copy`` deep: two environments that shared their games would spoil each other."""

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


def is_card_game(mission: Playable) -> bool:
    return isinstance(mission, str) and mission.strip().lower() == "eaten"


def opening(mission: Playable, **options: Any) -> State:
    """The first position of a game with these arguments."""
    if is_card_game(mission):
        from zombicide import eaten  # the board game's users need not wait for it

        return eaten.Game(**options).state
    return Game(mission, **options).state


def render_modes(mission: Playable) -> list[str]:
    return ["ansi", "human"] if is_card_game(mission) else ["ansi", "human", "rgb_array"]


def check_render_mode(mode: str | None, mission: Playable) -> str | None:
    modes = render_modes(mission)
    if mode is not None and mode not in modes:
        raise ZombicideError(f"render_mode must be None or one of {', '.join(modes)}, not {shown(mode)}")
    return mode


def render(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    """The position as a spectator sees it, in one of Gymnasium's modes."""
    if mode == "rgb_array":
        return _pixels(state)
    if mode == "human":
        print(as_text(state))
    return as_text(state) if mode == "ansi" else None


def as_text(state: State) -> str:
    from zombicide.render import text  # slow to load, and training never needs it

    return text(Game.from_state(state)) if isinstance(state._setup, BoardSetup) else str(state.view())


def _pixels(state: State) -> NDArray[np.uint8]:
    from zombicide.render import svg

    with needs_extra("gymnasium"):
        from PIL import Image
        from resvg_py import svg_to_bytes

    png = svg_to_bytes(svg_string=svg(Game.from_state(state)), background="white")
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
