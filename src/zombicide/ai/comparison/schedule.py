"""Which games a comparison plays with each seed, and the sums of their results. Agents are known by their numbers."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from zombicide._engine import registry
from zombicide.ai.agents import never_cancelled
from zombicide.ai.simulation.chunks import results_of
from zombicide.ai.simulation.experiment import Experiment
from zombicide.ai.simulation.seats import Seat

Pair = tuple[int, int]


@dataclass
class Scores:
    """Sums over seeds. They are whole numbers, so they do not depend on how the seeds were split."""

    #: The number of seeds.
    games: int = 0
    seconds: float = 0.0
    #: For each agent, the number of seeds with each count of wins.
    wins: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    #: For each pair, the number of seeds with each two counts of wins.
    pairs: defaultdict[Pair, Counter[Pair]] = field(default_factory=lambda: defaultdict(Counter))
    #: For each agent, its games that were cut off.
    truncated: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Scores") -> None:
        self.games += other.games
        self.truncated.update(other.truncated)
        for agent, counts in other.wins.items():
            self.wins[agent].update(counts)
        for pair, paired in other.pairs.items():
            self.pairs[pair].update(paired)


@dataclass(frozen=True)
class Schedule:
    #: What is played. Its own seats are not used.
    experiment: Experiment
    agents: Sequence[Seat]

    @property
    def cooperative(self) -> bool:
        return registry.by_name(self.experiment.setup.game).cooperative

    @property
    def pairs(self) -> list[Pair]:
        return list(combinations(range(len(self.agents)), 2))

    @property
    def tries_in_a_pair(self) -> int:
        """With one seed, the wins that an agent can have when it is set against one other."""
        return 1 if self.cooperative else 2

    @property
    def tries(self) -> int:
        """With one seed, all the wins that an agent can have."""
        return 1 if self.cooperative else self.tries_in_a_pair * (len(self.agents) - 1)

    def play(self, start: int, seeds: int, cancelled: Callable[[], bool] = never_cancelled) -> Scores:
        """Plays all the games of the seeds from number ``start`` on."""
        began, scores = time.perf_counter(), Scores(seeds)
        play_seeds = self._play_in_turn if self.cooperative else self._play_round_robin
        play_seeds(scores, start, cancelled)
        scores.seconds = time.perf_counter() - began
        return scores

    def _play_in_turn(self, scores: Scores, start: int, cancelled: Callable[[], bool]) -> None:
        """Each agent plays the whole team."""
        wins = []
        for agent, seat in enumerate(self.agents):
            experiment = replace(self.experiment, seats=(seat,) * len(self.experiment.seats))
            results = results_of(experiment, start, scores.games, cancelled)
            wins.append([int(any(ranks)) for ranks, _ in results])
            scores.wins[agent].update(wins[agent])
            scores.truncated[agent] = sum(cut_off for _, cut_off in results)
        for first, second in self.pairs:
            scores.pairs[first, second].update(zip(wins[first], wins[second], strict=True))

    def _play_round_robin(self, scores: Scores, start: int, cancelled: Callable[[], bool]) -> None:
        """Two agents take alternate seats, and then change places, so that each has every seat once.

        A game goes to the one whose best seat did better, and to neither if they did equally well.
        """
        totals = [[0] * scores.games for _ in self.agents]
        for pair in self.pairs:
            wins = {agent: [0] * scores.games for agent in pair}
            for turn in range(2):
                seating = [pair[(seat + turn) % 2] for seat in range(len(self.experiment.seats))]
                seats = tuple(self.agents[agent] for agent in seating)
                results = results_of(replace(self.experiment, seats=seats), start, scores.games, cancelled)
                for seed, (ranks, _) in enumerate(results):
                    if lead := max(ranks[0::2]) - max(ranks[1::2]):
                        winner = seating[0 if lead > 0 else 1]
                        wins[winner][seed] += 1
                        totals[winner][seed] += 1
                scores.truncated.update(dict.fromkeys(pair, sum(cut_off for _, cut_off in results)))
            scores.pairs[pair].update(zip(*wins.values(), strict=True))
        for agent, counts in enumerate(totals):
            scores.wins[agent].update(counts)
