"""Agents that play both games, and simulations that say how hard a mission is."""

from zombicide.ai.agents import Agent, Candidate, HeuristicAgent, MCTSAgent, RandomAgent
from zombicide.ai.comparison import Comparison, compare
from zombicide.ai.simulation.report import Report
from zombicide.ai.simulation.runner import play_game, simulate

__all__ = [
    "Agent",
    "Candidate",
    "Comparison",
    "HeuristicAgent",
    "MCTSAgent",
    "RandomAgent",
    "Report",
    "compare",
    "play_game",
    "simulate",
]
