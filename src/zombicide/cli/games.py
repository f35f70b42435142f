"""From a command's argument to a game of either kind, and its screen."""

import os
import re
from typing import Any

from rich.console import Console

from zombicide import eaten, saves
from zombicide._files import SAVE_SIGNATURE
from zombicide._support.arguments import is_card_game
from zombicide.board.game import Game
from zombicide.cli import options
from zombicide.cli.board_screen import BoardScreen
from zombicide.cli.card_screen import CardScreen
from zombicide.cli.screen import Screen
from zombicide.missions import mission_names

_SIGNATURE = re.compile(rb'"kind"\s*:\s*"%b"' % SAVE_SIGNATURE.encode())


def is_save(argument: str) -> bool:
    """Whether it names a file that has a save's signature, whole or damaged."""
    if argument in mission_names() or is_card_game(argument) or not os.path.isfile(argument):
        return False
    with open(argument, "rb") as file:
        # A database may have moved the signature anywhere.
        return bool(_SIGNATURE.search(file.read(saves.MAX_BYTES).replace(b"\0", b"")))  # UTF-16 too


def new_game(mission: str, chance: Any, *, seed: int | None, **setup: Any) -> Any:
    """The game that the shared options ask for."""
    arguments = options.game_arguments(mission, **setup)
    if is_card_game(mission):
        return eaten.Game(**arguments, seed=seed, chance=chance)
    return Game(**arguments, seed=seed, chance=chance)


def screen_for(game: Any, console: Console) -> Screen:
    return BoardScreen(game, console) if isinstance(game, Game) else CardScreen(game, console)
