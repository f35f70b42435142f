"""Who sits where in a simulation, and how each game gets agents of its own."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from zcore.search.series import Policy, game_seed
from zombicide._support.arguments import safe_repr, whole_number
from zombicide._support.names import Names
from zombicide._support.words import counted
from zombicide.ai.agents import Agent, HeuristicAgent, MCTSAgent, RandomAgent
from zombicide.errors import ZombicideError

_NAMES = Names("agent", ("random", "heuristic", "mcts"))
_NATIVE = {"random": Policy.RANDOM, "heuristic": Policy.HEURISTIC}

Agents: TypeAlias = str | Agent | Sequence[str | Agent]


@dataclass(frozen=True)
class Seat:
    """A policy of the core's, a search to be seeded for each game, or a user's own agent."""

    name: str
    policy: int = int(Policy.CALLER)
    search: Callable[..., MCTSAgent] | None = None
    own: Agent | None = None


def take_seats(agent: object, players: int, budget: int | None) -> tuple[Seat, ...]:
    """Checks the ``agent`` argument, and returns a seat for each player."""
    if budget is not None:
        budget = whole_number("budget", budget, 1, 2**31 - 1)
    if hasattr(agent, "choose") or not isinstance(agent, list | tuple):
        return (_seat(agent, budget),) * players
    if len(agent) != players:
        raise ZombicideError(f"{counted(len(agent), 'agent')} for {counted(players, 'seat')}; give one, or one a seat")
    return tuple(_seat(each, budget) for each in agent)


def _seat(agent: object, budget: int | None) -> Seat:
    if isinstance(agent, str) and (name := _NAMES(agent)) in _NATIVE:
        return Seat(name, int(_NATIVE[name]))
    if isinstance(agent, str):
        agent = MCTSAgent(budget=budget)
    # A subclass may choose differently, so it counts as a user's own.
    if type(agent) in (RandomAgent, HeuristicAgent):
        return _seat("random" if type(agent) is RandomAgent else "heuristic", None)
    if type(agent) is MCTSAgent:
        limits = {"budget": agent.budget, "seconds": agent.seconds}
        name = f"mcts({', '.join(f'{key}={value}' for key, value in limits.items() if value is not None)})"
        return Seat(name, search=partial(MCTSAgent, budget=agent.budget, seconds=agent.seconds, threads=agent.threads))
    if isinstance(agent, type) or not callable(getattr(agent, "choose", None)):
        raise ZombicideError(
            f"an agent is 'random', 'heuristic', 'mcts' or an object with choose(state), not {safe_repr(agent)}"
        )
    try:
        copy.deepcopy(agent)
    except (TypeError, copy.Error) as error:
        raise ZombicideError(f"each game needs its own copy of the agent; give it a __deepcopy__ ({error})") from error
    return Seat(type(agent).__name__, own=agent)  # type: ignore[arg-type]


def fresh_agents(seats: Sequence[Seat], seed: int, stopped: Callable[[], bool]) -> dict[int, Agent]:
    """For the game with this seed, the agent of each seat that the core does not play."""
    # Copied together, so that an agent who holds several seats is still one agent.
    agents = copy.deepcopy({number: seat.own for number, seat in enumerate(seats) if seat.own is not None})
    for number, seat in enumerate(seats):
        if seat.search is not None:
            # A search that was given the game's own seed might foresee its dice.
            agents[number] = search = seat.search(seed=game_seed(seed, number))
            search._called_off = stopped
    return agents
