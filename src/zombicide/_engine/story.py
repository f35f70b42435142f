"""A game's story: its answers, with the positions before them and the events after."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter

from msgspec import Struct

from zcore import recording
from zombicide._engine.narration import RawEvent
from zombicide._engine.records import Answered, Event
from zombicide._engine.setups import Setup
from zombicide._engine.state import State
from zombicide._text.messages import message
from zombicide.errors import IllegalAction, Refusal

#: How an edit begins in a log, where no action's notation does.
EDIT = "edit "
#: The edit by which a seat gives up, which its number follows.
GIVE_UP = EDIT + "give up "
_BLOCK = 256

#: In notation: an answer or an edit, if there is one, and then what the generator rolled and drew.
Entry = tuple[str, ...]


class Step(Struct, frozen=True, gc=False):
    """One accepted answer or edit, and all that followed it up to the next prompt."""

    #: None for the step of the setup, which answers nothing and cannot be undone.
    before: State | None
    entry: Entry
    events: tuple[Event, ...]
    #: How many events the story has before these.
    offset: int
    #: In place of ``entry``: those of a save's log that no longer play as they did. The position jumps over them.
    unplayed: tuple[Entry, ...] = ()
    #: Whether the position after it, with its generator, was taken from a save.
    restored: bool = False

    @property
    def player(self) -> int | None:
        """The seat whose decision it was, or CHANCE. None for the setup."""
        if self.entry and self.entry[0].startswith(GIVE_UP):
            return int(self.entry[0].removeprefix(GIVE_UP))
        return self.before.to_act if self.before else None

    @property
    def is_edit(self) -> bool:
        return bool(self.entry) and self.entry[0].startswith(EDIT) and not self.entry[0].startswith(GIVE_UP)

    @property
    def reveals(self) -> bool:
        """Whether it used chance or showed another seat's card, so that taking it back would be cheating."""
        return self.reveals_to(self.player)

    def reveals_to(self, seat: int | None) -> bool:
        if self.before and self.before._setup.tests_a_hand(self.before, seat):
            return True
        return any(
            (isinstance(each, Answered) and each.player is None) or each._shows_hand_to(seat) for each in self.events
        )


class Story(Struct, eq=False, gc=False):
    """An immutable list of steps. They are kept in blocks, which shorter and longer versions of a story share.

    A block only ever grows, so a story's own part of it never changes.
    """

    _blocks: tuple[list[Step], ...] = ()
    _length: int = 0
    event_count: int = 0

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Step:
        block, place = divmod(range(self._length)[index], _BLOCK)
        return self._blocks[block][place]

    @property
    def has_setup(self) -> bool:
        """False for the story of a game that began at a given position."""
        return bool(self) and self[0].before is None

    def last_events(self) -> tuple[Event, ...]:
        index = self._length - 1
        return self._blocks[index // _BLOCK][index % _BLOCK].events

    def cut(self, length: int) -> "Story":
        """The first so many steps."""
        return Story(self._blocks, length, self[length].offset) if length < self._length else self

    def extended(self, before: State | None, raw: list[RawEvent], after: State, edit: str = "") -> "Story":
        """The story with one more step, made of the core's events between two positions."""
        setup = after._setup
        entry: Entry = (edit,) if edit else (setup.notation(raw[0][1]),) if before else ()
        if generated := recording.generated_answers(raw):
            entry += tuple(map(setup.notation, generated))
        told = setup.narrate(raw, before, after)
        if edit and before and not edit.startswith(GIVE_UP):
            told = setup.narrate_edit(edit, told, before)
        return self.with_step(Step(before, entry, tuple(told), self.event_count))

    def with_step(self, step: Step) -> "Story":
        blocks, full, used = self._blocks, self._length // _BLOCK, self._length % _BLOCK
        last = blocks[full] if used else []
        if len(last) == used:
            last.append(step)
        if not used or last[used] is not step:  # Another version has gone on differently, perhaps in another thread.
            blocks = (*blocks[:full], [*last[:used], step])
        return Story(blocks, self._length + 1, step.offset + len(step.events))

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


def play_edit(state: State, edit: str) -> list[RawEvent]:
    """Applies an edit, given as a save's log holds it, in place. If that raises, the state is of no use."""
    if state.is_over:
        raise IllegalAction(Refusal.GAME_IS_OVER, message("the game is over"))
    for seat in range(state.players):
        if edit == f"{GIVE_UP}{seat}":
            state._setup.give_up(state, seat)
            return []
    return state._setup.play_edit(state, edit)


class Moment(Struct, frozen=True, eq=False, gc=False):
    """All of a game that changes. It is replaced whole, so no thread, fork or Ctrl-C can see half a change."""

    state: State
    story: Story
    revision: int
    #: Each undo's revision, and how many events it left. One is dropped when a later one leaves no more.
    undos: tuple[tuple[int, int], ...] = ()

    @staticmethod
    def opening(setup: Setup, seed: int, manual: int) -> "Moment":
        """A new game at its first prompt."""
        state, events = recording.begin(State, setup, setup.seed_bits(seed), manual)
        return Moment(state, Story().extended(None, events, state), 0)

    def after(self, id: int) -> "Moment":
        """The game with one more answer played. Raises if it is not legal."""
        state = self.state.copy()
        story = self.story.extended(self.state, recording.play(state, id), state)
        return Moment(state, story, self.revision + 1, self.undos)

    def after_edit(self, edit: str) -> "Moment":
        """The game with an edit applied. Raises if it cannot be."""
        state = self.state.copy()
        raw = play_edit(state, edit)
        return Moment(state, self.story.extended(self.state, raw, state, edit), self.revision + 1, self.undos)

    def undone(self, length: int, before: State) -> "Moment":
        """The game with only so many steps. The next one began at ``before``."""
        story, revision = self.story.cut(length), self.revision + 1
        earlier = self.undos[: bisect_left(self.undos, story.event_count, key=itemgetter(1))]
        return Moment(before, story, revision, (*earlier, (revision, story.event_count)))

    def events_kept_since(self, revision: int) -> int:
        """How many events, from the first, no undo has touched since that revision."""
        place = bisect_right(self.undos, revision, key=itemgetter(0))
        return self.undos[place][1] if place < len(self.undos) else self.story.event_count
