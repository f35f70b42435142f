"""A position in Gymnasium's render modes."""

from __future__ import annotations

import io
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from zcore.game import begin
from zombicide._support.arguments import is_card_game, safe_repr
from zombicide._support.setups import Setup
from zombicide._support.words import listed
from zombicide.board.game import Game
from zombicide.board.setup import BoardSetup
from zombicide.eaten.view import View
from zombicide.envs.extras import needs_extra
from zombicide.envs.games import Playable
from zombicide.errors import ZombicideError
from zombicide.state import State

if TYPE_CHECKING:
    from PIL.Image import Image

_BLOCK = 16  # video codecs want sides that are multiples of this
_ROOM_FOR_LEGEND = 4 * _BLOCK  # it grows during a game


def render_modes(mission: Playable) -> list[str]:
    return ["ansi", "human"] if is_card_game(mission) else ["ansi", "human", "rgb_array"]


def check_render_mode(mode: str | None, mission: Playable) -> str | None:
    modes = render_modes(mission)
    if mode is not None and mode not in modes:
        raise ZombicideError(f"render_mode must be None or one of {', '.join(modes)}, not {safe_repr(mode)}")
    return mode


def render(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    """The position as a spectator sees it, in one of Gymnasium's modes."""
    if mode == "rgb_array":
        return _frame(state)
    if mode == "human":
        print(_text(state))
    return _text(state) if mode == "ansi" else None


def _text(state: State) -> str:
    from zombicide.render import text  # training never needs it

    return text(Game.from_state(state)) if isinstance(state._setup, BoardSetup) else _card_table(state.view())


def _card_table(view: View) -> str:
    lines = [
        f"Round {view.round}: {view.outcome or view.prompt}",
        f"Horde, oldest first: {listed(map(str, view.horde))} (attrition {view.attrition})",
        f"Zombies: {view.zombie_deck} in the deck, {view.zombie_discards} discarded",
        f"Played: {listed(view.played)}",
        f"Supply: {listed(f'{count} {name}' for name, count in view.supply.items())}",
    ]
    for seat, player in enumerate(view.players):
        threats = f"threats: {listed(map(str, player.threats))}"
        rest = threats if player.status == "zombie" else f"{player.cards_owned} owned"
        lines.append(f"Player {seat} ({player.status}): {player.hand_size} in hand, {rest}")
    return "\n".join(lines)


def _frame(state: State) -> NDArray[np.uint8]:
    """The picture on a canvas whose size depends only on the setup, as video needs."""
    from zombicide.render.art import PAPER

    with needs_extra("gymnasium"):
        from PIL import Image

    picture, canvas = _picture(state), Image.new("RGB", _frame_size(state._setup), PAPER)
    picture.thumbnail(canvas.size)
    canvas.paste(picture, mask=picture)
    return np.array(canvas)


@lru_cache(maxsize=8)
def _frame_size(setup: Setup) -> tuple[int, int]:
    width, height = _picture(begin(State, setup, 0, False)[0]).size
    return width + -width % _BLOCK, height + _ROOM_FOR_LEGEND + -height % _BLOCK


def _picture(state: State) -> Image:
    from zombicide.render import svg

    with needs_extra("gymnasium"):
        import PIL.Image
        from resvg_py import svg_to_bytes

    family, font = _spare_font()
    drawing = svg(Game.from_state(state)).replace("\N{MULTIPLICATION SIGN}", "x")  # the spare font lacks the sign
    with tempfile.TemporaryDirectory() as folder:  # resvg takes fonts only as files
        path = Path(folder, "spare.ttf")
        path.write_bytes(font)
        png = svg_to_bytes(svg_string=drawing, font_files=[str(path)], sans_serif_family=family)
    return PIL.Image.open(io.BytesIO(png)).convert("RGBA")


@lru_cache(maxsize=1)
def _spare_font() -> tuple[str | None, bytes]:
    """The family and the file of Pillow's own font. Without it, resvg drops text whose fonts the machine lacks."""
    from PIL import ImageFont

    font = ImageFont.load_default(size=12)
    assert isinstance(font, ImageFont.FreeTypeFont)  # as it always is when given a size
    return font.getname()[0], font.font_bytes
