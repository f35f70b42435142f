"""Everything that determines the games of a simulation. This is what is sent to other processes."""

import hashlib
import os
from dataclasses import dataclass
from typing import Any, NamedTuple

from zcore import recording
from zcore.batch.series import game_seed
from zombicide._engine import registry
from zombicide._engine.records import Reason
from zombicide._engine.setups import Setup
from zombicide._engine.state import State
from zombicide._files import FrozenDict
from zombicide._game import BaseGame
from zombicide._util.caching import cached_property
from zombicide._util.names import unknown
from zombicide.ai.simulation.seats import Seat, take_seats
from zombicide.errors import ZombicideError
from zombicide.missions import Mission
from zombicide.missions.effects import Lose
from zombicide.missions.scenario import effects


class Ending(NamedTuple):
    reason: Reason
    #: Which of the mission's losses or ``lose`` effects it was, in words; empty for any other reason.
    condition: str = ""


@dataclass(frozen=True)
class Experiment:
    setup: Setup
    seats: tuple[Seat, ...]
    seed: int
    max_rounds: int | None
    #: Whether each source of chance has a stream of its own. A ``Game`` cannot replay such games from their seeds.
    paired: bool = False

    @cached_property
    def mission(self) -> Mission | None:
        mission: Mission | None = self.setup.report_fields()["mission"]
        return mission

    @property
    def zones(self) -> tuple[str, ...]:
        return tuple(self.mission.board.zones) if self.mission else ()

    @property
    def seed_bits(self) -> int:
        return Setup.seed_bits(self.seed)

    def settings(self) -> dict[str, Any]:
        """The fields that a ``Report`` and a ``Comparison`` share."""
        played = self.setup.report_fields()
        own = {"game": self.setup.game, "players": len(self.seats), "seed": self.seed, "max_rounds": self.max_rounds}
        return {**played, **own, "options": FrozenDict(played["options"])}

    def seed_of(self, index: int) -> int:
        return game_seed(self.seed_bits, index)

    def agent_seed(self, index: int, asked: int) -> int:
        """For the dice that an agent imagines in this game, once agents have been asked so many times in it."""
        # Hashed, so that the generator that the agent gets says nothing about the game's seed.
        return int.from_bytes(hashlib.blake2b(f"{self.seed_bits} {index} {asked}".encode(), digest_size=8).digest())

    def blank_state(self) -> State:
        state: State = recording.begin(State, self.setup, 0, False)[0]
        return state

    def ending_of(self, state: State) -> tuple[Ending, bool]:
        """How a game ended, and whether all games that end for this reason have the same ending."""
        assert state.outcome is not None
        condition = self.setup.loss_condition(state)
        one_of_several = state.outcome.reason == Reason.LOSS_CONDITION and self._ways_to_lose > 1
        return Ending(state.outcome.reason, condition), not one_of_several

    @cached_property
    def _ways_to_lose(self) -> int:
        if self.mission is None:
            return 0
        return len(self.mission.losses) + sum(isinstance(effect, Lose) for effect in effects(self.mission))

    def replay(self, index: int, answers: list[int]) -> BaseGame[Any, Any]:
        """Rebuilds one of the games, with its whole story, from the players' answers."""
        game: BaseGame[Any, Any] = registry.by_name(self.setup.game).game.from_state(self.blank_state())
        game._begin(self.setup, self.seed_of(index), "auto")
        game.apply_all(map(self.setup.action, answers))
        return game


def make_experiment(
    mission: Any, agent: object, seed: int | None, budget: int | None, max_rounds: int | None, options: dict[str, Any]
) -> Experiment:
    """Checks the arguments that decide what is played."""
    options = {name: value for name, value in options.items() if value is not None}
    kind = registry.for_mission(mission)
    for name in options:
        if name not in kind.options:
            raise ZombicideError(unknown(f"option for {kind.name}", name, kind.options))
    if isinstance(agent, list | tuple) and agent and not hasattr(agent, "choose"):
        options.setdefault("players", len(agent))
    if seed is None:
        seed = int.from_bytes(os.urandom(6))
    game = kind.start(mission, seed=seed, max_rounds=max_rounds, **options)
    seats = take_seats(agent, game.players, budget)
    return Experiment(game._setup, seats, int(seed), None if max_rounds is None else int(max_rounds))
