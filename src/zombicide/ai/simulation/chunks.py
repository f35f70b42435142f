"""Playing a run of games in one thread, and adding them up."""

import csv
import io
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from zcore.search.series import Need, Series, game_seed
from zombicide._support.records import Reason
from zombicide.ai.simulation.experiment import Ending, Experiment
from zombicide.ai.simulation.seats import fresh_agents

#: As the core gives it: label, round, winners, champions, decisions, deaths, progress.
Row = tuple[int, int, int, int, int, int, int]


class Finish(NamedTuple):
    ending: Ending
    round: int
    #: This and the next are sets of seats, a bit for each.
    winners: int
    champions: int

    @property
    def result(self) -> str:
        return _result(self.ending, self.winners)


@dataclass
class Tally:
    """Whole numbers only, so that any split of the games has the same sum."""

    games: int = 0
    decisions: int = 0
    #: In millionths.
    progress: int = 0
    finishes: Counter[Finish] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.decisions += other.decisions
        self.progress += other.progress
        self.finishes.update(other.finishes)
        self.deaths.update(other.deaths)


@dataclass
class Chunk:
    tally: Tally
    #: The games' lines of the CSV file, if they were asked for.
    lines: str
    #: The answers of the first lost games, by their numbers.
    losses: dict[int, list[int]]
    seconds: float


class Abandoned(Exception):
    """Nobody waits for this chunk any more."""


def play_chunk(
    experiment: Experiment, start: int, games: int, lines: bool, keep: int, stopped: Callable[[], bool] = bool
) -> Chunk:
    """Plays the games from number ``start`` on, and keeps the answers of the first ``keep`` that are lost."""
    began = time.perf_counter()
    series, endings = _play(experiment, start, games, keep, True, stopped)
    rows = series.rows()
    finishes = Counter(map(itemgetter(0, 1, 2, 3), rows))
    tally = Tally(
        games=games,
        decisions=sum(map(itemgetter(4), rows)),
        progress=sum(map(itemgetter(6), rows)),
        finishes=Counter({Finish(endings[label], *rest): count for (label, *rest), count in finishes.items()}),
        deaths=Counter(dict(zip(experiment.zones, series.counts(), strict=True))),
    )
    lost = [n for n, row in enumerate(rows if keep else ()) if _result(endings[row[0]], row[2]) == "lost"]
    losses = {start + n: series.answers(n) for n in lost[:keep]}
    return Chunk(tally, _lines(experiment, start, rows, endings) if lines else "", losses, time.perf_counter() - began)


def answers_of(experiment: Experiment, index: int) -> list[int]:
    """Plays one game, and returns the players' answers."""
    return _play(experiment, index, 1, 1, False, bool)[0].answers(0)


def _play(
    experiment: Experiment, start: int, games: int, keep: int, losses_only: bool, stopped: Callable[[], bool]
) -> tuple[Series, dict[int, Ending]]:
    policies = [seat.policy for seat in experiment.seats]
    series = Series(
        experiment.blank_state(), experiment.seed_bits, start, games, policies, experiment.census, keep, losses_only
    )
    labels: dict[Ending, int] = {}
    seated, agents = None, {}
    while (need := series.advance()) != Need.NOTHING:
        if stopped():
            raise Abandoned
        if need == Need.ANSWER:
            if seated != series.index:
                seated = series.index
                agents = fresh_agents(experiment.seats, experiment.seed_of(seated), stopped)
            state = series.state()
            seat = state.to_act
            try:
                series.answer(agents[seat].choose(state))
            except Exception as error:
                error.add_note(f"It came from the agent in seat {seat}, in game {seated} of seed {experiment.seed}.")
                raise
        elif need == Need.LABEL:
            ending, for_all = experiment.ending_of(series.state())
            series.label(labels.setdefault(ending, len(labels) + 1), for_all)
    return series, {label: ending for ending, label in labels.items()}


def _result(ending: Ending, winners: int) -> str:
    return "truncated" if ending.reason == Reason.MAX_ROUNDS else "won" if winners else "lost"


def heading(experiment: Experiment) -> str:
    """The first line of the CSV file."""
    last = "condition,deaths,progress" if experiment.mission else "winners,champions"
    return f"game,seed,result,reason,rounds,decisions,{last}\n"


def _lines(experiment: Experiment, start: int, rows: list[Row], endings: dict[int, Ending]) -> str:
    # A condition begins with the library's own words, so no cell can start a spreadsheet's formula.
    players, seed, on_board = len(experiment.seats), experiment.seed_bits, experiment.mission is not None
    seats = [" ".join(str(seat) for seat in range(players) if bits >> seat & 1) for bits in range(1 << players)]
    text = io.StringIO()
    write = csv.writer(text, lineterminator="\n").writerow
    for game, (label, rounds, winners, champions, decisions, deaths, progress) in enumerate(rows, start):
        ending = endings[label]
        last = (ending.condition, deaths, progress / 1e6) if on_board else (seats[winners], seats[champions])
        write((game, game_seed(seed, game), _result(ending, winners), ending.reason, rounds, decisions, *last))
    return text.getvalue()
