"""What a game provides on top of its compiled setup."""

import pickle
import struct
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from importlib import import_module
from typing import Any, ClassVar

import msgspec

import zcore.state as core
from zcore.state import State
from zombicide._engine.codec import Codec
from zombicide._engine.codes import CHANCE, ENDINGS, GAME_OVER, Numbering
from zombicide._engine.narration import RawEvent
from zombicide._engine.records import Event, Outcome
from zombicide._engine.schema import Schema
from zombicide._engine.state_errors import StateErrors
from zombicide._util.caching import cached_property
from zombicide.errors import IllegalAction, Refusal, ZombicideError

#: An array of an encoding: its name, type, axes, a blank row whose keys are its features, and meaning.
ArrayRow = tuple[str, str, tuple[str | int, ...], dict[str, Any] | None, str]


class Saved(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The base of the typed parts of a save."""


class Setup(StateErrors):
    """What each game adds to its compiled tables. Setups are immutable, and equal if their options are."""

    #: The game's name in saves.
    game: ClassVar[str]
    #: Whether an event can hold what some seats may not see.
    has_secrets: ClassVar[bool] = True
    #: Rises when the meaning of the observation changes.
    observation_version: ClassVar[int]
    schema: ClassVar[Schema]
    #: All that the setup was made from.
    options: Hashable
    chance_modes: tuple[str, ...] = ("auto", "manual")
    #: By the core's number.
    prompt_kinds: ClassVar[tuple[str | None, ...]]
    #: For each field of the graph encoding that is an array, a word for each of its places.
    feature_words: ClassVar[Mapping[str, Sequence[str | None]]] = {}

    def prompt(self, state: State) -> Any:
        raise NotImplementedError

    def view(self, state: State, player: int | None, revision: int) -> Any:
        raise NotImplementedError

    def outcome(self, state: State) -> Outcome | None:
        raise NotImplementedError

    def map(self, state: State) -> Any:
        """The board as arrays, if the game has one."""
        return None

    def narrate(self, events: list[RawEvent], before: State | None, after: State) -> list[Event]:
        """Names the events between two states. They may hold secrets."""
        raise NotImplementedError

    def play_edit(self, state: State, edit: str) -> list[RawEvent]:
        """The game's own part of ``story.play_edit``."""
        raise IllegalAction(Refusal.MALFORMED, "this game has no edits")

    def narrate_edit(self, edit: str, events: list[Event], before: State) -> list[Event]:
        """Adds what only the edit knows to the events that it caused."""
        raise NotImplementedError

    def arguments(self) -> tuple[Any, dict[str, Any]]:
        """The ``mission`` and the keywords that ask for this setup."""
        raise NotImplementedError

    # For saves. The data is by names, never by ids. On the way in it is plain JSON, for msgspec.convert to
    # check; any ValueError, TypeError, LookupError or OverflowError becomes a SaveError.

    def options_to_data(self) -> Saved:
        """All that the setup was made from, custom content included."""
        raise NotImplementedError

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Setup":
        """The inverse of options_to_data. It opens no file."""
        raise NotImplementedError

    def is_checkpoint(self, state: State) -> bool:
        """Whether the position is of the simple sort that a save notes, in case its log ceases to lead there."""
        raise NotImplementedError

    def tests_a_hand(self, state: State, seat: int | None) -> bool:
        """Whether that seat could learn of another's hand just because the game goes on after the next answer."""
        return False

    def without_secrets(self, notation: str) -> str:
        """A logged answer as every seat may read it."""
        return notation

    @cached_property
    def codec(self) -> Codec:
        return Codec(self.schema, self.axes(), self.layout)

    def axes(self) -> Mapping[str, Numbering]:
        """The names along each axis of the schema."""
        raise NotImplementedError

    def position_to_data(self, state: State) -> dict[str, Any]:
        """All but the generator and the mode of chance."""
        head = core.head(state)
        asked = head["to_act"] if head["to_act"] >= 0 else None
        named = {"round": head["round"], "prompt": self.prompt_kinds[head["prompt"]], "asked": asked}
        named["ending"] = ENDINGS.names[head["ending"]]
        fields: dict[str, Any] = self.codec.read(core.to_bytes(state))
        return {key: value for key, value in named.items() if value is not None} | fields

    def position_from_data(self, data: dict[str, Any], rng: int, manual: int) -> bytes:
        """The inverse of position_to_data, as bytes for ``zcore.state.from_bytes`` to complete and check."""
        fields = dict(data)
        prompt, asked, ending = (fields.pop(key, None) for key in ("prompt", "asked", "ending"))
        to_act = GAME_OVER if ending else CHANCE if asked is None else asked
        head = rng, manual, self.prompt_kinds.index(prompt), to_act, ENDINGS.numbers[ending], fields.pop("round")
        block = self.codec.write(fields)
        try:
            struct.pack_into("<QBBbBI", block, 0, *head)  # A Head of protocol.pxd
        except struct.error:
            raise ValueError("the round or the seat asked is out of range") from None
        return bytes(block)

    def reader_names(self) -> dict[str, tuple[Any, ...]]:
        """The names of the numbers that the game's ``readers.pxd`` gives."""
        raise NotImplementedError

    # For simulations.

    def report_fields(self) -> dict[str, Any]:
        """The fields of a ``Report`` that say what was played."""
        return {"mission": None, "rules": None, "survivors": (), "options": {}}

    def deaths_by_zone(self) -> tuple[int, int, int] | None:
        """How to count deaths by zone: the kind of event, the zone's place in it, and the number of zones."""
        return None

    def loss_condition(self, state: State) -> str:
        """The mission's own losing condition that ended the game, in words; empty if none did."""
        return ""

    # For pickles, and positions as bytes.

    def recipe(self) -> tuple[Callable[..., "Setup"], tuple[Any, ...]]:
        """A function that makes this setup, and its arguments."""
        raise NotImplementedError

    @cached_property
    def fingerprint(self) -> bytes:
        """Differs between setups, and between releases."""
        # Encoded as a dict, because msgspec omits a struct's defaults by identity, which unpickling changes.
        options = msgspec.structs.asdict(self.options_to_data())
        made_from = import_module("zombicide").__version__, self.game, self.position_size, options
        return blake2b(msgspec.json.encode(made_from, order="deterministic"), digest_size=8).digest()

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self.recipe())

    def compact_arrays(self) -> tuple[int, list[ArrayRow]]:
        """The version of the compact encoding, and its arrays."""
        raise ZombicideError("only the board game has the compact encoding, and a bot that takes a network")

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._pickled,)

    def __eq__(self, other: object) -> bool:
        return (self is other or self.options == other.options) if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.options)


@lru_cache(maxsize=256)
def _unpickle(recipe: bytes) -> Setup:
    """The states in a replay buffer share a few setups, each of which takes milliseconds to check and compile."""
    make, arguments = pickle.loads(recipe)
    setup: Setup = make(*arguments)
    return setup
