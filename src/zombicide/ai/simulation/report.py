"""What a simulation found."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from math import sqrt
from typing import Any, TypeVar

from zombicide._files import FrozenDict, to_plain
from zombicide._support.records import Reason
from zombicide.ai.simulation import page, tables
from zombicide.ai.simulation.chunks import Tally
from zombicide.ai.simulation.experiment import Experiment
from zombicide.board.setup import BoardSetup
from zombicide.content import Rules
from zombicide.missions import Mission

__all__ = ["Report"]

K = TypeVar("K")

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """The result of :func:`simulate`. It prints as a table.

    It holds no timings, so two reports on the same games are equal.
    """

    #: None for the card game, as ``rules`` is.
    mission: Mission | None
    rules: Rules | None
    #: The card game's switches, where they differ from the usual ones.
    options: Mapping[str, Any]
    players: int
    #: The team at the start.
    survivors: tuple[str, ...]
    #: The name of each seat's agent.
    agents: tuple[str, ...]
    seed: int
    #: The number of the first game.
    start: int
    max_rounds: int | None
    #: Whether Ctrl-C stopped the simulation.
    interrupted: bool
    #: The games finished, which the next three divide between them.
    games: int
    #: The games that any player won.
    wins: int
    losses: int
    #: The games that ``max_rounds`` cut off.
    truncated: int
    #: The answers that the agents gave, in all the games.
    decisions: int
    #: The number of games that ended for each reason, most first.
    reasons: Mapping[Reason, int]
    #: The games lost to each of the mission's own losing conditions, most first.
    conditions: Mapping[str, int]
    #: The number of games that ended in each round.
    rounds: Mapping[int, int]
    #: The same for the wins alone.
    winning_rounds: Mapping[int, int]
    #: The survivors who died in each zone, most first. Zones where nobody died are left out.
    deaths: Mapping[str, int]
    #: The games that each seat won, alone or with others.
    seat_wins: tuple[int, ...]
    #: The games of which each seat was a champion.
    seat_champions: tuple[int, ...]
    #: The mean of :meth:`State.progress <zombicide.State.progress>` at the end.
    mean_progress: float
    #: Why ``"csv"`` or ``"save_losses"`` could not be written; empty if all went well. It says nothing of the games,
    #: so ``==`` and :meth:`to_dict` leave it out.
    output_errors: Mapping[str, str] = field(default_factory=FrozenDict, compare=False)

    @property
    def win_rate(self) -> float:
        """The share of the games that were won."""
        return self.wins / max(self.games, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate."""
        return wilson_interval(self.wins, self.games)

    @property
    def seat_win_rates(self) -> tuple[float, ...]:
        """The share of the games that each seat won."""
        return tuple(wins / max(self.games, 1) for wins in self.seat_wins)

    @property
    def seat_intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% Wilson interval of each seat's win rate."""
        return tuple(wilson_interval(wins, self.games) for wins in self.seat_wins)

    @property
    def mean_rounds(self) -> float:
        """The mean length of a game."""
        return sum(round * count for round, count in self.rounds.items()) / max(self.games, 1)

    def to_dict(self) -> dict[str, Any]:
        """The fields and properties as plain JSON data, with the mission by its name."""
        derived = ("win_rate", "interval", "seat_win_rates", "seat_intervals", "mean_rounds")
        stored = (each.name for each in fields(self) if each.compare)
        data = {name: to_plain(getattr(self, name)) for name in (*stored, *derived)}
        game = "zombicide" if self.mission else "eaten"
        return {"game": game} | data | {"mission": self.mission.name if self.mission else None}

    def to_html(self) -> str:
        """One page that needs no other file, with a map of where the survivors died."""
        return page.write(tables.summarize(self.to_dict()), self.mission, self.deaths)

    def __str__(self) -> str:
        return tables.as_text(tables.summarize(self.to_dict()))

    def __repr__(self) -> str:
        name = self.mission.name if self.mission else "eaten"
        return f"<Report on {name!r}: {self.wins:,} won, {self.losses:,} lost, {self.truncated:,} cut off>"


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    if not games:
        return 0.0, 1.0
    middle, reach = wins + _Z**2 / 2, _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = (middle - reach) / (games + _Z**2), (middle + reach) / (games + _Z**2)
    return low if wins else 0.0, high if wins < games else 1.0


def _totals(counts: Iterable[tuple[K, int]]) -> Counter[K]:
    totals: Counter[K] = Counter()
    for key, count in counts:
        totals[key] += count
    return +totals


def _most_first(counts: Iterable[tuple[K, int]]) -> FrozenDict[K, int]:
    return FrozenDict(_totals(counts).most_common())


def make_report(
    experiment: Experiment, start: int, tally: Tally, *, interrupted: bool, output_errors: Mapping[str, str]
) -> Report:
    # Sorted, so that ties and keys come in one order however the work was split.
    finishes = sorted(tally.finishes.items(), key=lambda entry: (entry[0].round, entry[0]))
    results = _totals((finish.result, count) for finish, count in finishes)
    board = experiment.setup.options if isinstance(experiment.setup, BoardSetup) else None
    seats = range(len(experiment.seats))
    return Report(
        mission=experiment.mission,
        rules=board.rules if board else None,
        options=FrozenDict(experiment.switches),
        players=len(seats),
        survivors=board.survivors if board else (),
        agents=tuple(seat.name for seat in experiment.seats),
        seed=experiment.seed,
        start=start,
        max_rounds=experiment.max_rounds,
        interrupted=interrupted,
        games=tally.games,
        wins=results["won"],
        losses=results["lost"],
        truncated=results["truncated"],
        decisions=tally.decisions,
        reasons=_most_first((finish.ending.reason, count) for finish, count in finishes),
        conditions=_most_first((each.ending.condition, count) for each, count in finishes if each.ending.condition),
        rounds=FrozenDict(_totals((finish.round, count) for finish, count in finishes)),
        winning_rounds=FrozenDict(_totals((each.round, count) for each, count in finishes if each.result == "won")),
        deaths=_most_first((zone, tally.deaths[zone]) for zone in experiment.zones),
        seat_wins=tuple(sum(count for each, count in finishes if each.winners >> seat & 1) for seat in seats),
        seat_champions=tuple(sum(count for each, count in finishes if each.champions >> seat & 1) for seat in seats),
        mean_progress=tally.progress / (10**6 * max(tally.games, 1)),
        output_errors=FrozenDict(output_errors),
    )
