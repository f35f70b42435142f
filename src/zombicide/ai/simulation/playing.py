"""Playing the games of an experiment: one after another, or many abreast for an agent that searches in batches."""

from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from typing import Any, NamedTuple

from zcore.batch.series import Need, Series
from zombicide._board.network import core_of
from zombicide._engine import registry
from zombicide._engine.state import State
from zombicide.ai.search_agent import SearchAgent
from zombicide.ai.simulation.experiment import Ending, Experiment
from zombicide.ai.simulation.seats import batch_size, fresh_agents

#: One game as the core reports it. Plain tuples, since there are millions.
GameRow = tuple[int, int, int, int, int, int, int]
LABEL, ROUND, WINNERS, CHAMPIONS, DECISIONS, DEATHS, PROGRESS = range(7)
FULL_PROGRESS = 10**6  # the core counts progress in millionths
#: How the note begins that is added to an agent's exception.
BLAME = "It came from the agent"

_ANSWER, _LABEL = int(Need.ANSWER), int(Need.LABEL)

#: A series being played. It yields a batched agent, a position and a seed for the search, and is sent the answer.
_Playing = Generator[tuple[SearchAgent, State, int], Any, None]


class Played(NamedTuple):
    rows: list[GameRow]
    #: By the rows' labels.
    endings: dict[int, Ending]
    #: By the zone's number.
    deaths: list[int]
    #: Gives the kept answers of a game, counted from the first of these.
    answers: Callable[[int], list[int]]


class GameRunner:
    """Plays runs of games. A game depends only on its number.

    With ``until``, one thread must ask for the games below that number, in order. Later games then fill the batches
    while the last of a run are finished.
    """

    def __init__(self, experiment: Experiment, until: int = 0) -> None:
        self.experiment, self._until = experiment, until
        self._labels: dict[Ending, int] = {}
        self._next = 0
        self._finished: dict[int, Series] = {}
        self._waiting: dict[SearchAgent, list[tuple[_Playing, State, int]]] = {
            seat.batched: [] for seat in experiment.seats if seat.batched
        }

    def play(self, start: int, games: int, keep: int, losses_only: bool, cancelled: Callable[[], bool]) -> Played:
        """Keeps the answers of at least the first ``keep`` games; with ``losses_only``, of the first that are lost."""
        runner = self if self._until else GameRunner(self.experiment)  # Threads may share this one.
        return runner._play(start, games, keep, losses_only, cancelled)

    def _play(self, start: int, games: int, keep: int, losses_only: bool, cancelled: Callable[[], bool]) -> Played:
        experiment = self.experiment
        blank, deaths = experiment.blank_state(), experiment.setup.deaths_by_zone()
        policies, seed_bits = [seat.policy for seat in experiment.seats], experiment.seed_bits

        networks = tuple(core_of(seat.network, experiment.setup) for seat in experiment.seats)

        def begin(first: int, count: int) -> None:
            series = Series(
                blank, seed_bits, first, count, policies, deaths, keep, losses_only, experiment.paired, networks
            )
            self._resume(self._playing(series, cancelled), None)

        if not batch_size(experiment.seats):
            begin(start, games)
            series = self._finished.pop(start)
            return Played(series.rows(), self._endings(), series.counts(), series.answers)

        self._next = max(self._next, start)
        for number in range(start, start + games):
            while number not in self._finished:
                agent = max(self._waiting, key=lambda agent: len(self._waiting[agent]) / agent._batch_size)
                if len(self._waiting[agent]) < agent._batch_size and self._next < max(start + games, self._until):
                    begin(self._next, 1)
                    self._next += 1
                else:
                    self._search(agent)
        each = [self._finished.pop(number) for number in range(start, start + games)]
        counts = list(map(sum, zip(*(series.counts() for series in each), strict=True)))
        return Played([series.rows()[0] for series in each], self._endings(), counts, lambda n: each[n].answers(0))

    def _endings(self) -> dict[int, Ending]:
        return {label: ending for ending, label in self._labels.items()}

    def _search(self, agent: SearchAgent) -> None:
        """Answers the games that have waited longest for this agent."""
        waiting = self._waiting[agent]
        size = agent._batch_size if len(waiting) >= agent._batch_size else _usual_size(len(waiting))
        games, states, seeds = zip(*waiting[:size], strict=True)
        del waiting[:size]
        try:
            actions = agent._search(states, seeds).actions.tolist()
        except Exception as error:
            seat = states[0].to_act
            error.add_note(f"{BLAME} in seat {seat}, {self.experiment.seats[seat].name}.")
            raise
        for game, action in zip(games, actions, strict=True):
            self._resume(game, action)

    def _resume(self, game: _Playing, action: int | None) -> None:
        try:
            agent, state, seed = game.send(action)
        except StopIteration:
            return
        self._waiting[agent].append((game, state, seed))

    def _playing(self, series: Series, cancelled: Callable[[], bool]) -> _Playing:
        experiment, first = self.experiment, series.index
        has_secrets = registry.by_name(experiment.setup.game).has_secrets
        batched = [seat.batched for seat in experiment.seats]
        game, agents, asked, search_seed = None, {}, 0, 0
        while need := series.advance():
            if cancelled():
                raise CancelledError
            if need == _LABEL:
                ending, for_all = experiment.ending_of(series.state())
                series.label(self._labels.setdefault(ending, len(self._labels) + 1), for_all)
            if need != _ANSWER:
                continue
            if game != series.index:
                game, asked = series.index, 0
                agents = fresh_agents(experiment.seats, experiment.seed_of(game), has_secrets, cancelled)
                search_seed = experiment.agent_seed(game, 0) >> 1  # with room to count up
            state = series.state()
            seat = state.to_act
            if (agent := batched[seat]) is not None:  # The search itself forgets the dice and the other hands.
                legal = state.legal_ids()
                series.answer(legal[0] if len(legal) == 1 else (yield agent, state, search_seed + asked))
            else:
                try:
                    series.answer(agents[seat].choose(state.determinize(seat, experiment.agent_seed(game, asked))))
                except Exception as error:
                    name = experiment.seats[seat].name
                    error.add_note(f"{BLAME} in seat {seat}, {name}, in game {game} of seed {experiment.seed}.")
                    raise
            asked += 1
        self._finished[first] = series


def _usual_size(games: int) -> int:
    """Rounds down to 1, 2, 3, 4, 6, 8, 12 and so on, since each size needs a search, and perhaps a network, built."""
    spare_bits = max(games.bit_length() - 2, 0)
    return games >> spare_bits << spare_bits
