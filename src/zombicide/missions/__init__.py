"""Missions: the file, its two kinds of map, and the ones that ship."""

from zombicide.missions.board import Board, Edge, Zone
from zombicide.missions.mission import Mission, mission_names
from zombicide.missions.schema import mission_schema

__all__ = ["Board", "Edge", "Mission", "Zone", "mission_names", "mission_schema"]
