"""What a comparison found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from zombicide._engine import registry
from zombicide._files import FrozenDict, to_plain
from zombicide._text.english import counted
from zombicide.ai.comparison.schedule import Schedule, Scores
from zombicide.ai.simulation import tables
from zombicide.ai.simulation.intervals import paired_difference, win_rate
from zombicide.content import Rules
from zombicide.missions import Mission

Interval = tuple[float, float]


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison:
    """The result of :func:`compare`. It prints as a table. Its mappings are by the agents' names."""

    #: This and the next seven are as in a :class:`Report`.
    game: str
    mission: Mission | None
    rules: Rules | None
    options: Mapping[str, Any]
    players: int
    survivors: tuple[str, ...]
    seed: int
    max_rounds: int | None
    #: Whether Ctrl-C stopped the comparison.
    interrupted: bool
    #: The seeds that every agent has finished.
    games: int
    #: The games that each agent has played.
    tries: int
    #: In the card game, only those in which it beat its rival. A tie is a win for neither.
    wins: Mapping[str, int]
    #: The agent's games that ``max_rounds`` cut off. They are not wins.
    truncated: Mapping[str, int]
    win_rates: Mapping[str, float]
    #: The 95% interval of each win rate.
    intervals: Mapping[str, Interval]
    #: ``differences[a][b]`` is the win rate of ``a`` less that of ``b``; in the card game, in their games together.
    differences: Mapping[str, Mapping[str, float]]
    #: The 95% interval of each difference.
    difference_intervals: Mapping[str, Mapping[str, Interval]]

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON data, with the mission by its name and its ``packs``."""
        name, packs = (self.mission.name, self.mission.packs) if self.mission else (None, ())
        data = {each.name: to_plain(getattr(self, each.name)) for each in fields(self)}
        return data | {"mission": name, "packs": list(packs)}

    def __str__(self) -> str:
        kind = registry.by_name(self.game)
        played = f"{self.games:,} {'game' if self.games == 1 else 'games'} for each agent"
        if not kind.cooperative:
            played += " against each other one, and again with the seats exchanged"
        description = [f"{played}, seed {self.seed}", *tables.settings(self.to_dict())]
        if not kind.cooperative:
            description.append("A win is a game in which the agent did better than its rival; a tie counts for neither")
        ranked = sorted(self.wins, key=lambda name: -self.wins[name])
        found = [self._rates(ranked), self._differences(ranked)] if self.games else []
        return tables.as_text(tables.Summary(self.mission.name if self.mission else kind.title, description, [], found))

    def __repr__(self) -> str:
        name = self.mission.name if self.mission else self.game
        return f"<Comparison on {name!r}: {counted(len(self.wins), 'agent')}, {counted(self.games, 'game')}>"

    def _rates(self, ranked: Sequence[str]) -> tables.ReportTable:
        rows = []
        for name in ranked:
            rate, interval = self.win_rates[name], tables.percent_range(self.intervals[name])
            cells = (name, f"{self.wins[name]:,}", tables.percent(rate), interval, f"{self.truncated[name]:,}")
            rows.append(tables.ReportRow(cells, rate))
        return tables.ReportTable("Agent", ("Agent", "Wins", "Rate", "95% interval", "Cut off"), rows)

    def _differences(self, ranked: Sequence[str]) -> tables.ReportTable:
        rows = []
        for place, first in enumerate(ranked):
            for second in ranked[place + 1 :]:
                low, high = self.difference_intervals[first][second]
                points, interval = _points(self.differences[first][second]), f"{_points(low)} to {_points(high)}"
                clear = "no" if low <= 0 <= high else "yes"
                rows.append(tables.ReportRow((f"{first} - {second}", points, interval, clear), 0))
        return tables.ReportTable("Difference", ("Difference", "Points", "95% interval", "Excludes 0"), rows)


def _points(difference: float) -> str:
    return f"{100 * difference:+.1f}"


def make_comparison(schedule: Schedule, names: Sequence[str], scores: Scores, *, interrupted: bool) -> Comparison:
    experiment, agents = schedule.experiment, list(enumerate(names))
    rates = {name: win_rate(scores.wins[agent], schedule.tries) for agent, name in agents}
    differences: dict[str, dict[str, float]] = {name: {} for name in names}
    intervals: dict[str, dict[str, Interval]] = {name: {} for name in names}
    for pair in schedule.pairs:
        first, second = (names[agent] for agent in pair)
        difference, (low, high) = paired_difference(scores.pairs[pair], schedule.tries_in_a_pair)
        differences[first][second], intervals[first][second] = difference, (low, high)
        differences[second][first], intervals[second][first] = 0 - difference, (-high, -low)  # 0 - 0.0 has no sign
    return Comparison(
        **experiment.settings(),
        interrupted=interrupted,
        games=scores.games,
        tries=scores.games * schedule.tries,
        wins=FrozenDict({name: sum(won * n for won, n in scores.wins[agent].items()) for agent, name in agents}),
        truncated=FrozenDict({name: scores.truncated[agent] for agent, name in agents}),
        win_rates=FrozenDict({name: rate for name, (rate, _) in rates.items()}),
        intervals=FrozenDict({name: interval for name, (_, interval) in rates.items()}),
        differences=FrozenDict({name: FrozenDict(row) for name, row in differences.items()}),
        difference_intervals=FrozenDict({name: FrozenDict(row) for name, row in intervals.items()}),
    )
