"""The JSON Schema of the protocol, made from the types that check the requests and carry the replies."""

import json
import re
from typing import Any

import msgspec

from zombicide._board.attacks import AttackOption
from zombicide._board.forecast import Forecast
from zombicide._board.preview import Preview
from zombicide._board.walking import Path
from zombicide._eaten.cards import CardFile
from zombicide._engine import registry
from zombicide._files import json_schema
from zombicide._session.screens import ALWAYS_SENT
from zombicide._session.session import METHODS
from zombicide.errors import Refusal
from zombicide.missions.board import Board

Schema = dict[str, Any]

#: The parts of the board game's view that a screen shortens, apart from the zones.
_SHORTENED = ("SurvivorView", "DoorView", "CarView", "ObjectiveView", "SpawnView", "CrateView", "DecksView")
_ID = {"anyOf": [{"type": "string"}, {"type": "number"}, {"type": "null"}]}


class IllegalAction(msgspec.Struct):
    """A refusal. Each name and number in its message is a further key."""

    code: Refusal
    message: str


def without_private(schema: Schema) -> Schema:
    """The schema of a struct whose ``to_dict`` leaves out its private fields."""
    schema["properties"] = {key: part for key, part in schema["properties"].items() if key[0] != "_"}
    schema["required"] = [key for key in schema["required"] if key[0] != "_"]
    return schema


def protocol_schema() -> Schema:
    board = _game_definitions("zombicide", "", Preview, Forecast, Path, AttackOption, Board, IllegalAction)
    without_private(board["Board"])
    board["IllegalAction"]["additionalProperties"] = True
    board["ZoneView"]["required"] = []
    for name in _SHORTENED:
        fields = board[name]["properties"].items()
        board[name]["required"] = [key for key, part in fields if key in ALWAYS_SENT or _is_never_empty(part)]

    messages = _definitions({each.__name__: each for method in METHODS.values() for each in method[:2]}, "")
    methods = {name: (_ref(each.params.__name__), _ref(each.result.__name__)) for name, each in METHODS.items()}
    version = {"jsonrpc": {"enum": ["2.0"]}, "id": _ID}
    error = {"code": {"type": "integer"}, "message": {"type": "string"}, "data": _ref("IllegalAction")}
    messages |= {
        "WordedEvent": {"anyOf": [_ref("Event"), _ref("EatenEvent")]},
        "RpcError": _object(error, "data"),
        "Request": {
            "anyOf": [
                _object(version | {"method": {"enum": [name]}, "params": params}, "id", "params")
                for name, (params, _) in methods.items()
            ]
        },
        "Response": {
            "anyOf": [_object(version | {"result": {"type": "object"}}), _object(version | {"error": _ref("RpcError")})]
        },
    }
    assert not messages.keys() & board.keys()
    by_name = {name: _object({"params": params, "result": result}) for name, (params, result) in methods.items()}
    definitions = messages | board | _game_definitions("eaten", "Eaten", CardFile)
    return {"title": "Methods", **_object(by_name), "$defs": definitions}


def _game_definitions(game: str, prefix: str, *others: type) -> Schema:
    kind = registry.by_name(game)
    types = {"View": kind.view, "Event": kind.events.AnyEvent, "Action": kind.actions.AnyAction}
    definitions = _definitions(types | {each.__name__: each for each in others}, prefix)
    for choice in definitions[f"{prefix}Event"]["anyOf"]:
        event = definitions[choice["$ref"].rpartition("/")[2]]
        event["properties"]["text"] = {"type": "string"}
        event["required"] = list(dict.fromkeys([*event["required"], "text"]))
    return definitions


def _definitions(types: dict[str, Any], prefix: str) -> Schema:
    """Of these types by name, and of all the types within them. The prefix keeps the games' names apart."""
    text = json.dumps(json_schema(msgspec.defstruct("Holder", list(types.items()))))
    # Where two classes have one name, msgspec puts their whole module before it.
    text = re.sub(r'(?<=["/])zombicide[\w.]*?([a-z]+)(?:__|\.)(?=[A-Z]\w*")', lambda match: match[1].title(), text)
    schema = json.loads(text.replace("#/$defs/", f"#/$defs/{prefix}"))
    return {prefix + name: part for name, part in (schema["properties"] | schema["$defs"]).items()}


def _is_never_empty(part: Schema) -> bool:
    return part.get("type") in ("integer", "string") or "enum" in part or part.get("minItems", 0) > 0


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _object(properties: Schema, *optional: str) -> Schema:
    return {"type": "object", "properties": properties, "required": [key for key in properties if key not in optional]}
