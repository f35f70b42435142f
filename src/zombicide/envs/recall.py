"""What each seat of the card game has seen so far, for OpenSpiel's information states."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from zombicide import eaten
from zombicide._eaten.events import Answered
from zombicide._engine.records import Event
from zombicide._engine.state import State

#: How many decisions an information-state tensor recalls.
RECALLED = 32


class Memory(NamedTuple):
    """One seat's."""

    #: Of all that it has seen.
    digest: bytes
    #: The last decisions of all the seats, as it saw them, the latest first.
    decisions: tuple[Answered, ...] = ()


class Recall(NamedTuple):
    """The memories at one position of a game with manual chance. It is never changed, so copies can share it."""

    state: State
    #: How many moves led to the position, chance's included.
    moves: int
    memories: tuple[Memory, ...]

    @classmethod
    def at_start(cls, state: State) -> Recall:
        return cls(state, 0, (Memory(digest(b"")),) * state.players)

    def after(self, ids: Sequence[int]) -> Recall:
        """The memories once these ids have been played."""
        game = eaten.Game.from_state(self.state)
        game.apply_all(map(self.state.action, ids))
        memories = tuple(_remember(memory, game.events(player=seat)) for seat, memory in enumerate(self.memories))
        return Recall(game.state, self.moves + len(ids), memories)

    def __deepcopy__(self, memo: object) -> Recall:
        return self


class DecisionRows:
    """Writes each decision as a row, with a 1 for its seat, for its verb, and for each further word of its notation."""

    def __init__(self, state: State) -> None:
        self._players = state.players
        spelt = [_words(str(state.action(id))) for id in range(state.num_actions)]
        words = sorted({word for each in spelt for word in each})
        self._columns = {word: column for column, word in enumerate(words, state.players)}
        self.shape = RECALLED, state.players + len(words)

    def write(self, memory: Memory, seat: int, out: NDArray[np.float32]) -> None:
        out[:] = 0
        for row, decision in zip(out, memory.decisions, strict=False):
            row[((decision.player or 0) - seat) % self._players] = 1
            row[[self._columns[word] for word in _words(decision.action)]] = 1


def _words(notation: str) -> list[tuple[bool, str]]:
    """Each word but the ``?`` of a hidden card, after whether it follows the verb: ``discard`` can be either."""
    return [(place > 0, word) for place, word in enumerate(notation.split()) if word != "?"]


def digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()


def _remember(memory: Memory, events: Iterable[Event]) -> Memory:
    # Minor events and chance's answers are left out. A draw with one possible card makes no chance node, so they would
    # reveal something about a hidden deck. Other events tell each seat the cards that it saw.
    seen, decisions = memory
    for event in events:
        if isinstance(event, Answered) and event.player is not None:
            decisions = (event, *decisions[: RECALLED - 1])
        elif event.minor:
            continue
        seen = digest(seen + msgspec.json.encode(event))
    return Memory(seen, decisions)
