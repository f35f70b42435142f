"""Checks the arguments of a comparison, and plays it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TextIO, cast

from zombicide._engine import registry
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide.ai.agents import Agent
from zombicide.ai.comparison.missions import distinct, expanded
from zombicide.ai.comparison.result import Comparison, make_comparison
from zombicide.ai.comparison.schedule import Schedule, Standings
from zombicide.ai.simulation.dispatch import Dispatcher
from zombicide.ai.simulation.experiment import Experiment, make_experiment
from zombicide.ai.simulation.outputs import Outputs
from zombicide.ai.simulation.runner import MOST_GAMES
from zombicide.ai.simulation.seats import take_seats
from zombicide.content import Rules
from zombicide.errors import MissionError, ZombicideError
from zombicide.missions import Mission


def compare(
    mission: Mission | str | os.PathLike[str] | Sequence[Mission | str | os.PathLike[str]],
    agents: Mapping[str, str | Agent],
    *,
    games: int = 1000,
    seed: int | None = None,
    players: int | None = None,
    survivors: Iterable[str] | None = None,
    rules: Rules | None = None,
    max_rounds: int | Literal["auto"] | None = "auto",
    budget: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    csv: str | os.PathLike[str] | TextIO | None = None,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Comparison:
    """Plays agents on the same seeds, and gives their win rates, their progress and the differences, with intervals.

    In the card game, an agent wins only by beating its rival: its best seat must have a higher return than the rival's.
    The arguments that are not described here are those of :func:`simulate`, and so is the effect of Ctrl-C.

    :param mission: One, or a list of missions. ``"rulebook"`` stands for the eleven of the Season 1 rulebook.
    :param agents: Two or more, by names of your choice. Each is ``"random"``, ``"heuristic"``, ``"mcts"`` or an object
        with ``choose(state)``.
    :param games: The number of seeds. In the board game each agent plays the whole team once with each, in
        every mission. In the card game each two agents play twice with each: in alternate seats, and then with the
        seats exchanged.
    :param max_rounds: By default 200, or 60 with ``"rulebook"``.
    :param csv: It gets a row for each game, seed by seed.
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
    if isinstance(survivors, Iterator):  # Every mission reads it.
        options["survivors"] = list(survivors)
    is_list = isinstance(mission, list | tuple)
    missions, usual_rounds = expanded(cast(Sequence[Any], mission) if is_list else [mission])
    rounds = usual_rounds if isinstance(max_rounds, str) and max_rounds == "auto" else max_rounds
    experiments = _experiments(missions, seed, budget, rounds, options)
    seats = take_seats([agents[name] for name in names], len(names), budget)
    seats = tuple(replace(seat, name=name) for seat, name in zip(seats, names, strict=True))
    seeds = range(whole_number("games", games, 1, MOST_GAMES))
    dispatcher, standings = Dispatcher(jobs, executor, progress, seats), Standings()
    schedule = Schedule(experiments, seats, seeds.stop if dispatcher.plays_here else 0)

    def make_task(start: int, count: int) -> Callable[..., Standings]:
        return partial(schedule.play, start, count, outputs.csv is not None)

    def take(chunk: Standings) -> None:
        outputs.write_rows(chunk.csv_rows)
        standings.add(chunk)

    with ExitStack() as files:
        outputs = Outputs(schedule.first, schedule.csv_heading(), csv, None, 0, files)
        interrupted = not dispatcher.play(seeds, make_task, take)
        interrupted |= not outputs.finish()
    several = is_list or len(missions) > 1
    return make_comparison(schedule, standings, several=several, interrupted=interrupted, output_errors=outputs.errors)


def _experiments(
    missions: Sequence[Any], seed: int | None, budget: int | None, max_rounds: int | None, options: dict[str, Any]
) -> dict[str, Experiment]:
    """By the missions' names. All have the same seed."""
    if not missions:
        raise ZombicideError("the list of missions is empty")
    experiments = []
    for mission in missions:
        if len(missions) > 1 and not (kind := registry.for_mission(mission)).has_missions:
            raise ZombicideError(f"{kind.name} is a game of its own, and cannot be one of several missions")
        try:
            experiments.append(make_experiment(mission, "random", seed, budget, max_rounds, options))
        except ZombicideError as error:
            if len(missions) == 1 or isinstance(error, MissionError):  # That names its file.
                raise
            raise ZombicideError(f"mission {safe_repr(getattr(mission, 'name', mission))}: {error}") from None
        seed = experiments[0].seed
    names = distinct(each.mission.name if each.mission else each.setup.game for each in experiments)
    return dict(zip(names, experiments, strict=True))
