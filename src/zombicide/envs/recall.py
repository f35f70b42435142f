"""What each seat of the card game has seen so far, as digests: OpenSpiel's information states."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from zombicide import eaten
from zombicide._eaten.events import Answered
from zombicide._engine.records import Event
from zombicide._engine.state import State


class Recall(NamedTuple):
    """The memories at one position of a game with manual chance. It is never changed, so copies can share it."""

    state: State
    #: How many moves led to the position, chance's included.
    moves: int
    #: A digest for each seat.
    memories: tuple[bytes, ...]

    @classmethod
    def at_start(cls, state: State) -> Recall:
        return cls(state, 0, (digest(b""),) * state.players)

    def after(self, ids: Sequence[int]) -> Recall:
        """The memories once these ids have been played."""
        game = eaten.Game.from_state(self.state)
        game.apply_all(map(self.state.action, ids))
        memories = tuple(_remember(memory, game.events(player=seat)) for seat, memory in enumerate(self.memories))
        return Recall(game.state, self.moves + len(ids), memories)

    def __deepcopy__(self, memo: object) -> Recall:
        return self


def digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()


def _remember(memory: bytes, events: Iterable[Event]) -> bytes:
    # Minor events and chance's answers are left out. A draw with one possible card makes no chance node, so they would
    # reveal something about a hidden deck. Other events tell each seat the cards that it saw.
    for event in events:
        if not event.minor or (isinstance(event, Answered) and event.player is not None):
            memory = digest(memory + msgspec.json.encode(event))
    return memory
