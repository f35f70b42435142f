"""Who sits where in a simulation, and how each game gets agents of its own."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from zcore.batch.series import Policy, game_seed
from zombicide._board.network import Network
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._text.english import counted
from zombicide._util.names import Names
from zombicide.ai.agents import MAX_BUDGET, Agent, HeuristicAgent, MCTSAgent, RandomAgent
from zombicide.ai.search_agent import SearchAgent
from zombicide.errors import ZombicideError

AGENT_NAMES = Names("agent", ("random", "heuristic", "mcts"))
_NATIVE = {"random": Policy.RANDOM, "heuristic": Policy.HEURISTIC}

Agents: TypeAlias = str | Agent | Sequence[str | Agent]


@dataclass(frozen=True)
class Seat:
    """Who plays one seat: a policy in the core, a search that is seeded for each game, or the user's agent."""

    name: str
    policy: int = int(Policy.CALLER)
    search: Callable[..., MCTSAgent] | None = None
    custom: Agent | None = None
    #: All the games share it, and it answers many at once.
    batched: SearchAgent | None = None
    #: For the heuristic, in place of the one that ships.
    network: Network | None = None


def take_seats(agent: object, players: int, budget: int | None) -> tuple[Seat, ...]:
    """Checks the ``agent`` argument, and returns a seat for each player."""
    if budget is not None:
        budget = whole_number("budget", budget, 1, MAX_BUDGET)
    if hasattr(agent, "choose") or not isinstance(agent, list | tuple):
        return (_seat(agent, budget),) * players
    if len(agent) != players:
        raise ZombicideError(f"{counted(len(agent), 'agent')} for {counted(players, 'seat')}; give one, or one a seat")
    return tuple(_seat(each, budget) for each in agent)


def _seat(agent: object, budget: int | None) -> Seat:
    if isinstance(agent, str) and (name := AGENT_NAMES(agent)) in _NATIVE:
        return Seat(name, int(_NATIVE[name]))
    if isinstance(agent, str):
        agent = MCTSAgent(budget=budget)
    # A subclass may choose differently, so it counts as a custom agent.
    if type(agent) is RandomAgent:
        return _seat("random", None)
    if type(agent) is HeuristicAgent:
        name = "heuristic" if agent.network is None else f"heuristic(network={agent.network._name})"
        return Seat(name, int(Policy.HEURISTIC), network=agent.network)
    if type(agent) is MCTSAgent:
        limits = {"budget": agent.budget, "seconds": agent.seconds, "network": agent.network and agent.network._name}
        name = f"mcts({', '.join(f'{key}={value}' for key, value in limits.items() if value is not None)})"
        settings = {key: getattr(agent, key) for key in ("budget", "seconds", "threads", "network")}
        return Seat(name, search=partial(MCTSAgent, **settings))
    if isinstance(agent, SearchAgent) and type(agent).choose is SearchAgent.choose:
        return Seat(agent._name, batched=agent)
    if isinstance(agent, type) or not callable(getattr(agent, "choose", None)):
        raise ZombicideError(
            f"an agent is 'random', 'heuristic', 'mcts' or an object with choose(state), not {safe_repr(agent)}"
        )
    try:
        copy.deepcopy(agent)
    except (TypeError, copy.Error) as error:
        raise ZombicideError(f"each game needs its own copy of the agent; give it a __deepcopy__ ({error})") from error
    return Seat(type(agent).__name__, custom=agent)  # type: ignore[arg-type]


def in_python(seats: Sequence[Seat]) -> bool:
    return any(seat.custom is not None or seat.batched is not None for seat in seats)


def batch_size(seats: Sequence[Seat]) -> int:
    """The most games that any of the agents answers at once, or 0 if each takes one at a time."""
    return max((seat.batched._batch_size for seat in seats if seat.batched), default=0)


def fresh_agents(
    seats: Sequence[Seat], seed: int, has_secrets: bool, cancelled: Callable[[], bool]
) -> dict[int, Agent]:
    """For the game with this seed, the agent of each seat that is asked one position at a time."""
    own = {number: seat.custom for number, seat in enumerate(seats) if seat.custom is not None}
    # An agent who holds several seats is still one agent, unless it would then see several hands.
    agents = {number: copy.deepcopy(agent) for number, agent in own.items()} if has_secrets else copy.deepcopy(own)
    for number, seat in enumerate(seats):
        if seat.search is not None:
            # A search that was given the game's own seed might foresee its dice.
            agents[number] = search = seat.search(seed=game_seed(seed, number))
            search._cancelled = cancelled
    return agents
