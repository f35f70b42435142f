"""What a comparison found."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import combinations
from typing import Any, TypeVar

from zombicide._engine import registry
from zombicide._files import FrozenDict, to_plain
from zombicide._text.english import counted
from zombicide.ai.comparison.schedule import Schedule, Scores, Standings
from zombicide.ai.simulation import tables
from zombicide.ai.simulation.intervals import correlation_within, paired_difference, win_rate
from zombicide.ai.simulation.playing import FULL_PROGRESS
from zombicide.content import Rules
from zombicide.missions import Mission

T = TypeVar("T")
Interval = tuple[float, float]
ByPair = Mapping[str, Mapping[str, T]]

#: What a setting is over missions that differ in it.
_UNSHARED: dict[str, Any] = {"mission": None, "rules": None, "players": 0, "survivors": ()}


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison:
    """The result of :func:`compare`. It prints as a table. Its mappings are by the agents' names."""

    #: This and the next seven are as in a :class:`Report`. Where the missions differ in one, it is None, 0 or empty.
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
    #: The correlation of two agents' wins on one seed of one mission; in the card game, from the same seats. The higher
    #: it is, the fewer games a difference needs. None if either agent's result never varied.
    correlations: Mapping[str, Mapping[str, float | None]]
    #: The mean of :meth:`State.progress <zombicide.State.progress>` at the end. This and the next three, which are for
    #: progress what those above are for wins, are empty in the card game.
    mean_progress: Mapping[str, float]
    progress_differences: Mapping[str, Mapping[str, float]] = field(default_factory=FrozenDict)
    progress_difference_intervals: Mapping[str, Mapping[str, Interval]] = field(default_factory=FrozenDict)
    progress_correlations: Mapping[str, Mapping[str, float | None]] = field(default_factory=FrozenDict)
    #: For a list or set of missions, the comparison on each alone, by the mission's name. Otherwise empty.
    by_mission: Mapping[str, "Comparison"] = field(default_factory=FrozenDict)
    #: As in a :class:`Report`.
    output_errors: Mapping[str, str] = field(default_factory=FrozenDict, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON data, with the mission by its name and its ``packs``."""
        name, packs = (self.mission.name, self.mission.packs) if self.mission else (None, ())
        own = {"mission": name, "by_mission": {key: each.to_dict() for key, each in self.by_mission.items()}}
        stored = (each.name for each in fields(self) if each.compare)
        return {key: own[key] if key in own else to_plain(getattr(self, key)) for key in stored} | {
            "packs": list(packs)
        }

    def __str__(self) -> str:
        kind, several = registry.by_name(self.game), len(self.by_mission) > 1
        played = f"{self.games:,} {'game' if self.games == 1 else 'games'} for each agent"
        if several:
            played += " in each mission"
        if not kind.cooperative:
            played += " against each other one, and again with the seats exchanged"
        # Of several missions, only the lines that hold for all.
        first, *others = (tables.settings(each.to_dict()) for each in self.by_mission.values() or [self])
        description = [f"{played}, seed {self.seed}", *(line for line in first if all(line in each for each in others))]
        if several and self.max_rounds:
            description.append(f"Games are cut off after round {self.max_rounds}")
        if not kind.cooperative:
            description.append("A win is a game in which the agent did better than its rival; a tie counts for neither")
        ranked = sorted(self.wins, key=lambda name: (-self.wins[name], -self.mean_progress.get(name, 0)))
        found = [self._missions(ranked)] if several else []
        found += [
            self._rates(ranked),
            _pairs("Difference", ranked, self.differences, self.difference_intervals, self.correlations),
        ]
        if self.mean_progress:
            progress = self.progress_differences, self.progress_difference_intervals, self.progress_correlations
            found.append(_pairs("Difference in progress", ranked, *progress))
        return tables.as_text(tables.Summary(self._title(kind.title), description, [], found if self.games else []))

    def __repr__(self) -> str:
        name = self._title(self.game)
        where = name if len(self.by_mission) > 1 else repr(name)
        return f"<Comparison on {where}: {counted(len(self.wins), 'agent')}, {counted(self.games, 'game')}>"

    def _title(self, game: str) -> str:
        if len(self.by_mission) > 1:
            return counted(len(self.by_mission), "mission")
        return self.mission.name if self.mission else game

    def _missions(self, ranked: Sequence[str]) -> tables.ReportTable:
        rows = []
        for mission, each in self.by_mission.items():
            cells = (f"{each.win_rates[name]:.1%} / {each.mean_progress[name]:6.1%}" for name in ranked)
            rows.append(tables.ReportRow((mission, *cells), 0))
        return tables.ReportTable("Win rate / progress", ("Mission", *ranked), rows)

    def _rates(self, ranked: Sequence[str]) -> tables.ReportTable:
        rows = []
        for name in ranked:
            rate, interval = self.win_rates[name], tables.percent_range(self.intervals[name])
            progress = [tables.percent(self.mean_progress[name])] if self.mean_progress else []
            cells = (
                name,
                f"{self.wins[name]:,}",
                tables.percent(rate),
                interval,
                *progress,
                f"{self.truncated[name]:,}",
            )
            rows.append(tables.ReportRow(cells, rate))
        headings = ("Agent", "Wins", "Rate", "95% interval", *(["Progress"] if self.mean_progress else []), "Cut off")
        return tables.ReportTable("Agent", headings, rows)


def _pairs(
    title: str,
    ranked: Sequence[str],
    differences: ByPair[float],
    intervals: ByPair[Interval],
    correlations: ByPair[float | None],
) -> tables.ReportTable:
    rows = []
    for first, second in combinations(ranked, 2):
        (low, high), correlation = intervals[first][second], correlations[first][second]
        points, interval = _points(differences[first][second]), f"{_points(low)} to {_points(high)}"
        clear, alike = "no" if low <= 0 <= high else "yes", "-" if correlation is None else f"{correlation:.2f}"
        rows.append(tables.ReportRow((f"{first} - {second}", points, interval, clear, alike), 0))
    return tables.ReportTable(title, (title, "Points", "95% interval", "Excludes 0", "Correlation"), rows)


def _points(difference: float) -> str:
    return f"{100 * difference:+.1f}"


def make_comparison(
    schedule: Schedule, standings: Standings, *, several: bool, interrupted: bool, output_errors: Mapping[str, str]
) -> Comparison:
    parts = {mission: standings.by_mission[mission] for mission in schedule.experiments}
    settings = {mission: experiment.settings() for mission, experiment in schedule.experiments.items()}
    shared: dict[str, Any] = {"interrupted": interrupted, "games": standings.games}
    by_mission = {
        mission: Comparison(**settings[mission], **shared, **_figures(schedule, standings.games, scores, [scores]))
        for mission, scores in parts.items()
        if several
    }
    first, *others = settings.values()
    unshared = {key: blank for key, blank in _UNSHARED.items() if any(each[key] != first[key] for each in others)}
    return Comparison(
        **first | unshared,
        **shared,
        **_figures(schedule, standings.games, standings.overall, list(parts.values())),
        by_mission=FrozenDict(by_mission),
        output_errors=FrozenDict(output_errors),
    )


def _figures(schedule: Schedule, games: int, scores: Scores, parts: Sequence[Scores]) -> dict[str, Any]:
    """The fields that come from the scores, which are sums over the missions that ``parts`` has one by one."""
    names, missions = [seat.name for seat in schedule.agents], len(parts)
    agents, full = list(enumerate(names)), FULL_PROGRESS * missions
    rates = {name: win_rate(scores.wins[agent], schedule.tries, missions) for agent, name in agents}
    by_pair: dict[str, dict[str, dict[str, object]]] = defaultdict(lambda: {name: {} for name in names})
    progress: dict[str, float] = {}
    for pair in schedule.pairs:
        first, second = (names[agent] for agent in pair)
        wins = paired_difference(scores.pairs[pair], schedule.tries_in_a_pair, missions)
        measures = [("", wins, correlation_within(part.outcomes[pair] for part in parts))]
        if schedule.cooperative:
            sums = scores.progress[pair]
            progress |= {first: sums.a / max(full * games, 1), second: sums.b / max(full * games, 1)}
            measures.append(
                ("progress_", sums.difference(full), correlation_within(part.progress[pair] for part in parts))
            )
        for prefix, (difference, (low, high)), correlation in measures:
            for key, there, back in (
                ("differences", difference, 0 - difference),  # 0 - 0.0 has no sign
                ("difference_intervals", (low, high), (0 - high, 0 - low)),
                ("correlations", correlation, correlation),
            ):
                by_pair[prefix + key][first][second], by_pair[prefix + key][second][first] = there, back
    return {
        "tries": games * schedule.tries * missions,
        "wins": FrozenDict({name: sum(won * n for won, n in scores.wins[agent].items()) for agent, name in agents}),
        "truncated": FrozenDict({name: scores.truncated[agent] for agent, name in agents}),
        "win_rates": FrozenDict({name: rate for name, (rate, _) in rates.items()}),
        "intervals": FrozenDict({name: interval for name, (_, interval) in rates.items()}),
        "mean_progress": FrozenDict(progress),
        **{key: FrozenDict({name: FrozenDict(row) for name, row in rows.items()}) for key, rows in by_pair.items()},
    }
