"""Missions: the file, its two kinds of map, the ones that ship, and a generator of more."""

from zombicide.missions.board import Board, Edge, Zone
from zombicide.missions.generator import generate
from zombicide.missions.maps import PlacedTile
from zombicide.missions.mission import Mission, mission_names

__all__ = ["Board", "Edge", "Mission", "PlacedTile", "Zone", "generate", "mission_names"]
