"""What a simulation found."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from zombicide._engine.records import Reason
from zombicide._files import FrozenDict, to_plain
from zombicide.ai.simulation import page, tables
from zombicide.ai.simulation.chunks import Totals
from zombicide.ai.simulation.experiment import Experiment
from zombicide.ai.simulation.intervals import wilson_interval
from zombicide.ai.simulation.playing import FULL_PROGRESS
from zombicide.content import Rules
from zombicide.missions import Mission

__all__ = ["Report"]

K = TypeVar("K")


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
    #: The games finished: the sum of ``wins``, ``losses`` and ``truncated``.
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
    #: The games lost to each of the mission's ``losses``, and to each text of a ``lose`` effect, most first.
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
    #: ``"zombicide"`` or ``"eaten"``.
    game: str = "zombicide"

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
        """The fields and properties as plain JSON data, with the mission by its name and its ``packs``."""
        derived = ("win_rate", "interval", "seat_win_rates", "seat_intervals", "mean_rounds")
        stored = (each.name for each in fields(self) if each.compare)
        data = {name: to_plain(getattr(self, name)) for name in (*stored, *derived)}
        name, packs = (self.mission.name, self.mission.packs) if self.mission else (None, ())
        return {"game": self.game} | data | {"mission": name, "packs": list(packs)}

    def to_html(self) -> str:
        """One page that needs no other file, with a map of where the survivors died."""
        return page.write(tables.summarize(self.to_dict()), self.mission, self.deaths)

    def __str__(self) -> str:
        return tables.as_text(tables.summarize(self.to_dict()))

    def __repr__(self) -> str:
        name = self.mission.name if self.mission else self.game
        return f"<Report on {name!r}: {self.wins:,} won, {self.losses:,} lost, {self.truncated:,} cut off>"


def _sum_by_key(counts: Iterable[tuple[K, int]]) -> Counter[K]:
    totals: Counter[K] = Counter()
    for key, count in counts:
        totals[key] += count
    return +totals  # without the zeros


def _most_first(counts: Iterable[tuple[K, int]]) -> FrozenDict[K, int]:
    return FrozenDict(_sum_by_key(counts).most_common())


def make_report(
    experiment: Experiment, start: int, totals: Totals, *, interrupted: bool, output_errors: Mapping[str, str]
) -> Report:
    # Sorted, so that ties and keys come in one order however the work was split.
    finishes = sorted(totals.finishes.items(), key=lambda entry: (entry[0].round, entry[0]))
    results = _sum_by_key((finish.result, count) for finish, count in finishes)
    seats = range(len(experiment.seats))
    return Report(
        **experiment.settings(),
        agents=tuple(seat.name for seat in experiment.seats),
        start=start,
        interrupted=interrupted,
        games=totals.games,
        wins=results["won"],
        losses=results["lost"],
        truncated=results["truncated"],
        decisions=totals.decisions,
        reasons=_most_first((finish.ending.reason, count) for finish, count in finishes),
        conditions=_most_first((each.ending.condition, count) for each, count in finishes if each.ending.condition),
        rounds=FrozenDict(_sum_by_key((finish.round, count) for finish, count in finishes)),
        winning_rounds=FrozenDict(_sum_by_key((each.round, count) for each, count in finishes if each.result == "won")),
        deaths=_most_first((zone, totals.deaths[zone]) for zone in experiment.zones),
        seat_wins=tuple(sum(count for each, count in finishes if each.winners >> seat & 1) for seat in seats),
        seat_champions=tuple(sum(count for each, count in finishes if each.champions >> seat & 1) for seat in seats),
        mean_progress=totals.progress / (FULL_PROGRESS * max(totals.games, 1)),
        output_errors=FrozenDict(output_errors),
    )
