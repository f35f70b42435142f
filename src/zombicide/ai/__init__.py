"""Agents that play both games, search with an evaluator of your own, and simulations of how hard a mission is."""

import importlib as _importlib
import typing as _typing

from zombicide._board.network import Network
from zombicide.ai.agents import Agent, Candidate, HeuristicAgent, MCTSAgent, RandomAgent
from zombicide.ai.comparison import Comparison, compare
from zombicide.ai.search_agent import SearchAgent
from zombicide.ai.simulation.report import Report
from zombicide.ai.simulation.runner import play_game, simulate

if _typing.TYPE_CHECKING:
    from zombicide.ai.batch_search import BatchSearch, SearchResult
    from zombicide.ai.leaves import BlockLayout, Leaves
else:

    def __getattr__(name: str) -> object:
        """These need NumPy, which is slow to load."""
        if name in ("BatchSearch", "BlockLayout", "Leaves", "SearchResult"):
            return getattr(_importlib.import_module(f"{__name__}.batch_search"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Agent",
    "BatchSearch",
    "BlockLayout",
    "Candidate",
    "Comparison",
    "HeuristicAgent",
    "Leaves",
    "MCTSAgent",
    "Network",
    "RandomAgent",
    "Report",
    "SearchAgent",
    "SearchResult",
    "compare",
    "play_game",
    "simulate",
]
