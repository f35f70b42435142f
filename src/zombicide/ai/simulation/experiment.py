"""All that fixes the games of a simulation. It is what travels to other processes."""

import os
from dataclasses import dataclass
from typing import Any, NamedTuple

import zcore.game as core
from zcore.board import codes, queries
from zcore.search.series import game_seed
from zombicide import eaten
from zombicide._support.arguments import is_card_game
from zombicide._support.names import unknown
from zombicide._support.records import Reason
from zombicide._support.setups import Setup
from zombicide.ai.simulation.seats import Seat, take_seats
from zombicide.board.game import Game
from zombicide.board.setup import BoardSetup
from zombicide.errors import ZombicideError
from zombicide.game import BaseGame
from zombicide.missions import Mission
from zombicide.state import State

_BOARD_OPTIONS = ("players", "survivors", "rules")
_CARD_SWITCHES = ("swag_piles", "random_supply", "first", "cleanup_before_losses", "zombie_turn_decay")
_CARD_OPTIONS = ("players", "cards", "position", *_CARD_SWITCHES)


class Ending(NamedTuple):
    reason: Reason
    #: Which of the mission's own losing conditions it was, in words; empty for any other reason.
    condition: str = ""


@dataclass(frozen=True)
class Experiment:
    game_type: type[BaseGame[Any, Any]]
    setup: Setup
    seats: tuple[Seat, ...]
    seed: int
    max_rounds: int | None

    @property
    def mission(self) -> Mission | None:
        return self.setup.options.mission if isinstance(self.setup, BoardSetup) else None

    @property
    def zones(self) -> tuple[str, ...]:
        return tuple(self.mission.board.zones) if self.mission else ()

    @property
    def switches(self) -> dict[str, Any]:
        """The card game's, where they differ from the usual ones."""
        if self.mission:
            return {}
        chosen, usual = self.setup.options, eaten.Game(len(self.seats), seed=0)._setup.options
        return {name: getattr(chosen, name) for name in _CARD_SWITCHES if getattr(chosen, name) != getattr(usual, name)}

    @property
    def census(self) -> tuple[int, int, int] | None:
        """What the core is to count: deaths, by zone."""
        return (codes.Event.SURVIVOR_DIED, 2, len(self.zones)) if self.mission else None

    @property
    def seed_bits(self) -> int:
        return Setup.seed_bits(self.seed)

    def seed_of(self, index: int) -> int:
        return game_seed(self.seed_bits, index)

    def blank_state(self) -> State:
        state: State = core.begin(State, self.setup, 0, False)[0]
        return state

    def ending_of(self, state: State) -> tuple[Ending, bool]:
        """How a game has ended, and whether that holds for all games that end for the same reason."""
        losses = self.mission.losses if self.mission else ()
        if losses and (position := queries.pending(state))["head"]["ending"] == codes.Ending.LOSS_CONDITION:
            return Ending(Reason.LOSS_CONDITION, str(losses[position["loss"]])), len(losses) == 1
        assert state.outcome is not None
        return Ending(state.outcome.reason), True

    def retell(self, index: int, answers: list[int]) -> BaseGame[Any, Any]:
        """One of the games, with its whole story."""
        game = self.game_type.__new__(self.game_type)
        game._begin(self.setup, self.seed_of(index), "auto")
        game.apply_all(map(self.setup.action, answers))
        return game


def design(
    mission: Any, agent: object, seed: int | None, budget: int | None, max_rounds: int | None, options: dict[str, Any]
) -> Experiment:
    """Checks the arguments that decide what is played."""
    options = {name: value for name, value in options.items() if value is not None}
    of_cards = is_card_game(mission)
    known = _CARD_OPTIONS if of_cards else _BOARD_OPTIONS
    for name in options:
        if name not in known:
            raise ZombicideError(unknown(f"option for {'eaten' if of_cards else 'a mission'}", name, known))
    if isinstance(agent, list | tuple) and agent and not hasattr(agent, "choose"):
        options.setdefault("players", len(agent))
    if seed is None:
        seed = int.from_bytes(os.urandom(6))
    game: BaseGame[Any, Any]
    if of_cards:
        game = eaten.Game(seed=seed, max_rounds=max_rounds, **options)
    else:
        game = Game(mission, seed=seed, max_rounds=max_rounds, **options)
    seats = take_seats(agent, game.players, budget)
    return Experiment(type(game), game._setup, seats, int(seed), None if max_rounds is None else int(max_rounds))
