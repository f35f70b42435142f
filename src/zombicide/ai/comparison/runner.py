"""Checks the arguments of a comparison, and plays it."""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any

from zombicide._engine.arguments import safe_repr, whole_number
from zombicide.ai.agents import Agent
from zombicide.ai.comparison.result import Comparison, make_comparison
from zombicide.ai.comparison.schedule import Schedule, Scores
from zombicide.ai.simulation.dispatch import Dispatcher
from zombicide.ai.simulation.experiment import make_experiment
from zombicide.ai.simulation.runner import MAX_ROUNDS, MOST_GAMES
from zombicide.ai.simulation.seats import in_python, take_seats
from zombicide.content import Rules
from zombicide.errors import ZombicideError
from zombicide.missions import Mission


def compare(
    mission: Mission | str | os.PathLike[str],
    agents: Mapping[str, str | Agent],
    *,
    games: int = 1000,
    seed: int | None = None,
    players: int | None = None,
    survivors: Iterable[str] | None = None,
    rules: Rules | None = None,
    max_rounds: int | None = MAX_ROUNDS,
    budget: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Comparison:
    """Plays agents on the same seeds, and gives their win rates and the differences, with intervals.

    In the card game, an agent wins only by beating its rival: its best seat must have a higher return than the rival's.
    The arguments that are not described here are those of :func:`simulate`, and so is the effect of Ctrl-C.

    :param agents: Two or more, by names of your choice. Each is ``"random"``, ``"heuristic"``, ``"mcts"`` or an object
        with ``choose(state)``.
    :param games: The number of seeds. In the board game each agent plays the whole team once with each. In the card
        game each two agents play twice with each: in alternate seats, and then with the seats exchanged.
    :param progress: Called now and then with the number of seeds finished.
    """
    if not (isinstance(agents, Mapping) and len(agents) > 1):
        example = "{'a': 'random', 'b': 'heuristic'}"
        raise ZombicideError(f"agents must map two or more names to agents, as in {example}, not {safe_repr(agents)}")
    names = list(agents)
    for name in names:
        if not (isinstance(name, str) and name.strip()):
            raise ZombicideError(f"an agent's name must be text, and not blank: {safe_repr(name)}")
    options |= {"players": players, "survivors": survivors, "rules": rules}
    experiment = make_experiment(mission, "random", seed, budget, max_rounds, options)
    schedule = Schedule(experiment, take_seats([agents[name] for name in names], len(names), budget))
    seeds = range(whole_number("games", games, 1, MOST_GAMES))
    dispatcher, scores = Dispatcher(jobs, executor, progress, in_python=in_python(schedule.agents)), Scores()
    interrupted = not dispatcher.play(seeds, lambda start, count: partial(schedule.play, start, count), scores.add)
    return make_comparison(schedule, names, scores, interrupted=interrupted)
