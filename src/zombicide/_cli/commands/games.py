"""From a command's argument to a game of any kind, and its screen."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rich.console import Console

from zombicide._board.game import Game
from zombicide._cli.commands import options
from zombicide._cli.screens.board_screen import BoardScreen
from zombicide._cli.screens.card_screen import CardScreen
from zombicide._cli.screens.screen import Screen
from zombicide._cli.session.save_file import SaveFile
from zombicide._engine import registry
from zombicide._words import Words
from zombicide.errors import ZombicideError

_SCREENS: dict[str, type[Screen]] = {"zombicide": BoardScreen, "eaten": CardScreen}


def new_game(mission: str, chance: Any, *, seed: int | None, **setup: Any) -> Any:
    """The game that the shared options ask for."""
    kind = registry.for_mission(mission)
    if chance == "table" and not kind.has_missions:
        raise ZombicideError(f"--dice table is not for {kind.name}; use --dice manual")
    return kind.start(**options.game_arguments(mission, **setup), seed=seed, chance=chance)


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
