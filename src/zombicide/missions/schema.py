"""The JSON Schema of the mission file."""

from typing import Any

from zombicide.files import json_schema
from zombicide.missions.format import MissionFile


def mission_schema() -> dict[str, Any]:
    """A JSON Schema of the mission file, with which an editor can complete and check keys.

    It describes the canonical spelling. The loader accepts more, and also checks names and the map.
    """
    return json_schema(MissionFile)
