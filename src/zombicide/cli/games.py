"""From a command's argument to a game of any kind, and its screen."""

import os
import re
from typing import Any

from rich.console import Console

from zombicide import saves
from zombicide._files import SAVE_SIGNATURE
from zombicide._files.text import read_regular_file, to_text
from zombicide._support import registry
from zombicide.cli import options
from zombicide.cli.board_screen import BoardScreen
from zombicide.cli.card_screen import CardScreen
from zombicide.cli.screen import Screen
from zombicide.missions import mission_names

_SIGNATURE = re.compile(rf'"kind"\s*:\s*"{SAVE_SIGNATURE}"')
_SCREENS: dict[str, type[Screen]] = {"zombicide": BoardScreen, "eaten": CardScreen}


def is_save(argument: str) -> bool:
    """Whether it names a file that has a save's signature, whole or damaged."""
    if argument in mission_names() or not registry.for_mission(argument).has_missions or not os.path.isfile(argument):
        return False
    # The whole file is searched, since a database may have reordered the keys.
    return bool(_SIGNATURE.search(to_text(read_regular_file(argument, saves.MAX_BYTES), errors="replace")))


def new_game(mission: str, chance: Any, *, seed: int | None, **setup: Any) -> Any:
    """The game that the shared options ask for."""
    return registry.for_mission(mission).start(**options.game_arguments(mission, **setup), seed=seed, chance=chance)


def screen_for(game: Any, console: Console) -> Screen:
    return _SCREENS[registry.for_game(game).name](game, console)
