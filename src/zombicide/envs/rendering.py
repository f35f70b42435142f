"""A position in Gymnasium's render modes."""

import io
import tempfile
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zcore.recording import begin
from zombicide import eaten
from zombicide._board.game import Game
from zombicide._engine import registry
from zombicide._engine.arguments import safe_repr
from zombicide._engine.setups import Setup
from zombicide._engine.state import State
from zombicide.envs.extras import needs_extra
from zombicide.envs.games import Playable
from zombicide.errors import ZombicideError
from zombicide.render import art, svg, text

_BLOCK = 16  # video codecs want sides that are multiples of this
_ROOM_FOR_LEGEND = 4 * _BLOCK  # it grows during a game


def render_modes(mission: Playable) -> list[str]:
    return sorted(["human", *_RENDERERS[registry.for_mission(mission).name]])


def check_render_mode(mode: str | None, mission: Playable) -> str | None:
    modes = render_modes(mission)
    if mode is not None and mode not in modes:
        raise ZombicideError(f"render_mode must be None or one of {', '.join(modes)}, not {safe_repr(mode)}")
    return mode


def render(state: State, mode: str | None) -> Any:
    """The position as a spectator sees it, in one of Gymnasium's modes."""
    if mode == "human":
        print(render(state, "ansi"))
    return None if mode is None or mode == "human" else _RENDERERS[state._setup.game][mode](state)


def _card_table(state: State) -> str:
    game = eaten.Game.from_state(state)
    return text(game) if game.is_over else f"{text(game)}\n\n{game.prompt}"


def _frame(state: State) -> NDArray[np.uint8]:
    """The picture on a canvas whose size depends only on the setup, as video needs."""
    with needs_extra("gymnasium"):
        from PIL import Image

    picture = Image.open(io.BytesIO(_png(state))).convert("RGBA")
    width, height = Image.open(io.BytesIO(_opening_png(state._setup))).size
    size = width + -width % _BLOCK, height + _ROOM_FOR_LEGEND + -height % _BLOCK
    canvas = Image.new("RGB", size, art.PAPER)
    picture.thumbnail(canvas.size)
    canvas.paste(picture, mask=picture)
    return np.array(canvas)


@lru_cache(maxsize=8)
def _opening_png(setup: Setup) -> bytes:
    return _png(begin(State, setup, 0, False)[0])


def _png(state: State) -> bytes:
    with needs_extra("gymnasium"):
        from resvg_py import svg_to_bytes

    family, font = _fallback_font()
    drawing = svg(Game.from_state(state)).replace("\N{MULTIPLICATION SIGN}", "x")  # the fallback font lacks the sign
    with tempfile.TemporaryDirectory() as folder:  # resvg takes fonts only as files
        path = Path(folder, "fallback.ttf")
        path.write_bytes(font)
        return svg_to_bytes(svg_string=drawing, font_files=[str(path)], sans_serif_family=family)


@lru_cache(maxsize=1)
def _fallback_font() -> tuple[str | None, bytes]:
    """The family and the file of Pillow's own font. Without it, resvg drops text whose fonts the machine lacks."""
    from PIL import ImageFont

    font = ImageFont.load_default(size=12)
    assert isinstance(font, ImageFont.FreeTypeFont)  # as it always is when given a size
    return font.getname()[0], font.font_bytes


#: For each game, how each render mode draws it. "human" prints what "ansi" returns.
_RENDERERS: dict[str, dict[str, Callable[[State], object]]] = {
    "zombicide": {"ansi": lambda state: text(Game.from_state(state)), "rgb_array": _frame},
    "eaten": {"ansi": _card_table},
}
