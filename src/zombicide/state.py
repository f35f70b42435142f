"""A position for search: no history, no events, integer actions."""

from __future__ import annotations

from collections.abc import Mapping
from math import prod
from typing import TYPE_CHECKING, Any, Literal, Self

import zcore.game as core
from zombicide._files import FrozenDict
from zombicide._support.arguments import chance_mode, whole_number
from zombicide._support.codes import CHANCE
from zombicide._support.records import Action, Outcome, Record
from zombicide._support.setups import Setup
from zombicide.errors import SaveError, ZombicideError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["CHANCE", "ObservationPart", "ObservationSpec", "State"]


class ObservationPart(Record, frozen=True):
    """A stretch of an observation: ``observation[part.start:part.stop].reshape(part.shape)``."""

    start: int
    stop: int
    shape: tuple[int, ...]
    meaning: str


class ObservationSpec(Record, frozen=True):
    """The layout of the flat ``uint8`` array of :meth:`State.observe`. It is the same for all states of one setup."""

    #: Rises when a release changes the layout or its meaning.
    version: int
    size: int
    parts: Mapping[str, ObservationPart]


class State(core.State):
    """A position of either game, from :attr:`Game.state <zombicide.Game.state>`.

    An id means the same action at every position of one setup. One thread at a time may use a state.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def _setup(self) -> Setup: ...

    def __init__(self) -> None:
        raise TypeError("take a State from Game.state")

    @property
    def _names(self) -> Setup:
        """The setup. Unlike ``_setup``, this raises if the state is uninitialized or in use by another thread."""
        _ = self.is_over
        return self._setup

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._names.players

    # These three make several calls into the core, so they read a copy, which no other thread can change in between.

    @property
    def prompt(self) -> Any:
        """The question that is waiting, as on the game; None once it is over."""
        return self._names.prompt(self.copy())

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None until it has."""
        return self._names.outcome(self.copy()) if self.is_over else None

    def view(self, player: int | None = None) -> Any:
        """What that seat, or with None a spectator, may know, as on the game."""
        return self._names.view(self.copy(), seat_of(self._names, player), 0)

    def action(self, id: int) -> Action:
        """The action that an id stands for."""
        return self._names.action(id)

    def action_id(self, action: Action | str | Mapping[str, Any]) -> int:
        """The id of an action, given as itself, its notation or its ``to_dict()``, legal here or not."""
        return self._names.action_id(action)

    def with_chance(self, chance: Literal["auto", "manual", "table"]) -> Self:
        """A copy whose rolls and draws are sampled (``"auto"``) or wait for :meth:`step` (``"manual"``).

        Only a state of a game that began with ``chance="table"`` can go back to that.
        """
        return core.with_chance(self, chance_mode(chance, self._names.chance_modes))

    @property
    def observation_spec(self) -> ObservationSpec:
        """The names and places of the parts of :meth:`observe`."""
        parts, start = {}, 0
        for name, shape, meaning in self._names.observation_parts:
            parts[name] = ObservationPart(start, start + prod(shape), shape, meaning)
            start = parts[name].stop
        return ObservationSpec(self._setup.observation_version, start, FrozenDict(parts))

    def observe(self, player: int, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
        """What the player knows, as a flat ``uint8`` array. It is written into ``out``, if given."""
        out = _output_array(out, self._names.observation_size, "uint8")
        core.observe(self, player, out)
        return out

    def mask(self, out: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
        """A ``bool`` for each id below :attr:`num_actions`: whether it is legal. All False unless a player is asked."""
        out = _output_array(out, self.num_actions, "bool", "int8", "uint8")
        core.mask(self, out.view("uint8"))
        return out

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._names, core.to_bytes(self))

    def __repr__(self) -> str:
        try:
            return f"<State: {self.outcome or self.prompt}>"
        except (TypeError, RuntimeError):
            return "<State, not in a condition to be read>"


def seat_of(setup: Setup, player: object) -> int | None:
    """Checks a ``player`` argument that may be None for a spectator."""
    if player is None:
        return None
    try:
        return whole_number("player", player, 0, setup.players - 1)
    except ZombicideError:
        raise setup.no_such_player(player) from None


def _output_array(out: Any, size: int, *dtypes: str) -> NDArray[Any]:
    import numpy as np  # Most programs never need it, and it is slow to load.

    if out is None:
        return np.empty(size, dtypes[0])
    if not (isinstance(out, np.ndarray) and out.shape == (size,) and out.dtype in dtypes and out.flags.carray):
        raise ZombicideError(f"out must be a writable, contiguous {dtypes[0]} array of shape ({size},)")
    return out


def _unpickle(setup: Setup, position: bytes) -> State:
    try:
        return core.from_bytes(State, setup, position)
    except (TypeError, ValueError) as error:
        raise SaveError(f"the pickled state is damaged, or from another release: {error}") from None
