"""The rules of Zombicide, and in :mod:`zombicide.eaten` those of Eaten by Zombies!."""

import importlib as _importlib
import typing as _typing

from zombicide import actions, dice, effects, events, saves
from zombicide._board.actions import AnyAction
from zombicide._board.attacks import AttackOption
from zombicide._board.events import AnyEvent
from zombicide._board.forecast import Bite, Forecast, March
from zombicide._board.game import KIND as _BOARD_GAME
from zombicide._board.game import Game
from zombicide._board.preview import AttackResult, Preview, VariableResult
from zombicide._board.view import (
    CarView,
    CrateView,
    DecksView,
    DoorView,
    ObjectiveView,
    Progress,
    Prompt,
    SpawnView,
    SurvivorView,
    View,
    ZoneDeckView,
    ZoneView,
)
from zombicide._board.walking import Path
from zombicide._engine import registry as _registry
from zombicide._engine.records import Action, Event, Outcome, Reason
from zombicide._engine.state import CHANCE, BoardMap, GraphArray, GraphSpec, ObservationPart, ObservationSpec, State
from zombicide._words import Words
from zombicide.content import Rules
from zombicide.errors import IllegalAction, MissionError, Refusal, SaveError, ZombicideError
from zombicide.missions import Mission, mission_names

__version__ = "0.3.0"

__all__ = [
    "CHANCE",
    "Action",
    "AnyAction",
    "AnyEvent",
    "AttackOption",
    "AttackResult",
    "Bite",
    "BoardMap",
    "CarView",
    "CrateView",
    "DecksView",
    "DoorView",
    "Event",
    "Forecast",
    "Game",
    "GraphArray",
    "GraphSpec",
    "IllegalAction",
    "March",
    "Mission",
    "MissionError",
    "ObjectiveView",
    "ObservationPart",
    "ObservationSpec",
    "Outcome",
    "Path",
    "Preview",
    "Progress",
    "Prompt",
    "Reason",
    "Refusal",
    "Rules",
    "SaveError",
    "Session",
    "SpawnView",
    "State",
    "SurvivorView",
    "VariableResult",
    "View",
    "Words",
    "ZombicideError",
    "ZoneDeckView",
    "ZoneView",
    "actions",
    "dice",
    "effects",
    "events",
    "mission_names",
    "saves",
]

_registry.register("zombicide", lambda: _BOARD_GAME)
_registry.register(
    "eaten",
    lambda: _importlib.import_module("zombicide._eaten.game").KIND,
    aliases=("eaten", "eaten_by_zombies", "eaten_by_zombies!"),
)

if _typing.TYPE_CHECKING:
    from zombicide import ai as ai
    from zombicide import capi as capi
    from zombicide import eaten as eaten
    from zombicide import envs as envs
    from zombicide import render as render
    from zombicide import schemas as schemas
    from zombicide._session.session import Session
else:  # For a type checker, this would make every misspelt name valid.

    def __getattr__(name: str) -> object:
        """Imports the larger subpackages on first use."""
        if name in ("ai", "capi", "eaten", "envs", "render", "schemas"):
            return _importlib.import_module(f"{__name__}.{name}")
        if name == "Session":
            return _importlib.import_module(f"{__name__}._session.session").Session
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
