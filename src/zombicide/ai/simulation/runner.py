"""Playing a mission many times, to learn how hard it is and why."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial
from typing import Any, TextIO

from zombicide._engine.arguments import whole_number
from zombicide._engine.setups import Setup
from zombicide.ai.simulation.chunks import Chunk, Totals, answers_of, csv_heading, play_chunk
from zombicide.ai.simulation.dispatch import Dispatcher
from zombicide.ai.simulation.experiment import make_experiment
from zombicide.ai.simulation.outputs import Outputs
from zombicide.ai.simulation.playing import GameRunner
from zombicide.ai.simulation.report import Report, make_report
from zombicide.ai.simulation.seats import Agents
from zombicide.content import Rules
from zombicide.missions import Mission

__all__ = ["play_game", "simulate"]

MAX_ROUNDS = 200
MAX_SAVES = 100
MOST_GAMES = 10**12


def simulate(
    mission: Mission | str | os.PathLike[str],
    *,
    games: int = 1000,
    agent: Agents = "heuristic",
    seed: int | None = None,
    players: int | None = None,
    survivors: Iterable[str] | None = None,
    rules: Rules | None = None,
    max_rounds: int | None = MAX_ROUNDS,
    budget: int | None = None,
    start: int = 0,
    jobs: int | None = None,
    executor: Executor | None = None,
    csv: str | os.PathLike[str] | TextIO | None = None,
    save_losses: str | os.PathLike[str] | None = None,
    max_saves: int = MAX_SAVES,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Report:
    """Plays many games, and reports how they went.

    A game depends only on the seed and its own number, so the report is the same however the work is split. After
    Ctrl-C it covers the games up to the first unfinished one, and is marked :attr:`~Report.interrupted`. If a file
    fails on the way, as on a full disk, the games go on: there is a warning, and :attr:`~Report.output_errors` has the
    cause.

    :param mission: As for :class:`~zombicide.Game`, or ``"eaten"`` for the card game.
    :param games: How many to play.
    :param agent: ``"random"``, ``"heuristic"``, ``"mcts"`` or an object with ``choose(state)``; or a list with one of
        those for each seat. Of a shipped agent only the settings count, not its seed, and the games of a
        :class:`SearchAgent` are played in batches. Any other agent is deep-copied for each game, and gets
        determinized states: it sees neither the coming dice nor another hand.
    :param seed: Any integer. By default one is drawn, and kept in the report.
    :param players: This, ``survivors`` and ``rules`` are as for the game.
    :param max_rounds: Games that last longer are cut off. With None, a game that never ends is never reported.
    :param budget: The simulations for each decision of ``"mcts"``.
    :param start: The number of the first game.
    :param jobs: The number of threads: by default one for each core, or just the caller's for an agent of your own.
        With an executor, the number of its workers to keep busy.
    :param executor: Any :class:`concurrent.futures.Executor`, or a Dask client, to play on. It is left running.
    :param csv: A path, written whole or not at all, or an open text file. It gets a row for each game, in order.
    :param save_losses: A folder for the saves of the first ``max_saves`` lost games.
    :param progress: Called now and then with the number of games finished.
    :param options: The card game's own: ``cards``, ``swag_piles`` and the others of :class:`zombicide.eaten.Game`.
    """
    options |= {"players": players, "survivors": survivors, "rules": rules}
    experiment = make_experiment(mission, agent, seed, budget, max_rounds, options)
    start = whole_number("start", start, 0, MOST_GAMES)
    numbers = range(start, start + whole_number("games", games, 1, MOST_GAMES))
    max_saves = whole_number("max_saves", max_saves, 0, MOST_GAMES)
    dispatcher = Dispatcher(jobs, executor, progress, experiment.seats)
    runner = GameRunner(experiment, numbers.stop if dispatcher.plays_here else 0)

    def make_task(start: int, games: int) -> Callable[..., Chunk]:
        return partial(play_chunk, runner, start, games, outputs.csv is not None, min(games, outputs.saves_left))

    def take(chunk: Chunk) -> None:
        outputs.write_rows(chunk.csv_rows)
        outputs.save_losses(chunk.losses)
        totals.add(chunk.totals)

    totals = Totals()
    with ExitStack() as files:
        outputs = Outputs(experiment, csv_heading(experiment), csv, save_losses, max_saves, files)
        interrupted = not dispatcher.play(numbers, make_task, take)
        interrupted |= not outputs.finish()
    return make_report(experiment, start, totals, interrupted=interrupted, output_errors=outputs.errors)


def play_game(
    mission: Mission | str | os.PathLike[str],
    index: int,
    *,
    seed: int,
    agent: Agents = "heuristic",
    max_rounds: int | None = MAX_ROUNDS,
    budget: int | None = None,
    **options: Any,
) -> Any:
    """Plays game number ``index`` of a simulation alone, and returns the finished ``Game`` with its whole story.

    Give it the arguments that decided the games of :func:`simulate`; ``options`` are ``players``, ``survivors``,
    ``rules`` and the card game's own.
    """
    Setup.seed_bits(seed)
    experiment = make_experiment(mission, agent, seed, budget, max_rounds, options)
    index = whole_number("index", index, 0, 2 * MOST_GAMES)
    return experiment.replay(index, answers_of(experiment, index))
