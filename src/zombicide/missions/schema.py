"""The JSON Schema of the mission file."""

from typing import Any

import msgspec

from zombicide.missions.format import MissionFile


def mission_schema() -> dict[str, Any]:
    """A JSON Schema of the mission file, with which an editor can complete and check keys.

    It describes the canonical spelling. The loader accepts more, and also checks names and the map.
    """
    schema = msgspec.json.schema(MissionFile)
    mission = schema["$defs"].pop("MissionFile")
    mission["properties"]["$schema"] = {"type": "string"}
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(header | mission | {"$defs": schema["$defs"]}))
    return plain
