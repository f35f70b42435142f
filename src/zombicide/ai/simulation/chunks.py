"""Playing a run of games in one thread, and adding them up."""

import csv
import io
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from zcore.batch.series import Need, Series, game_seed
from zombicide._engine import registry
from zombicide._engine.records import Reason
from zombicide.ai.agents import never_cancelled
from zombicide.ai.simulation.experiment import Ending, Experiment
from zombicide.ai.simulation.seats import fresh_agents

#: One game as the core reports it. Plain tuples, since there are millions.
GameRow = tuple[int, int, int, int, int, int, int]
_LABEL, _ROUND, _WINNERS, _CHAMPIONS, _DECISIONS, _DEATHS, _PROGRESS = range(7)


class Finish(NamedTuple):
    ending: Ending
    round: int
    #: ``winners`` and ``champions`` have one bit for each seat.
    winners: int
    champions: int

    @property
    def result(self) -> str:
        return _result(self.ending, self.winners)


@dataclass
class Totals:
    """Sums over games. They are whole numbers, so they do not depend on how the games were split."""

    games: int = 0
    decisions: int = 0
    #: In millionths.
    progress: int = 0
    finishes: Counter[Finish] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Totals") -> None:
        self.games += other.games
        self.decisions += other.decisions
        self.progress += other.progress
        self.finishes.update(other.finishes)
        self.deaths.update(other.deaths)


@dataclass
class Chunk:
    totals: Totals
    #: The games' lines of the CSV file, if they were asked for.
    csv_rows: str
    #: The answers of the first lost games, by their numbers.
    losses: dict[int, list[int]]
    seconds: float

    @property
    def games(self) -> int:
        return self.totals.games


def play_chunk(
    experiment: Experiment,
    start: int,
    games: int,
    with_csv: bool,
    keep: int,
    cancelled: Callable[[], bool] = never_cancelled,
) -> Chunk:
    """Plays the games from number ``start`` on, and keeps the answers of the first ``keep`` that are lost."""
    began = time.perf_counter()
    series, endings = _play(experiment, start, games, keep, True, cancelled)
    rows = series.rows()
    finishes = Counter(map(itemgetter(_LABEL, _ROUND, _WINNERS, _CHAMPIONS), rows))
    totals = Totals(
        games=games,
        decisions=sum(map(itemgetter(_DECISIONS), rows)),
        progress=sum(map(itemgetter(_PROGRESS), rows)),
        finishes=Counter({Finish(endings[label], *rest): count for (label, *rest), count in finishes.items()}),
        deaths=Counter(dict(zip(experiment.zones, series.counts(), strict=True))),
    )
    lost = (n for n, row in enumerate(rows) if _result(endings[row[_LABEL]], row[_WINNERS]) == "lost")
    losses = {start + n: series.answers(n) for n in islice(lost, keep)}
    csv_rows = _csv_rows(experiment, start, rows, endings) if with_csv else ""
    return Chunk(totals, csv_rows, losses, time.perf_counter() - began)


def answers_of(experiment: Experiment, index: int) -> list[int]:
    """Plays one game, and returns the players' answers."""
    return _play(experiment, index, 1, 1, False, never_cancelled)[0].answers(0)


class Result(NamedTuple):
    #: For each seat: 0 for a loss, 1 for a lesser win, and 2 for a full one.
    ranks: list[int]
    cut_off: bool


def results_of(experiment: Experiment, start: int, games: int, cancelled: Callable[[], bool]) -> list[Result]:
    """Plays the games from number ``start`` on."""
    series, endings = _play(experiment, start, games, 0, True, cancelled)
    seats = range(len(experiment.seats))
    return [
        Result(
            [(row[_WINNERS] >> seat & 1) + (row[_CHAMPIONS] >> seat & 1) for seat in seats],
            endings[row[_LABEL]].reason == Reason.MAX_ROUNDS,
        )
        for row in series.rows()
    ]


def _play(
    experiment: Experiment, start: int, games: int, keep: int, losses_only: bool, cancelled: Callable[[], bool]
) -> tuple[Series, dict[int, Ending]]:
    policies = [seat.policy for seat in experiment.seats]
    deaths = experiment.setup.deaths_by_zone()
    series = Series(experiment.blank_state(), experiment.seed_bits, start, games, policies, deaths, keep, losses_only)
    labels: dict[Ending, int] = {}
    has_secrets = registry.by_name(experiment.setup.game).has_secrets
    agents_game, agents, asked = None, {}, 0
    while (need := series.advance()) != Need.NOTHING:
        if cancelled():
            raise CancelledError
        if need == Need.ANSWER:
            if agents_game != series.index:
                agents_game, asked = series.index, 0
                agents = fresh_agents(experiment.seats, experiment.seed_of(agents_game), has_secrets, cancelled)
            state = series.state()
            seat = state.to_act
            state = experiment.state_for_agent(state, seat, series.index, asked)
            asked += 1
            try:
                series.answer(agents[seat].choose(state))
            except Exception as error:
                error.add_note(
                    f"It came from the agent in seat {seat}, in game {agents_game} of seed {experiment.seed}."
                )
                raise
        elif need == Need.LABEL:
            ending, for_all = experiment.ending_of(series.state())
            series.label(labels.setdefault(ending, len(labels) + 1), for_all)
    return series, {label: ending for ending, label in labels.items()}


def _result(ending: Ending, winners: int) -> str:
    return "truncated" if ending.reason == Reason.MAX_ROUNDS else "won" if winners else "lost"


def csv_heading(experiment: Experiment) -> str:
    last = "condition,deaths,progress" if experiment.mission else "winners,champions"
    return f"game,seed,result,reason,rounds,decisions,{last}\n"


def _as_text_cell(text: str) -> str:
    """The text of a ``lose`` effect is the author's, and a spreadsheet must not take it for a formula."""
    line = " ".join(text.split())
    return f"'{line}" if line.startswith(("=", "+", "-", "@")) else line


def _csv_rows(experiment: Experiment, start: int, rows: list[GameRow], endings: dict[int, Ending]) -> str:
    conditions = {label: _as_text_cell(ending.condition) for label, ending in endings.items()}
    players, seed, on_board = len(experiment.seats), experiment.seed_bits, experiment.mission is not None
    seats = [" ".join(str(seat) for seat in range(players) if bits >> seat & 1) for bits in range(1 << players)]
    text = io.StringIO()
    write = csv.writer(text, lineterminator="\n").writerow
    for game, (label, rounds, winners, champions, decisions, deaths, progress) in enumerate(rows, start):
        ending = endings[label]
        last = (conditions[label], deaths, progress / 1e6) if on_board else (seats[winners], seats[champions])
        write((game, game_seed(seed, game), _result(ending, winners), ending.reason, rounds, decisions, *last))
    return text.getvalue()
