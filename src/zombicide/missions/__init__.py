"""Missions: the file, its two kinds of map, and the ones that ship."""

from zombicide.missions.board import Board, Edge, Zone
from zombicide.missions.mission import Mission, mission_names

__all__ = ["Board", "Edge", "Mission", "Zone", "mission_names"]
