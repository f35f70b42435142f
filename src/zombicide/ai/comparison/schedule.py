"""Which games a comparison plays with each seed, and the sums of their results. Agents are known by their numbers."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations

from zombicide._engine import registry
from zombicide._engine.records import Reason
from zombicide.ai.agents import never_cancelled
from zombicide.ai.simulation.chunks import as_text_cell, csv_cells, csv_heading, csv_text
from zombicide.ai.simulation.experiment import Experiment
from zombicide.ai.simulation.intervals import PairedSums
from zombicide.ai.simulation.playing import CHAMPIONS, LABEL, PROGRESS, WINNERS, GameRow, GameRunner, Played
from zombicide.ai.simulation.seats import Seat

Pair = tuple[int, int]
#: The agent who plays the whole team; or the one in the even seats, and its rival in the odd ones.
Seating = tuple[int, ...]
#: A number for each seed, by the agent.
BySeed = Mapping[int, Sequence[int]]


@dataclass
class Scores:
    """Sums over seeds. They are whole numbers, so they do not depend on how the seeds were split."""

    #: For each agent, the number of seeds with each count of wins.
    wins: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    #: For each pair, the number of seeds with each two counts of wins.
    pairs: defaultdict[Pair, Counter[Pair]] = field(default_factory=lambda: defaultdict(Counter))
    #: For each agent, its games that were cut off.
    truncated: Counter[int] = field(default_factory=Counter)
    #: For each pair, whether each won from the same seats.
    outcomes: defaultdict[Pair, PairedSums] = field(default_factory=lambda: defaultdict(PairedSums))
    #: For each pair, their progress in millionths. Empty in the card game.
    progress: defaultdict[Pair, PairedSums] = field(default_factory=lambda: defaultdict(PairedSums))

    def add(self, other: "Scores") -> None:
        self.truncated.update(other.truncated)
        for agent, counts in other.wins.items():
            self.wins[agent].update(counts)
        for pair, paired in other.pairs.items():
            self.pairs[pair].update(paired)
        for ours, theirs in (self.outcomes, other.outcomes), (self.progress, other.progress):
            for pair, sums in theirs.items():
                ours[pair] = ours[pair].plus(sums)


@dataclass
class Standings:
    """The results of some seeds."""

    games: int = 0
    #: Here a seed's wins and progress are sums over the missions, since the games of one seed may be alike.
    overall: Scores = field(default_factory=Scores)
    by_mission: defaultdict[str, Scores] = field(default_factory=lambda: defaultdict(Scores))
    #: The games' lines of the CSV file, if they were asked for.
    csv_rows: str = ""
    seconds: float = 0.0

    def add(self, other: "Standings") -> None:
        self.games += other.games
        self.overall.add(other.overall)
        for mission, scores in other.by_mission.items():
            self.by_mission[mission].add(scores)


class Schedule:
    """The experiments are by the missions' names, and their own seats are not used. ``until`` is a GameRunner's."""

    def __init__(self, experiments: Mapping[str, Experiment], agents: Sequence[Seat], until: int) -> None:
        self.experiments, self.agents = experiments, agents
        self.first = next(iter(experiments.values()))
        self.cooperative = registry.by_name(self.first.setup.game).cooperative
        self.pairs = list(combinations(range(len(agents)), 2))
        #: With one seed and mission, the wins that an agent can have against one other, and in all.
        self.tries_in_a_pair, self.tries = (1, 1) if self.cooperative else (2, 2 * (len(agents) - 1))
        seatings: list[Seating] = [(agent,) for agent in range(len(agents))]
        if not self.cooperative:  # Two agents change places, so that each has every seat once.
            seatings = [seating for pair in self.pairs for seating in (pair, pair[::-1])]
        self._runners = {
            mission: {seating: GameRunner(self._seated(experiment, seating), until) for seating in seatings}
            for mission, experiment in experiments.items()
        }

    def _seated(self, experiment: Experiment, seating: Seating) -> Experiment:
        seats = tuple(self.agents[seating[seat % len(seating)]] for seat in range(len(experiment.seats)))
        return replace(experiment, seats=seats, paired=True)

    def csv_heading(self) -> str:
        return f"mission,agent,{'' if self.cooperative else 'rival,'}won,{csv_heading(self.first)}"

    def play(
        self, start: int, seeds: int, with_csv: bool, cancelled: Callable[[], bool] = never_cancelled
    ) -> Standings:
        """Plays all the games of the seeds from number ``start`` on."""
        began, standings = time.perf_counter(), Standings(seeds)
        tables, all_wins, all_progress = [], [], []
        for mission, runners in self._runners.items():
            played = {seating: runner.play(start, seeds, 0, True, cancelled) for seating, runner in runners.items()}
            scores = standings.by_mission[mission]
            for seating, (rows, endings, *_) in played.items():
                cut_off = sum(endings[row[LABEL]].reason == Reason.MAX_ROUNDS for row in rows)
                scores.truncated.update(dict.fromkeys(seating, cut_off))
            if self.cooperative:
                wins = {agent: [int(row[WINNERS] > 0) for row in each.rows] for (agent,), each in played.items()}
                progress = {agent: [row[PROGRESS] for row in each.rows] for (agent,), each in played.items()}
                self._score_teams(scores, wins, progress)
                standings.overall.truncated.update(scores.truncated)
                all_wins.append(wins)
                all_progress.append(progress)
            else:
                self._score_duels(scores, played)
                standings.overall.add(scores)
            if with_csv:
                tables += [self._table(mission, seating, start, each) for seating, each in played.items()]
        if self.cooperative:
            self._score_teams(standings.overall, _summed(all_wins), _summed(all_progress))
        standings.csv_rows = csv_text(chain.from_iterable(zip(*tables, strict=True)))  # seed by seed
        standings.seconds = time.perf_counter() - began
        return standings

    def _score_teams(self, scores: Scores, wins: BySeed, progress: BySeed) -> None:
        for agent, counts in wins.items():
            scores.wins[agent].update(counts)
        for first, second in self.pairs:
            scores.pairs[first, second].update(zip(wins[first], wins[second], strict=True))
            scores.outcomes[first, second] = PairedSums.of(wins[first], wins[second])
            scores.progress[first, second] = PairedSums.of(progress[first], progress[second])

    def _score_duels(self, scores: Scores, played: Mapping[Seating, Played]) -> None:
        """A game goes to the agent whose best seat did better, and to neither if they did equally well."""
        wins: defaultdict[int, list[list[int]]] = defaultdict(list)
        for first, second in self.pairs:
            there, back = (list(map(_lead, played[seating].rows)) for seating in ((first, second), (second, first)))
            wins[first].append([(one > 0) + (other < 0) for one, other in zip(there, back, strict=True)])
            wins[second].append([(one < 0) + (other > 0) for one, other in zip(there, back, strict=True)])
            scores.pairs[first, second].update(zip(wins[first][-1], wins[second][-1], strict=True))
            scores.outcomes[first, second] = PairedSums.of(*([lead > 0 for lead in each] for each in (there, back)))
        for agent, by_rival in wins.items():
            scores.wins[agent].update(map(sum, zip(*by_rival, strict=True)))

    def _table(self, mission: str, seating: Seating, start: int, played: Played) -> Iterable[tuple[object, ...]]:
        names = [as_text_cell(name) for name in (mission, *(self.agents[agent].name for agent in seating))]
        cells = csv_cells(self.experiments[mission], start, played.rows, played.endings)
        for row, own in zip(played.rows, cells, strict=True):
            yield *names, int((row[WINNERS] if self.cooperative else _lead(row)) > 0), *own


def _lead(row: GameRow) -> int:
    """The best even seat's rank less the best odd seat's. A loss ranks 0, a lesser win 1, and a full one 2."""
    even, odd = (bool(row[WINNERS] & seats) + bool(row[CHAMPIONS] & seats) for seats in (0b01010101, 0b10101010))
    return even - odd


def _summed(missions: Sequence[BySeed]) -> BySeed:
    return {agent: list(map(sum, zip(*(each[agent] for each in missions), strict=True))) for agent in missions[0]}
