"""From a command's argument to a game of any kind, and its screen."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rich.console import Console

from zombicide import saves
from zombicide._board.game import Game
from zombicide._cli.commands import options
from zombicide._cli.screens.board_screen import BoardScreen
from zombicide._cli.screens.card_screen import CardScreen
from zombicide._cli.screens.screen import Screen
from zombicide._cli.session.save_file import SaveFile
from zombicide._engine import registry
from zombicide._files.sorts import SAVE_PATTERN
from zombicide._files.text import read_regular_file, to_text
from zombicide._words import Words
from zombicide.errors import ZombicideError
from zombicide.missions import mission_names

_SCREENS: dict[str, type[Screen]] = {"zombicide": BoardScreen, "eaten": CardScreen}


def is_save(argument: str) -> bool:
    """Whether it names a file that has a save's signature, whole or damaged."""
    if argument in mission_names() or not registry.for_mission(argument).has_missions or not os.path.isfile(argument):
        return False
    # The whole file is searched, since a database may have reordered the keys.
    return bool(SAVE_PATTERN.search(to_text(read_regular_file(argument, saves.MAX_BYTES), errors="replace")))


def new_game(mission: str, chance: Any, *, seed: int | None, **setup: Any) -> Any:
    """The game that the shared options ask for."""
    kind = registry.for_mission(mission)
    if chance == "table" and not kind.has_missions:
        raise ZombicideError(f"--dice table is not for {kind.name}; use --dice manual")
    return kind.start(**options.game_arguments(mission, **setup), seed=seed, chance=chance)


def resume(file: str, setup: Mapping[str, object]) -> Any:
    """The game in a save. Raises if any of the options that set up a new game was given."""
    if given := [name for name, value in setup.items() if value not in (None, ())]:
        raise ZombicideError(f"a saved game keeps its own setup; leave out --{given[0].replace('_', '-')}")
    return saves.load(file)


def tracks_zombies(game: Any) -> bool:
    return isinstance(game, Game) and game._setup.options.track == "zombies"


def open_save_file(screen: Screen, resumed_from: str | None, new_file: Path | None) -> SaveFile:
    save_file = SaveFile(screen.title)
    if resumed_from is not None:
        save_file.adopt(Path(resumed_from))
    if new_file is not None:
        save_file.write(screen.game, new_file)  # Now, so that a bad name is found before there is anything to lose.
    return save_file


def screen_for(game: Any, console: Console, language: str = "en", seats: Mapping[int, str] | None = None) -> Screen:
    return _SCREENS[registry.for_game(game).name](game, console, Words(language, seats, game=game))
