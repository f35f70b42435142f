"""The rules of Zombicide (first edition), and in :mod:`zombicide.eaten` those of Eaten by Zombies!."""

import importlib as _importlib
import typing as _typing

from zombicide import dice, saves
from zombicide.board import actions, events
from zombicide.board.forecast import Forecast
from zombicide.board.game import Game
from zombicide.board.preview import Preview
from zombicide.board.view import Prompt, View
from zombicide.codes import Reason, Refusal
from zombicide.content import Rules
from zombicide.errors import IllegalAction, MissionError, SaveError, ZombicideError
from zombicide.missions import Mission, mission_names
from zombicide.records import Action, Event, Outcome
from zombicide.state import CHANCE, State

__version__ = "0.1.0"

__all__ = [
    "CHANCE",
    "Action",
    "Event",
    "Forecast",
    "Game",
    "IllegalAction",
    "Mission",
    "MissionError",
    "Outcome",
    "Preview",
    "Prompt",
    "Reason",
    "Refusal",
    "Rules",
    "SaveError",
    "State",
    "View",
    "ZombicideError",
    "actions",
    "dice",
    "events",
    "mission_names",
    "saves",
]

if not _typing.TYPE_CHECKING:  # where it would make every misspelt name valid

    def __getattr__(name: str) -> object:
        """Imports the larger subpackages on first use."""
        if name in ("ai", "eaten", "envs", "render", "schemas"):
            return _importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
