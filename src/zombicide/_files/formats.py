"""What every kind of file has: a format number, and a schema for editors."""

import json
from typing import Any

import msgspec

from zombicide._files.data import COUNTS
from zombicide._util.names import fold
from zombicide.errors import MissionError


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


def json_schema(kind: Any) -> dict[str, Any]:
    """The JSON Schema of a struct, or of a union of structs.

    It uses only what draft 7 and draft 2020-12 read alike. It names neither, since Ajv refuses a schema that names
    another draft than that of the class in use.
    """
    schema: dict[str, Any] = json.loads(msgspec.json.encode(msgspec.json.schema(kind)), object_hook=_portable)
    if "$ref" in schema:
        # Draft 7 ignores whatever stands beside a reference, and here that would be the definitions.
        definitions = schema["$defs"]
        is_recursive = json.dumps(schema["$ref"]) in json.dumps(definitions)
        schema = (definitions.get if is_recursive else definitions.pop)(kind.__name__) | {"$defs": definitions}
    return schema


def file_schema(file: type[msgspec.Struct]) -> dict[str, Any]:
    """The JSON Schema of a file that holds this struct, and may name its schema for an editor."""
    schema = json_schema(file)
    schema["properties"]["$schema"] = {"type": "string"}
    return schema


def _portable(part: dict[str, Any]) -> dict[str, Any]:
    """Rewrites one part of msgspec's schema so that strict validators and code generators understand it."""
    if "anyOf" in part:
        part.pop("discriminator", None)  # It is OpenAPI's keyword. Each choice requires its own `kind` anyway.
    if "$ref" in part:
        part.pop("default", None)  # Generators would make a second type. The struct's fields have their own defaults.
    if counts := part.get("properties", {}).pop(COUNTS, None):
        part["properties"] |= dict.fromkeys(counts["properties"], counts["additionalProperties"])
        part["additionalProperties"] = counts["additionalProperties"]
    if "prefixItems" in part:
        # The drafts spell a tuple differently, but agree on a list of fixed length.
        first, *others = entries = part.pop("prefixItems")
        part["items"] = first if all(other == first for other in others) else {"anyOf": entries}
    if part.get("type") == "object" and "items" in part:
        # A TALLY is a table of counts or a list of names. Its Meta cannot say so, since msgspec writes the type last.
        as_list = {"type": "array", "items": part.pop("items")}
        notes: dict[str, Any] = {key: part.pop(key) for key in ("description", "default") if key in part}
        return {"anyOf": [part, as_list], **notes}
    return part
