"""A position for search: no history, no events, integer actions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Self, overload
from zlib import crc32

import zcore.state as core
from zombicide._engine.arguments import chance_mode, safe_repr, whole_number
from zombicide._engine.codes import CHANCE
from zombicide._engine.encodings import Encoder, GraphArray, GraphSpec, ObservationPart, ObservationSpec
from zombicide._engine.generics import ActionT, PromptT, ViewT
from zombicide._engine.records import Action, Outcome
from zombicide._engine.setups import Setup
from zombicide.errors import SaveError, ZombicideError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["CHANCE", "BoardMap", "GraphArray", "GraphSpec", "ObservationPart", "ObservationSpec", "State"]

_CHECKSUM_SIZE = 4


class BoardMap(NamedTuple):
    """The board as arrays, with a row and a column for each zone. It shows the doors as they stood."""

    #: The zones' names, in the order of the rows.
    zones: tuple[str, ...]
    #: ``bool``: whether a figure can step from one to the other.
    adjacency: NDArray[np.bool_]
    #: ``int16``: the steps by open ways, or -1.
    distances: NDArray[np.int16]
    #: ``int16``: the same if every door were open.
    open_distances: NDArray[np.int16]
    #: ``int16``: the range at which the row's zone sees the column's, or -1.
    sight: NDArray[np.int16]


class State(core.State, Generic[PromptT, ViewT, ActionT]):
    """A position of either game, from :attr:`Game.state <zombicide.Game.state>`.

    An id means the same action at every position of one setup. One thread at a time may use a state.

    For a type checker, a game's state has that game's prompts, views and actions. A bare ``State`` has either game's.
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

    @property
    def mission(self) -> Any:
        """The :class:`~zombicide.Mission` being played, or ``"eaten"`` in the card game."""
        return self._names.arguments()[0]

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that set the game up, such as ``players`` and ``max_rounds``.

        ``Batch(state.mission, size, **state.options)`` can load this state, unless its chance is a real table's.
        """
        return self._names.arguments()[1]

    # These three make several calls into the core, so they read a copy, which no other thread can change in between.

    @property
    def prompt(self) -> PromptT | None:
        """The question that is waiting, as on the game; None once it is over."""
        prompt: PromptT | None = self._names.prompt(self.copy())
        return prompt

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None until it has."""
        return self._names.outcome(self.copy()) if self.is_over else None

    def view(self, player: int | None = None) -> ViewT:
        """What that seat, or with None a spectator, may know, as on the game."""
        view: ViewT = self._names.view(self.copy(), seat_of(self._names, player), 0)
        return view

    def action(self, id: int) -> ActionT:
        """The action that an id stands for."""
        action: ActionT = self._names.action(id)
        return action

    def action_id(self, action: Action | str | Mapping[str, Any]) -> int:
        """The id of an action, given as itself, its notation or its ``to_dict()``, legal here or not."""
        return self._names.action_id(action)

    def with_chance(self, chance: Literal["auto", "manual", "table"]) -> Self:
        """A copy whose rolls and draws are sampled (``"auto"``) or wait for :meth:`step` (``"manual"``).

        Only a state of a game that began with ``chance="table"`` can go back to that.
        """
        return core.with_chance(self, chance_mode(chance, self._names.chance_modes))

    @property
    def map(self) -> BoardMap | None:
        """Adjacency, distances and sight, as arrays. None in the card game."""
        found: BoardMap | None = self._names.map(self.copy())
        return found

    @overload
    def encoding_spec(self, encoding: Literal["flat"]) -> ObservationSpec: ...
    @overload
    def encoding_spec(
        self,
        encoding: Literal["graph", "compact"],
        padding: Mapping[str, int] | None = None,
        arrays: Iterable[str] | None = None,
    ) -> GraphSpec: ...
    def encoding_spec(
        self, encoding: str, padding: Mapping[str, int] | None = None, arrays: Iterable[str] | None = None
    ) -> ObservationSpec | GraphSpec:
        """What :meth:`observe` gives with these arguments."""
        return Encoder.of(self._names, encoding, padding, arrays).spec

    @overload
    def observe(
        self, player: int, out: NDArray[np.uint8] | None = None, *, encoding: Literal["flat"] = "flat"
    ) -> NDArray[np.uint8]: ...
    @overload
    def observe(
        self,
        player: int,
        *,
        encoding: Literal["graph", "compact"],
        padding: Mapping[str, int] | None = None,
        arrays: Iterable[str] | None = None,
    ) -> dict[str, NDArray[Any]]: ...
    def observe(
        self,
        player: int,
        out: Any = None,
        *,
        encoding: str = "flat",
        padding: Mapping[str, int] | None = None,
        arrays: Iterable[str] | None = None,
    ) -> Any:
        """What the player knows: a flat ``uint8`` array, which is written into ``out`` if given, or a graph's arrays.

        ``encoding``, ``padding`` and ``arrays`` are as for :class:`~zombicide.envs.Batch`. A graph comes whole.
        """
        setup = self._names
        if isinstance(encoding, str) and encoding == "flat" and padding is None and arrays is None:
            out = _output_array(out, setup.observation_size, "uint8")
            core.observe(self, player, out)
            return out
        encoder = Encoder.of(setup, encoding, padding, arrays)
        if out is not None:
            raise ZombicideError("out and padding do not go together, and only the flat encoding takes out")
        return encoder.observe(self, player)

    def mask(self, out: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
        """A ``bool`` for each id below :attr:`num_actions`: whether it is legal. All False unless a player is asked."""
        out = _output_array(out, self.num_actions, "bool", "int8", "uint8")
        core.mask(self, out.view("uint8"))
        return out

    def to_bytes(self) -> bytes:
        """The position, future dice included, for :meth:`from_bytes`. To keep a game for long, save it instead."""
        data = self._names.fingerprint + core.to_bytes(self)
        return data + crc32(data).to_bytes(_CHECKSUM_SIZE)

    def from_bytes(self, data: bytes | bytearray | memoryview | NDArray[np.uint8]) -> Self:
        """A new state from :meth:`to_bytes` of any state with this one's setup, in this release.

        Anything else raises :class:`~zombicide.SaveError`.
        """
        setup = self._names
        try:
            block = memoryview(data).tobytes()  # type: ignore[arg-type,unused-ignore]
        except (TypeError, ValueError):
            raise SaveError(f"from_bytes takes what to_bytes gave, not {safe_repr(data)}") from None
        body, checksum = block[:-_CHECKSUM_SIZE], block[-_CHECKSUM_SIZE:]
        if crc32(body).to_bytes(_CHECKSUM_SIZE) != checksum:
            raise SaveError("these bytes are damaged, or did not come from to_bytes")
        if not body.startswith(setup.fingerprint):
            raise SaveError("these bytes are a position of another setup, or from another release")
        try:
            return core.from_bytes(type(self), setup, body[len(setup.fingerprint) :])
        except ValueError as error:
            raise SaveError(f"these bytes are not a position: {error}") from None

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


core.adopt_methods(State, ["legal_ids", "step", "copy", "copy_from", "determinize", "rollout"])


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
