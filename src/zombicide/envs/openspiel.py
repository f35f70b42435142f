"""Both games for OpenSpiel. Importing this module registers ``zombicide`` and ``eaten_by_zombies``."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, ClassVar
from urllib.parse import quote, unquote

import msgspec
import numpy as np

from zombicide._engine import registry
from zombicide._engine.arguments import whole_number
from zombicide._engine.state import CHANCE, State
from zombicide._util.names import unknown
from zombicide.content.rules import PRESETS, Rules
from zombicide.envs.extras import needs_extra
from zombicide.envs.games import first_state
from zombicide.envs.recall import DecisionRows, Recall, digest
from zombicide.envs.resampling import resampled_history
from zombicide.errors import ZombicideError

with needs_extra("openspiel"):
    import pyspiel

__all__ = ["EatenGame", "SpielState", "ZombicideGame"]

_Type = pyspiel.GameType
_MOVES_PER_ROUND = 2000  # OpenSpiel needs a bound on a game's length; see SpielState.is_terminal
_MOST_ROUNDS = 100_000
_RULES = {"mission": None} | {name: Rules(**switches) for name, switches in PRESETS.items()}
_QUOTED = "quoted:"
# OpenSpiel's game strings have no escapes, and read some texts as numbers or booleans.
_MISREAD = re.compile(rf"[,=()\n]|^{_QUOTED}|^([-+.0-9]+|[Tt]rue|[Ff]alse)$")


def _quoted(value: Any) -> Any:
    """A parameter in a form that survives in a game string."""
    return _QUOTED + quote(value) if isinstance(value, str) and _MISREAD.search(value) else value


def _unquoted(value: Any) -> Any:
    return unquote(value.removeprefix(_QUOTED)) if isinstance(value, str) and value.startswith(_QUOTED) else value


def _game_type(name: str, seats: range, parameters: Mapping[str, Any]) -> Any:
    kind, information = registry.by_name(name), _Type.Information
    return _Type(
        short_name=kind.long_name,
        long_name=kind.title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=information.IMPERFECT_INFORMATION if kind.has_secrets else information.PERFECT_INFORMATION,
        utility=_Type.Utility.IDENTICAL if kind.cooperative else _Type.Utility.GENERAL_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        min_num_players=seats[0],
        max_num_players=seats[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=kind.has_secrets,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters,
    )


class _Game(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel ships no types
    game_type: ClassVar[Any]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = {**self.game_type.parameter_specification, **(params or {})}
        given = {name: _unquoted(value) for name, value in given.items()}
        whole_number("max_rounds", given["max_rounds"], 1, _MOST_ROUNDS)
        self._build(given, first_state(**self._arguments(dict(given)), seed=0, chance="manual"))

    def _build(self, params: dict[str, Any], first: State) -> None:
        info = pyspiel.GameInfo(
            num_distinct_actions=first.num_actions,
            max_chance_outcomes=first._setup.num_ids - first.num_actions,
            num_players=first.players,
            min_utility=0.0,
            max_utility=1.0,
            max_game_length=_MOVES_PER_ROUND * params["max_rounds"],
        )
        super().__init__(self.game_type, info, {name: _quoted(value) for name, value in params.items()})
        self._params, self._first = params, first
        self._has_secrets = self.game_type.information == _Type.Information.IMPERFECT_INFORMATION

    def get_parameters(self) -> dict[str, Any]:
        return dict(self._params)

    def _arguments(self, params: dict[str, Any]) -> dict[str, Any]:
        """Turns OpenSpiel's flat parameters into the arguments of a game."""
        raise NotImplementedError

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> _Observer | None:
        """None for any kind of observation but all that one player knows."""
        if isinstance(iig_obs_type, Mapping):  # given no kind, OpenSpiel's C++ passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        if iig_obs_type is not None and not self._can_observe(iig_obs_type):
            return None
        if params:
            raise ZombicideError(f"an observer takes no parameters, but was given {', '.join(params)}")
        return _Observer(self._first, iig_obs_type is not None and iig_obs_type.perfect_recall, self._has_secrets)

    def make_observer(self, *arguments: Any) -> Any:
        # OpenSpiel's own method fails on an observer that is None.
        return super().make_observer(*arguments) if self.make_py_observer(*arguments) else None

    def _can_observe(self, kind: Any) -> bool:
        own_secrets = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return bool(kind.public_info and (own_secrets or not self._has_secrets))

    def __reduce__(self) -> tuple[Any, ...]:
        # The opening position holds the whole mission or all the cards, so no file is read again.
        return _unpickle_game, (type(self), self._params, self._first)


def _unpickle_game(kind: type[_Game], params: dict[str, Any], first: State) -> _Game:
    game: _Game = kind.__new__(kind)
    game._build(params, first)
    return game


def _unpickle_state(game: _Game, serialized: str) -> Any:
    return game.deserialize_state(serialized)


class ZombicideGame(_Game):
    """``pyspiel.load_game("zombicide")``.

    Its parameters are ``mission`` (a name or a path), ``players``, ``survivors`` (names between spaces), ``rules``
    (``mission``, ``default``, ``rulebook`` or ``second_edition``) and ``max_rounds``.
    """

    game_type = _game_type(
        "zombicide",
        range(1, 7),
        {"mission": "tutorial", "players": 1, "survivors": "", "rules": "mission", "max_rounds": 100},
    )

    def _arguments(self, params: dict[str, Any]) -> dict[str, Any]:
        if params["rules"] not in _RULES:
            raise ZombicideError(unknown("rules", params["rules"], _RULES))
        if not (kind := registry.for_mission(params["mission"])).has_missions:
            raise ZombicideError(f"{kind.title} is loaded as '{kind.long_name}'")
        return params | {"survivors": params["survivors"].split() or None, "rules": _RULES[params["rules"]]}


class EatenGame(_Game):
    """``pyspiel.load_game("eaten_by_zombies")``.

    Its parameters are those of :class:`zombicide.eaten.Game`. ``cards`` is a path, and ``swag_piles`` a count; to name
    the piles, give ``supply``, with spaces between the names.
    """

    game_type = _game_type(
        "eaten",
        range(2, 5),
        {
            "players": 2,
            "max_rounds": 100,
            "cards": "",
            "swag_piles": -1,
            "supply": "",
            "random_supply": False,
            "first": 0,
            "cleanup_before_losses": False,
            "zombie_turn_decay": "horde",
        },
    )

    def _arguments(self, params: dict[str, Any]) -> dict[str, Any]:
        named, count = params.pop("supply").split(), params["swag_piles"]
        if named and count != -1:
            raise ZombicideError("give either supply or swag_piles, not both")
        piles = named or (None if count == -1 else count)
        return params | {"mission": "eaten", "cards": params["cards"] or None, "swag_piles": piles}


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A position with explicit chance. Players' actions keep their ids; chance's are lowered by ``num_actions``."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._state = game._first.copy()
        self._moves_left: int = game.max_game_length()
        # Without secrets, every seat knows just the history.
        self._recall = Recall.at_start(game._first) if game._has_secrets else None

    @property
    def state(self) -> State:
        """An independent copy of the position, with manual chance."""
        return self._state.copy()

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self._state.to_act == CHANCE else self._state.to_act

    def is_terminal(self) -> bool:
        # Cutting the game off is what makes max_game_length a true bound. Random play uses a small part of it.
        return self._state.is_over or self._moves_left <= 0

    def returns(self) -> list[float]:
        return list(self._state.returns())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(id - self._state.num_actions, odds) for id, odds in self._state.chance_outcomes()]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """A state that the player cannot tell from this one, for IS-MCTS, with a ``history()`` that leads to it.

        All that the player has not seen is made up anew, in the past too.
        """
        seat, game = whole_number("player", player, 0, self._state.players - 1), self.get_game()
        if not game._has_secrets:
            same: SpielState = self.clone()
            return same
        real = tuple(self._id(move.player, move.action) for move in self.full_history())
        world = SpielState(game)
        for id in resampled_history(game._first, real, seat, Random(sampler())):
            world.apply_action(id - self._state.num_actions if world.is_chance_node() else id)
        return world

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._state.legal_ids())

    def _apply_action(self, action: int) -> None:
        self._state.step(self._id(self._state.to_act, action))
        self._moves_left -= 1

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self._state.action(self._id(player, action)))

    def _id(self, player: int | None, action: int) -> int:
        return action + self._state.num_actions if player == CHANCE else action

    def _updated_recall(self) -> Recall | None:
        # Brought up to date only when asked for, so that rollouts do not pay for it.
        if self._recall and self._recall.moves < self.move_number():
            moves = self.full_history()[self._recall.moves :]
            self._recall = self._recall.after([self._id(move.player, move.action) for move in moves])
        return self._recall

    def _information_state(self, player: int) -> str:
        seat = whole_number("player", player, 0, self._state.players - 1)
        recall = self._updated_recall()
        memory = recall.memories[seat].digest if recall else digest(self.history_str().encode())
        return f"player {seat}: {memory.hex()}"

    # OpenSpiel's own copying and pickling would load the game again from its parameters, and so from its file.

    def __copy__(self) -> Any:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_state, (self.get_game(), self.serialize())

    def __str__(self) -> str:
        return f"{self._state.outcome or self._state.prompt} [{self._state.key():016x}]"


class _Observer:
    """OpenSpiel's observer protocol. For an information state it gives a tensor only in a game with secrets."""

    def __init__(self, first: State, perfect_recall: bool, has_secrets: bool) -> None:
        self._perfect_recall = perfect_recall
        self._rows = DecisionRows(first) if perfect_recall and has_secrets else None
        spec = first.encoding_spec("flat")
        self._flat_size, recalled = spec.size, math.prod(self._rows.shape) if self._rows else 0
        self.tensor = np.zeros(spec.size + recalled, np.float32) if self._rows or not perfect_recall else None
        self.dict = {}
        if self.tensor is not None:
            self.dict = {
                name: self.tensor[part.start : part.stop].reshape(part.shape)
                for name, part in spec.parts.items()
                if part.stop > part.start
            }
            if self._rows:
                self.dict["decisions"] = self.tensor[spec.size :].reshape(self._rows.shape)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[: self._flat_size] = state._state.observe(player)
        if self._rows and (recall := state._updated_recall()):
            self._rows.write(recall.memories[player], player, self.dict["decisions"])

    def string_from(self, state: SpielState, player: int) -> str:
        if self._perfect_recall:
            return state._information_state(player)
        return msgspec.json.encode(state._state.view(player)).decode()


pyspiel.register_game(ZombicideGame.game_type, ZombicideGame)
pyspiel.register_game(EatenGame.game_type, EatenGame)
