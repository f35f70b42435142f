"""Playing a run of games in one thread, and adding them up."""

import csv
import io
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from zcore.batch.series import game_seed
from zombicide._engine.records import Reason
from zombicide.ai.agents import never_cancelled
from zombicide.ai.simulation.experiment import Ending, Experiment
from zombicide.ai.simulation.playing import CHAMPIONS, DECISIONS, LABEL, PROGRESS, ROUND, WINNERS, GameRow, GameRunner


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
    runner: GameRunner,
    start: int,
    games: int,
    with_csv: bool,
    keep: int,
    cancelled: Callable[[], bool] = never_cancelled,
) -> Chunk:
    """Plays the games from number ``start`` on, and keeps the answers of the first ``keep`` that are lost."""
    began, experiment = time.perf_counter(), runner.experiment
    rows, endings, deaths, answers = runner.play(start, games, keep, True, cancelled)
    finishes = Counter(map(itemgetter(LABEL, ROUND, WINNERS, CHAMPIONS), rows))
    totals = Totals(
        games=games,
        decisions=sum(map(itemgetter(DECISIONS), rows)),
        progress=sum(map(itemgetter(PROGRESS), rows)),
        finishes=Counter({Finish(endings[label], *rest): count for (label, *rest), count in finishes.items()}),
        deaths=Counter(dict(zip(experiment.zones, deaths, strict=True))),
    )
    lost = (n for n, row in enumerate(rows) if _result(endings[row[LABEL]], row[WINNERS]) == "lost")
    losses = {start + n: answers(n) for n in islice(lost, keep)}
    csv_rows = csv_text(csv_cells(experiment, start, rows, endings)) if with_csv else ""
    return Chunk(totals, csv_rows, losses, time.perf_counter() - began)


def answers_of(experiment: Experiment, index: int) -> list[int]:
    """Plays one game, and returns the players' answers."""
    return GameRunner(experiment).play(index, 1, 1, False, never_cancelled).answers(0)


def _result(ending: Ending, winners: int) -> str:
    return "truncated" if ending.reason == Reason.MAX_ROUNDS else "won" if winners else "lost"


def csv_heading(experiment: Experiment) -> str:
    last = "condition,deaths,progress" if experiment.mission else "winners,champions"
    return f"game,seed,result,reason,rounds,decisions,{last}\n"


def as_text_cell(text: str) -> str:
    """The text of a ``lose`` effect is the author's, and a spreadsheet must not take it for a formula."""
    line = " ".join(text.split())
    return f"'{line}" if line.startswith(("=", "+", "-", "@")) else line


def csv_cells(
    experiment: Experiment, start: int, rows: list[GameRow], endings: dict[int, Ending]
) -> Iterator[tuple[object, ...]]:
    """Each game's cells under :func:`csv_heading`."""
    conditions = {label: as_text_cell(ending.condition) for label, ending in endings.items()}
    players, seed, on_board = len(experiment.seats), experiment.seed_bits, experiment.mission is not None
    seats = [" ".join(str(seat) for seat in range(players) if bits >> seat & 1) for bits in range(1 << players)]
    for game, (label, rounds, winners, champions, decisions, deaths, progress) in enumerate(rows, start):
        ending = endings[label]
        last = (conditions[label], deaths, progress / 1e6) if on_board else (seats[winners], seats[champions])
        yield game, game_seed(seed, game), _result(ending, winners), ending.reason, rounds, decisions, *last


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
