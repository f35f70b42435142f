"""A game's story: its answers, with the positions before them and the events after."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import zcore.game as core
from zombicide._support.codes import ANSWERED_BY
from zombicide._support.narration import RawEvent
from zombicide._support.records import Event
from zombicide._support.setups import Setup
from zombicide.state import CHANCE, State

#: How an edit begins in a log, where no action's notation does.
EDIT = "edit "
_ANSWERED = 0  # in every game, the event (0, id, player, how); see zcore/sink.pxd
_BY_GENERATOR = ANSWERED_BY.numbers["generator"]
_BLOCK = 256


class Step(NamedTuple):
    """One accepted answer or edit, and all that followed it up to the next prompt."""

    #: None for the step of the setup, which answers nothing and cannot be undone.
    before: State | None
    #: The answer or edit, if there is one, and then what the generator rolled and drew, in notation.
    entry: tuple[str, ...]
    #: Whether it used chance or showed another seat's hand, so that taking it back would be cheating.
    reveals: bool
    events: tuple[Event, ...]
    #: How many events the story has before these.
    offset: int


class Story:
    """An immutable list of steps. They are kept in blocks, which shorter and longer versions of a story share."""

    __slots__ = ("_blocks", "_length")

    def __init__(self, blocks: tuple[tuple[Step, ...], ...] = (), length: int = 0) -> None:
        self._blocks, self._length = blocks, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Step:
        block, place = divmod(range(self._length)[index], _BLOCK)
        return self._blocks[block][place]

    @property
    def has_setup(self) -> bool:
        """False for the story of a game that began at a given position."""
        return bool(self) and self[0].before is None

    def cut(self, length: int) -> "Story":
        """The first so many steps."""
        return Story(self._blocks, length)

    def extended(self, before: State | None, raw: Sequence[RawEvent], after: State, edit: str = "") -> "Story":
        """The story with one more step, made of the core's events between two positions."""
        setup, seat = after._setup, before.to_act if before else None
        answers = [event[1:] for event in raw if event[0] == _ANSWERED]
        entry = [edit] if edit else [setup.notation(answers[0][0])] if before else []
        entry += [setup.notation(id) for id, _, how in answers if how == _BY_GENERATOR]
        told = setup.narrate(raw, before, after)
        events = tuple(setup.narrate_edit(edit, told) if edit else told)
        reveals = any(player == CHANCE for _, player, _ in answers) or any(e._shows_hand_to(seat) for e in events)
        offset = self[-1].offset + len(self[-1].events) if self else 0
        step = Step(before, tuple(entry), reveals, events, offset)
        full, used = divmod(self._length, _BLOCK)
        last = self._blocks[full][:used] if used else ()
        return Story((*self._blocks[:full], (*last, step)), self._length + 1)

    def steps(self, start: int = 0) -> Iterator[Step]:
        """The steps from this index on."""
        for block in range(start // _BLOCK, (self._length + _BLOCK - 1) // _BLOCK):
            first = block * _BLOCK
            yield from self._blocks[block][max(start - first, 0) : self._length - first]

    def events(self, since: int) -> Iterator[Event]:
        """All but the first ``since`` events."""
        start = bisect_right(range(self._length), since, key=lambda index: self[index].offset) - 1
        for step in self.steps(max(start, 0)):
            yield from step.events[max(since - step.offset, 0) :]


class Moment(NamedTuple):
    """All of a game that changes. It is replaced whole, so no thread, fork or Ctrl-C can see half a change."""

    state: State
    story: Story
    revision: int

    @staticmethod
    def opening(setup: Setup, seed: int, manual: int) -> "Moment":
        """A new game at its first prompt."""
        state, events = core.begin(State, setup, setup.seed_bits(seed), manual)
        return Moment(state, Story().extended(None, events, state), 0)

    def after(self, id: int) -> "Moment":
        """The game with one more answer played. Raises if it is not legal."""
        state = self.state.copy()
        return Moment(state, self.story.extended(self.state, core.play(state, id), state), self.revision + 1)

    def after_edit(self, edit: str) -> "Moment":
        """The game with an edit applied. Raises if it cannot be."""
        state = self.state.copy()
        raw = state._setup.play_edit(state, edit)
        return Moment(state, self.story.extended(self.state, raw, state, edit), self.revision + 1)
