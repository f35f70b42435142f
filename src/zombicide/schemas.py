"""JSON Schemas of the files and of what ``to_dict()`` gives. ``game`` is ``"zombicide"`` or ``"eaten"``.

Each is valid under draft 7 and draft 2020-12 alike, and so names neither.
"""

from typing import Any, Literal

from zombicide._board.attacks import AttackOption
from zombicide._board.forecast import Forecast
from zombicide._board.preview import Preview
from zombicide._board.walking import Path
from zombicide._eaten.cards import CardFile
from zombicide._engine import registry
from zombicide._engine.arguments import safe_repr
from zombicide._files import file_schema, json_schema
from zombicide._session import schema as _protocol
from zombicide._text.english import joined
from zombicide.errors import ZombicideError
from zombicide.missions.board import Board
from zombicide.missions.format import MissionFile

__all__ = [
    "action_schema",
    "attack_schema",
    "board_schema",
    "cards_schema",
    "event_schema",
    "forecast_schema",
    "mission_schema",
    "path_schema",
    "preview_schema",
    "protocol_schema",
    "refusal_schema",
    "view_schema",
]

GameName = Literal["zombicide", "eaten"]


def mission_schema() -> dict[str, Any]:
    """The schema of a mission file, with which an editor can complete and check keys.

    It describes the canonical spelling. The loader accepts more, and also checks names and the map.
    """
    return file_schema(MissionFile)


def cards_schema() -> dict[str, Any]:
    """The schema of the card game's card file, with which an editor can complete and check keys."""
    return file_schema(CardFile)


def view_schema(game: GameName = "zombicide") -> dict[str, Any]:
    """The schema of a view."""
    return json_schema(_kind(game).view)


def event_schema(game: GameName = "zombicide") -> dict[str, Any]:
    """The schema of any one event. Its ``kind`` tells which."""
    return {"title": "Event"} | json_schema(_kind(game).events.AnyEvent)


def action_schema(game: GameName = "zombicide") -> dict[str, Any]:
    """The schema of any one action, chance's included. Its ``kind`` tells which."""
    return {"title": "Action"} | json_schema(_kind(game).actions.AnyAction)


def preview_schema() -> dict[str, Any]:
    """The schema of a :class:`~zombicide.Preview`."""
    return json_schema(Preview)


def forecast_schema() -> dict[str, Any]:
    """The schema of a :class:`~zombicide.Forecast`."""
    return json_schema(Forecast)


def path_schema() -> dict[str, Any]:
    """The schema of a :class:`~zombicide.Path`."""
    return json_schema(Path)


def attack_schema() -> dict[str, Any]:
    """The schema of an :class:`~zombicide.AttackOption`."""
    return json_schema(AttackOption)


def board_schema() -> dict[str, Any]:
    """The schema of a mission's ``board``."""
    return _protocol.without_private(json_schema(Board))


def refusal_schema() -> dict[str, Any]:
    """The schema of an :class:`~zombicide.IllegalAction`."""
    return json_schema(_protocol.IllegalAction)


def protocol_schema() -> dict[str, Any]:
    """The ``params`` and the ``result`` of each method of :doc:`the protocol </frontends>`.

    Among its ``$defs``, ``Request`` and ``Response`` are whole messages. The card game's types begin with ``Eaten``.
    """
    return _protocol.protocol_schema()


def _kind(game: object) -> registry.GameKind:
    if not isinstance(game, str) or game not in registry.names():
        raise ZombicideError(f"game must be {joined(map(repr, registry.names()), 'or')}, not {safe_repr(game)}")
    return registry.by_name(game)
