"""What the two games share: prompts, answers, the story so far, undo and saves."""

from __future__ import annotations

import copy
import operator
import os
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

import zcore.game as core
from zombicide import saves
from zombicide._story import Story
from zombicide._support.arguments import any_seed, is_manual, safe_repr, whole_number
from zombicide._support.names import printable
from zombicide._support.records import Action, Event, Outcome
from zombicide._support.setups import Setup
from zombicide._support.words import counted
from zombicide.errors import IllegalAction, Refusal, SaveError, ZombicideError
from zombicide.state import CHANCE, State, seat_of

__all__ = ["BaseGame"]

PromptT = TypeVar("PromptT")
ViewT = TypeVar("ViewT")
#: An action, its notation, or the result of its ``to_dict``.
Answer = Action | str | Mapping[str, Any]

_CHANGING = threading.RLock()  # held for the two lines in which a game takes on a new present
if hasattr(os, "register_at_fork"):
    # A child has only the thread that forked it, so no other may hold the lock at that moment.
    os.register_at_fork(before=_CHANGING.acquire, after_in_parent=_CHANGING.release, after_in_child=_CHANGING.release)


class Present(NamedTuple):
    """All of a game that changes. It is replaced whole, so no thread, fork or Ctrl-C can see half a change."""

    state: State
    story: Story
    revision: int

    def after(self, id: int) -> Present:
        """With one more answer played. Raises if it is not legal."""
        state = self.state.copy()
        return Present(state, self.story.extended(self.state, core.play(state, id), state), self.revision + 1)


class BaseGame(Generic[PromptT, ViewT]):
    """The verbs of both games."""

    #: The seed of the dice and the decks; None for a game made by :meth:`from_state`.
    seed: int | None

    _setup_type: type[Setup]
    _now: Present

    def _begin(self, setup: Setup, seed: int | None, chance: str) -> None:
        manual = is_manual(chance)
        # A drawn seed is small enough to survive JSON in a browser.
        self.seed = int.from_bytes(os.urandom(6)) if seed is None else any_seed(seed)
        self._now = _opening(setup, self.seed, manual)
        if broken := core.broken_invariant(self._state):
            raise ZombicideError(f"under the rules being played, the opening position is impossible: {broken}")

    @classmethod
    def from_state(cls, state: State) -> Self:
        """A game that goes on from a copy of this position. It has no story before it."""
        if not isinstance(state, State) or not isinstance(state._names, cls._setup_type):
            raise ZombicideError(f"expected a State of {cls._setup_type.game}, not {safe_repr(state)}")
        return cls._at(Present(state.copy(), Story(), 0), None)

    @classmethod
    def _at(cls, now: Present, seed: int | None) -> Self:
        game = cls.__new__(cls)
        game.seed, game._now = seed, now
        return game

    @property
    def _state(self) -> State:
        return self._now.state

    @property
    def _setup(self) -> Setup:
        return self._state._setup

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._setup.players

    @property
    def revision(self) -> int:
        """Rises with every accepted :meth:`apply` and :meth:`undo`."""
        return self._now.revision

    @property
    def state(self) -> State:
        """An independent :class:`~zombicide.State` at this position, for search."""
        return self._state.copy()

    @property
    def prompt(self) -> PromptT | None:
        """The question that is waiting; None once the game is over."""
        prompt: PromptT | None = self._state.prompt
        return prompt

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, in any way."""
        return self._state.is_over

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None until it has."""
        return self._state.outcome

    def view(self, player: int | None = None) -> ViewT:
        """A frozen snapshot of what that seat, or with None a spectator, may know."""
        state, _, revision = self._now
        view: ViewT = self._setup.view(state, seat_of(self._setup, player), revision)
        return view

    def legal_actions(self) -> tuple[Action, ...]:
        """The answers to the prompt, chance's included. Empty only once the game is over."""
        return tuple(map(self._setup.action, self._state.legal_ids()))

    def chance_outcomes(self) -> tuple[tuple[Action, float], ...]:
        """With ``chance="manual"``, at a chance prompt: each ``(action, probability)``. Empty at any other."""
        return tuple((self._setup.action(id), odds) for id, odds in self._state.chance_outcomes())

    def why_not(self, action: Answer) -> IllegalAction | None:
        """None if the action is legal, else the error that :meth:`apply` would raise."""
        try:
            id = self._setup.action_id(action)
        except IllegalAction as misspelt:
            return misspelt
        state = self._state
        return self._setup.refusal(state, id) if core.refusal(state, id) else None

    def apply(self, action: Answer, *, player: int | None = None, revision: int | None = None) -> tuple[Event, ...]:
        """Plays an action, given as itself, its notation or its ``to_dict()``. Returns what the acting seat sees.

        Anything refused raises :class:`~zombicide.IllegalAction` and changes nothing. With ``player``, an answer from
        the wrong seat is refused; with ``revision``, one that was chosen before the game last changed.
        """
        return self.apply_all([action], player=player, revision=revision)

    def apply_all(
        self, actions: Iterable[Answer], *, player: int | None = None, revision: int | None = None
    ) -> tuple[Event, ...]:
        """Plays all the actions or, if one is refused, none. ``player`` must be the one asked for each.

        A seat must not see a roll or a card and then take it back. So with ``player``, the actions up to the last
        that used chance stand even if a later one is refused, and the error has their count as ``applied`` and their
        ``events``. A list that is misspelt anywhere plays nothing.
        """
        if isinstance(actions, str | bytes | Mapping) or not isinstance(actions, Iterable):
            raise IllegalAction(Refusal.MALFORMED, f"expected a list of actions, not {safe_repr(actions)}")
        actions = list(actions)
        start = now = kept = self._now
        _guard_revision(revision, start.revision)
        ids: Iterable[int] = map(self._setup.action_id, actions)
        if actions and player is not None:
            _guard_seat(player, start.state)
            ids = list(ids)
        try:
            for id in ids:
                _guard_seat(player, now.state)
                now = now.after(id)
                if player is not None and now.story[-1].reveals:
                    kept = now
        except IllegalAction as refusal:
            if kept is start:
                raise
            self._change(start, kept)
            raise _partly_applied(refusal, start, kept) from None
        self._change(start, now)
        return _events_between(start, now)

    def _change(self, start: Present, now: Present) -> None:
        with _CHANGING:
            _guard_revision(start.revision, self._now.revision)  # Another thread may have got in first.
            self._now = now

    def events(self, since: int = 0, player: int | None = None) -> tuple[Event, ...]:
        """The story so far as that seat may know it, without its first ``since`` events.

        Every seat gets the same number of events. :meth:`undo` takes the undone ones back.
        """
        seat, since = seat_of(self._setup, player), whole_number("since", since, 0, 2**63 - 1)
        return tuple([event._seen_by(seat) for event in self._now.story.events(since)])

    @property
    def can_undo(self) -> bool:
        """Whether :meth:`undo` would work without ``force``."""
        story = self._now.story
        return bool(story) and story[-1].before is not None and not story[-1].reveals

    def undo(self, *, player: int | None = None, revision: int | None = None, force: bool = False) -> None:
        """Takes back the last answer. With ``player``, it must have been that seat's.

        It is refused if a die was rolled, a card drawn or another seat's hand shown since, unless ``force`` is set.
        The generator goes back too, so the same action would meet the same dice.
        """
        now = self._now
        _guard_revision(revision, now.revision)
        if not now.story or (before := now.story[-1].before) is None:
            raise IllegalAction(Refusal.NOTHING_TO_UNDO, "there is nothing to undo")
        _guard_seat(player, before)
        if now.story[-1].reveals and not force:
            raise IllegalAction(Refusal.UNDO_PAST_CHANCE, "dice were rolled or cards seen; undoing that needs force")
        self._change(now, Present(before, now.story.cut(len(now.story) - 1), now.revision + 1))

    def replay(self, player: int | None = None) -> Iterator[tuple[Self, tuple[Event, ...]]]:
        """The game at its first prompt and after each answer, with the events that led there as that seat saw them.

        Each game is independent, and can be played on. Answers that were undone are not among the steps.
        """
        seat, present = seat_of(self._setup, player), copy.copy(self)
        story = present._now.story
        return (present._rewound(length, seat) for length in range(story.has_setup, len(story) + 1))

    def _rewound(self, length: int, seat: int | None) -> tuple[Self, tuple[Event, ...]]:
        past, story = copy.copy(self), self._now.story
        if length < len(story) and (state := story[length].before):
            past._now = Present(state, story.cut(length), length - story.has_setup)
        return past, tuple([event._seen_by(seat) for event in story[length - 1].events]) if length else ()

    def dumps(self) -> str:
        """The game as JSON text for :meth:`loads`. It holds every secret, the coming dice included."""
        now = self._now
        count = min(len(now.story) - now.story.has_setup, saves.MAX_ANSWERS)
        while not saves.fits(text := saves.encode(self._save(now, count))) and count:
            count = count * 3 // 4
        return text

    def _save(self, now: Present, count: int) -> saves.Save:
        """A save with the last ``count`` answers."""
        setup, story = self._setup, now.story
        answers = list(story.steps(len(story) - count))
        states = [*(step.before for step in answers if step.before), now.state]
        from_seed = story.has_setup and count == len(story) - 1
        latest = next((n for n in reversed(range(len(states))) if setup.is_checkpoint(states[n])), None)
        return saves.Save(
            format=saves.FORMAT,
            game=setup.game,
            setup=saves.plain(setup.options_to_data()),
            seed=self.seed if self.seed is None or abs(self.seed) < 2**53 else hex(self.seed),
            chance="manual" if core.head(now.state)["manual"] else "auto",
            revision=now.revision,
            start=None if from_seed else saves.Snapshot.of(states[0], 0),
            opening=story[0].entry if from_seed else (),
            log=tuple([step.entry for step in answers]),
            checkpoint=None if latest is None else saves.Snapshot.of(states[latest], latest),
        )

    @classmethod
    def loads(cls, text: str | bytes) -> Self:
        """The game that :meth:`dumps` wrote, with its story. Anything else raises :class:`~zombicide.SaveError`.

        If a rule has been corrected since and the old answers no longer lead to the saved position, the game opens at
        that position without the story before it, and warns.
        """
        return cls._restore(saves.decode(text))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes :meth:`dumps` to a file. A failure raises :class:`~zombicide.SaveError` and spares the old file."""
        with saves.errors_naming(path):
            saves.write(path, self.dumps())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The game in a file that :meth:`save` wrote; see :meth:`loads`."""
        with saves.errors_naming(path):
            return cls._restore(saves.decode(saves.read(path)))

    @classmethod
    def _restore(cls, save: saves.Save) -> Self:
        if save.game != cls._setup_type.game:
            other = f"the save is of '{printable(save.game)}', not of '{cls._setup_type.game}'"
            raise SaveError(f"{other}; zombicide.saves.load opens either game")
        with saves.reading("setup"):
            setup = cls._setup_type.from_data(save.setup, save.format)
            seed = int(save.seed, 16) if isinstance(save.seed, str) else save.seed
        with saves.reading("log"):
            log = [tuple(map(setup.action_id, entry)) for entry in save.log]
            after = save.checkpoint.after if save.checkpoint else 0
            if len(log) > save.revision or len(log) < after or (save.start is None and seed is None):
                raise ValueError("it does not fit the seed, the revision or the checkpoint")
        with saves.reading("position"):
            start = save.start.state(setup, save.chance) if save.start else None
            checkpoint = save.checkpoint.state(setup, save.chance) if save.checkpoint else None

        first = Present(start, Story(), 0) if start else _opening(setup, seed or 0, save.chance == "manual")
        now = _follow(first, log[:after])
        if checkpoint and not (now.revision == after and saves.same_position(now.state, checkpoint)):
            now = Present(checkpoint, Story(), after)
            _warn("its story no longer leads to its position, so it opens without the story")
        elif not (checkpoint or start) and first.story[0].entry != save.opening:
            _warn("its seed now deals other cards")
        now = _follow(now, log[after:])
        if lost := len(log) - now.revision:
            _warn(f"it opens before its last {counted(lost, 'answer')}, which no longer would play as before")
        return cls._at(now._replace(revision=save.revision), seed)

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return copy.copy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        # The answers alone are far smaller than the states and events that follow from them.
        state, story, revision = self._now
        start = story[0].before if story else state
        log = [step.entry for step in story.steps(story.has_setup)]
        others = {key: value for key, value in vars(self).items() if key not in ("seed", "_now")}
        return _unpickle, (type(self), start, state, self.seed, revision, log), others or None


def _unpickle(
    kind: type[BaseGame[Any, Any]], start: State | None, end: State, seed: Any, revision: int, log: list[Sequence[str]]
) -> BaseGame[Any, Any]:
    try:
        setup = end._names
        first = Present(start, Story(), 0) if start else _opening(setup, seed, bool(core.head(end)["manual"]))
        now = _follow(first, [tuple(map(setup.action_id, entry)) for entry in log])
        is_whole = now.revision == len(log) and core.to_bytes(now.state) == core.to_bytes(end)
        if is_whole and isinstance(setup, kind._setup_type):
            return kind._at(now._replace(revision=whole_number("revision", revision, len(log), 2**53)), seed)
    except (TypeError, ValueError, LookupError, AttributeError):
        pass
    raise SaveError("the pickled game is damaged, or from another release")


def _opening(setup: Setup, seed: int, manual: bool) -> Present:
    state, events = core.begin(State, setup, setup.seed_bits(seed), manual)
    return Present(state, Story().extended(None, events, state), 0)


def _follow(now: Present, log: Iterable[Sequence[int]]) -> Present:
    """Plays logged answers for as long as they are legal and meet the logged dice and cards."""
    for ids in log:
        if core.refusal(now.state, ids[0]):
            break
        if (after := now.after(ids[0])).story[-1].entry != tuple(map(now.state._setup.notation, ids)):
            break
        now = after
    return now


def _events_between(start: Present, end: Present) -> tuple[Event, ...]:
    """As the seat that answered sees them; if several did, as a spectator does."""
    steps = list(end.story.steps(len(start.story)))
    seats = {step.before.to_act for step in steps if step.before}
    viewer = seats.pop() if len(seats) == 1 and CHANCE not in seats else None
    return tuple([event._seen_by(viewer) for step in steps for event in step.events])


def _partly_applied(refusal: IllegalAction, start: Present, kept: Present) -> IllegalAction:
    applied = kept.revision - start.revision
    stand = "the first action stands" if applied == 1 else f"the first {applied} actions stand"
    error = IllegalAction(refusal.code, f"{refusal} ({stand}, since dice were rolled or cards seen)")
    error.applied, error.events = applied, _events_between(start, kept)
    return error


def _warn(cause: str) -> None:
    warnings.warn(f"the save was made under other rules: {cause}", stacklevel=4)


def _is_number(given: Any, number: int | None) -> bool:
    try:
        return not isinstance(given, bool) and operator.index(given) == number
    except TypeError:
        return False


def _guard_revision(given: object, revision: int) -> None:
    if given is not None and not _is_number(given, revision):
        raise IllegalAction(Refusal.STALE_REVISION, f"the game is at revision {revision}, not {safe_repr(given)}")


def _guard_seat(player: object, state: State) -> None:
    asked = state.to_act
    if player is not None and asked is not None and (asked == CHANCE or not _is_number(player, asked)):
        if isinstance(player, str):  # as from a form or a query string
            raise IllegalAction(
                Refusal.WRONG_PLAYER, f"player must be a seat's number, not the text {safe_repr(player)}"
            )
        whose = "chance's" if asked == CHANCE else f"player {asked}'s"
        raise IllegalAction(Refusal.WRONG_PLAYER, f"that decision is {whose}, not player {safe_repr(player)}'s")
