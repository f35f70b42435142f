"""What every kind of file has: a format number, and a schema for editors."""

import json
from typing import Any

import msgspec

from zombicide.errors import MissionError
from zombicide.files.names import fold


def versioned(data: object, source: str, newest: int) -> object:
    """The data without the ``$schema`` key that editors read. Raises if its format is newer than ``newest``."""
    if not isinstance(data, dict):
        return data
    # A newer file may differ in any way, so its format is all that is worth reporting.
    for key, value in data.items():
        if isinstance(key, str) and fold(key[:20]) == "format" and isinstance(value, int) and newest < value < 10**9:
            raise MissionError(
                f"{source}: format: format {value} is newer than this release, which reads format {newest}"
            )
    return {key: value for key, value in data.items() if key != "$schema"}


def json_schema(file: type[msgspec.Struct]) -> dict[str, Any]:
    """The JSON Schema of a file that holds this struct."""
    schema = msgspec.json.schema(file)
    top = schema["$defs"].pop(file.__name__)
    top["properties"]["$schema"] = {"type": "string"}
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    text = msgspec.json.encode(header | top | {"$defs": schema["$defs"]})
    plain: dict[str, Any] = json.loads(text, object_hook=_allow_lists)
    return plain


def _allow_lists(part: dict[str, Any]) -> dict[str, Any]:
    """Lets a ``TALLY`` be a list too. Its ``Meta`` cannot say so, since msgspec writes the type last."""
    return part | {"type": ["object", "array"]} if part.get("type") == "object" and "items" in part else part
