"""Agents that play both games, and simulations that say how hard a mission is."""

from zombicide.ai.report import Report
from zombicide.ai.simulation import play_game, simulate

__all__ = ["Report", "play_game", "simulate"]
