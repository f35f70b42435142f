"""What the two games share: prompts, answers, the story so far and undo."""

from __future__ import annotations

import copy
import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self

import zcore.state as core
from zombicide import saves
from zombicide._engine.arguments import any_seed, as_int, chance_mode, safe_repr, whole_number
from zombicide._engine.generics import ActionT, EventT, PromptT, ViewT
from zombicide._engine.records import Action, Event, Outcome
from zombicide._engine.setups import Setup
from zombicide._engine.state import CHANCE, State, seat_of
from zombicide._engine.story import GIVE_UP, Moment, Story
from zombicide._engine.typed import TypedLine
from zombicide._files.text import read_regular_file
from zombicide._files.writing import write
from zombicide._text.messages import message, plural_message
from zombicide.errors import IllegalAction, Refusal, ZombicideError

__all__ = ["BaseGame"]

#: An action, its notation, or the result of its ``to_dict``.
Answer = Action | str | Mapping[str, Any]

_COMMIT_LOCK = threading.RLock()  # held only while a game swaps its Moment for the next
if hasattr(os, "register_at_fork"):
    # A child has only the thread that forked it, so no other may hold the lock at that moment.
    os.register_at_fork(
        before=_COMMIT_LOCK.acquire, after_in_parent=_COMMIT_LOCK.release, after_in_child=_COMMIT_LOCK.release
    )


class Chooser(Protocol):
    def choose(self, state: Any, /) -> int: ...


class BaseGame(Generic[PromptT, ViewT, ActionT, EventT]):
    """The methods that both games have."""

    #: The seed of the dice and the decks; None for a game made by :meth:`from_state`.
    seed: int | None

    _setup_type: type[Setup]
    _now: Moment
    #: The kind of event that comes between one turn and the next.
    _turn_boundary: str

    if not TYPE_CHECKING:
        __class_getitem__ = classmethod(GenericAlias)  # Generic's own would demand all four types.

    def _begin(self, setup: Setup, seed: int | None, chance: str) -> None:
        manual = chance_mode(chance, setup.chance_modes)
        # Six bytes are few enough for a JavaScript number to hold exactly.
        self.seed = int.from_bytes(os.urandom(6)) if seed is None else any_seed(seed)
        self._now = Moment.opening(setup, self.seed, manual)
        if broken := core.broken_invariant(self._state):
            raise ZombicideError(f"under the rules being played, the opening position is impossible: {broken}")

    @classmethod
    def from_state(cls, state: State) -> Self:
        """A game that goes on from a copy of this position. It has no story before it."""
        if not isinstance(state, State) or not isinstance(state._names, cls._setup_type):
            raise ZombicideError(f"expected a State of {cls._setup_type.game}, not {safe_repr(state)}")
        return cls._at(Moment(state.copy(), Story(), 0), None)

    @classmethod
    def _at(cls, now: Moment, seed: int | None) -> Self:
        game = cls.__new__(cls)
        game.seed, game._now = seed, now
        return game

    @property
    def _state(self) -> State[Any, Any, Any]:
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
        """Rises with every accepted answer, edit and :meth:`undo`."""
        return self._now.revision

    @property
    def state(self) -> State[PromptT, ViewT, ActionT]:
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
        return self._now.state.is_over

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None until it has."""
        return self._state.outcome

    def view(self, player: int | None = None) -> ViewT:
        """A frozen snapshot of what that seat, or with None a spectator, may know."""
        now = self._now
        view: ViewT = self._setup.view(now.state, seat_of(self._setup, player), now.revision)
        return view

    def legal_actions(self, player: int | None = None) -> tuple[ActionT, ...]:
        """The legal answers to the prompt, even a chance prompt. With ``player``, none unless that seat is asked."""
        state = self._now.state
        if player is not None and seat_of(state._setup, player) != state.to_act:
            return ()
        return state._setup.actions_of(state.legal_ids())

    def chance_outcomes(self) -> tuple[tuple[ActionT, float], ...]:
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

    def apply(self, action: Answer, *, player: int | None = None, revision: int | None = None) -> tuple[EventT, ...]:
        """Plays an action, given as itself, its notation or its ``to_dict()``. Returns what the acting seat sees.

        Anything refused raises :class:`~zombicide.IllegalAction` and changes nothing. With ``player``, an answer from
        the wrong seat is refused; with ``revision``, one that was chosen before the game last changed.
        """
        start = self._now
        setup = start.state._setup
        if revision is not None or player is not None:
            _check_revision(revision, start.revision)
            _check_seat(player, start.state.to_act, self.players)
        now = start.after(setup.action_id(action))
        self._commit(start, now)
        events: tuple[Any, ...] = _events_between(start, now) if setup.has_secrets else now.story.last_events()
        return events

    def apply_all(
        self, actions: Iterable[Answer], *, player: int | None = None, revision: int | None = None
    ) -> tuple[EventT, ...]:
        """Plays all the actions or, if one is refused, none. ``player`` must be the one asked for each.

        A seat must not see a roll or a card and then take it back. So with ``player``, the actions up to the last
        that used chance stand even if a later one is refused, and the error has their count as ``applied`` and their
        ``events``. A list that is misspelt anywhere plays nothing.
        """
        if isinstance(actions, str | bytes | Mapping) or not isinstance(actions, Iterable):
            raise IllegalAction(
                Refusal.MALFORMED, message("expected a list of actions, not {given}", given=safe_repr(actions))
            )
        actions = list(actions)
        start = now = kept = self._now
        _check_revision(revision, start.revision)
        ids: Iterable[int] = map(self._setup.action_id, actions)
        if actions and player is not None:
            _check_seat(player, start.state.to_act, self.players)
            ids = list(ids)
        try:
            for id in ids:
                _check_seat(player, now.state.to_act, self.players)
                now = now.after(id)
                if player is not None and now.story[-1].reveals:
                    kept = now
        except IllegalAction as refusal:
            if kept is start:
                raise
            self._commit(start, kept)
            raise _partly_applied(refusal, start, kept) from None
        self._commit(start, now)
        return _events_between(start, now)

    def apply_line(self, line: str, *, player: int | None = None, revision: int | None = None) -> tuple[EventT, ...]:
        """Plays what a person has typed, such as ``"flee, hide 3, done"``. Returns the events, as :meth:`apply_all`.

        Commas join answers, and a count repeats one. The first or last words of an action will do if only one fits,
        and a bare number gives a roll or a card. ``move`` walks to any zone within reach. ``play all`` plays every card
        that has no price, including those drawn on the way.

        The line stops at an answer that is refused, or that would be for another seat or turn. Those before it stand.
        The error then says what was played and what was not, and has ``applied`` and ``events``.
        """
        start, typed = self._now, TypedLine(copy.copy(self), player)
        _check_revision(revision, start.revision)
        _check_seat(player, start.state.to_act, self.players)
        try:
            typed.play(line)
        except IllegalAction as refusal:
            refusal.applied, refusal.events = len(typed.played), _events_between(start, typed.game._now)
            self._commit(start, typed.game._now)
            raise
        self._commit(start, typed.game._now)
        return _events_between(start, typed.game._now)

    def _spelt_out(self, entry: str) -> str:
        """The notation for a roll or a card that is typed without its verb."""
        raise NotImplementedError

    def _answers_meant(self, answer: Action | str) -> Iterator[Action | str]:
        """The answers that a typed one stands for. Each is played before the next is asked for."""
        raise NotImplementedError

    def play(self, agent: Chooser, *, player: int | None = None) -> tuple[EventT, ...]:
        """Lets an :class:`~zombicide.ai.Agent` answer the prompt. Returns what ``player``, or a spectator, sees.

        The agent gets a :meth:`determinized <State.determinize>` state, so it sees no coming dice and no other hand.
        """
        if not callable(getattr(agent, "choose", None)) or isinstance(agent, type):
            raise ZombicideError(f"expected an agent, such as HeuristicAgent(), not {safe_repr(agent)}")
        start, viewer = self._now, seat_of(self._setup, player)
        if (seat := start.state.to_act) is None:
            raise IllegalAction(Refusal.GAME_IS_OVER, message("the game is over"))
        if seat == CHANCE:
            raise IllegalAction(Refusal.WRONG_PLAYER, message("chance is to act, not a player"))
        now = start.after(agent.choose(start.state.determinize(seat, start.state.info_key(seat))))
        self._commit(start, now)
        return _seen_by(viewer, now.story[-1].events)

    def give_up(self, *, player: int | None = None, revision: int | None = None) -> tuple[EventT, ...]:
        """Ends the game, at any prompt. It is saved, replayed and undone like an answer.

        In the board game the whole team loses. In the card game ``player`` does, by default the seat that is asked, and
        the other survivors win, ranked by the cards that they own.
        """
        start = self._now
        seat = seat_of(self._setup, player)
        if seat is None and (seat := start.state.to_act) == CHANCE and self._setup.has_secrets:
            raise IllegalAction(Refusal.WRONG_PLAYER, message("chance is to act, so say which player gives up"))
        return self._edit(start, start, f"{GIVE_UP}{max(seat or 0, 0)}", revision)

    def _edit(self, start: Moment, ready: Moment, edit: str, revision: int | None) -> tuple[EventT, ...]:
        """``ready`` is ``start``, or the same game in the setup that the edit needs."""
        _check_revision(revision, start.revision)
        now = ready.after_edit(edit)
        self._commit(start, now)
        return _events_between(start, now)

    def _commit(self, start: Moment, now: Moment) -> None:
        with _COMMIT_LOCK:
            if self._now is not start:  # Another thread has got in first.
                _check_revision(start.revision, self._now.revision)
            self._now = now

    def events(self, since: int = 0, player: int | None = None, *, revision: int | None = None) -> tuple[EventT, ...]:
        """The story so far as that seat may know it, without its first ``since`` events.

        Every seat gets the same number of events. :meth:`undo` takes events back, so pass the ``revision`` at which
        the first ``since`` were read. If some of those are gone, or the story is shorter than ``since``, this raises
        :class:`~zombicide.IllegalAction` with the code ``stale_revision``: fetch all the events again.
        """
        now, seat, since = self._now, seat_of(self._setup, player), whole_number("since", since, 0, 2**63 - 1)
        read_at = now.revision if revision is None else whole_number("revision", revision, 0, 2**63 - 1)
        if since > (now.events_kept_since(read_at) if read_at <= now.revision else 0):
            gone = message("the story no longer begins with those {since} events; fetch all of it again", since=since)
            raise IllegalAction(Refusal.STALE_REVISION, gone)
        return _seen_by(seat, now.story.events(since))

    @property
    def can_undo(self) -> bool:
        """Whether :meth:`undo` would work without ``force``. For one seat, ask :meth:`why_not_undo`."""
        return self.why_not_undo() is None

    def why_not_undo(
        self, *, player: int | None = None, bots: Iterable[int] = (), force: bool = False
    ) -> IllegalAction | None:
        """None if :meth:`undo` would work with these arguments, else the error that it would raise."""
        try:
            self._undone(self._now, player, bots, force)
        except IllegalAction as refusal:
            return refusal.with_traceback(None)
        return None

    def undo(
        self, *, player: int | None = None, bots: Iterable[int] = (), revision: int | None = None, force: bool = False
    ) -> None:
        """Takes back the last answer or edit. With ``player``, it must have been that seat's.

        ``bots`` are the seats whose replies are taken back too, as far as the last decision of anybody else.
        It is refused if a die was rolled, a card drawn or another seat's card shown since, unless ``force`` is set.
        The generator goes back too, so the same action would meet the same dice.
        """
        now = self._now
        _check_revision(revision, now.revision)
        self._commit(now, self._undone(now, player, bots, force))

    def _undone(self, now: Moment, player: int | None, bots: Iterable[int], force: bool) -> Moment:
        if not isinstance(bots, Iterable):
            raise ZombicideError(f"bots must be a list of seats, not {safe_repr(bots)}")
        story, skipped = now.story, [seat_of(self._setup, seat) for seat in bots]
        length = len(story) - 1
        while length >= 0 and (step := story[length]).player in skipped and step.before and not step.unplayed:
            length -= 1
        if length < 0 or step.before is None or step.unplayed:
            raise IllegalAction(Refusal.NOTHING_TO_UNDO, message("there is nothing to undo"))
        if step.player not in (CHANCE, as_int(player)) and as_int(player) in range(self.players):
            raise IllegalAction(Refusal.WRONG_PLAYER, message("the last decision was {player}'s", player=step.player))
        _check_seat(player, step.player, self.players)
        if not force and any(each.reveals_to(step.player) for each in story.steps(length)):
            cause = message("dice were rolled or cards seen, so that cannot be taken back")
            raise IllegalAction(Refusal.UNDO_PAST_CHANCE, cause)
        return now.undone(length, step.before)

    def replay(self, player: int | None = None) -> Iterator[tuple[Self, tuple[EventT, ...]]]:
        """The game at its first prompt and after each answer, with the events that led there as that seat saw them.

        Each game is independent, and can be played on. Answers that were undone are not among the steps.
        """
        seat, frozen = seat_of(self._setup, player), copy.copy(self)
        story = frozen._now.story
        return (frozen._rewound(length, seat) for length in range(story.has_setup, len(story) + 1))

    def _rewound(self, length: int, seat: int | None) -> tuple[Self, tuple[EventT, ...]]:
        past, story = copy.copy(self), self._now.story
        if length < len(story) and (state := story[length].before):
            past._now = Moment(state, story.cut(length), length - story.has_setup)
        return past, _seen_by(seat, story[length - 1].events) if length else ()

    def dumps(self) -> str:
        """The game as JSON text for :meth:`loads`. It holds every secret, the coming dice included."""
        return saves.dumps(self._now, self.seed)

    @classmethod
    def loads(cls, text: str | bytes) -> Self:
        """The game that :meth:`dumps` wrote, with its story. Anything else raises :class:`~zombicide.SaveError`.

        If a rule has been corrected since, some answers may no longer play as they did. The game still opens at the
        saved position, keeps those answers as :class:`~zombicide.events.Logged` events, and warns.
        """
        return cls._at(*saves.restore(saves.decode(text), cls._setup_type))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes :meth:`dumps` to a file. A failure raises :class:`~zombicide.SaveError` and spares the old file."""
        with saves.errors_naming(path):
            write(path, self.dumps())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The game in a file that :meth:`save` wrote; see :meth:`loads`."""
        with saves.errors_naming(path):
            save = saves.decode(read_regular_file(path, saves.MAX_BYTES))
            return cls._at(*saves.restore(save, cls._setup_type))

    def __copy__(self) -> Self:
        clone = type(self).__new__(type(self))
        vars(clone).update(vars(self))
        return clone

    def __deepcopy__(self, memo: object) -> Self:
        return copy.copy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        others = {key: value for key, value in vars(self).items() if key not in ("seed", "_now")}
        return saves.unpickle, (type(self), *saves.to_pickle(self._now, self.seed)), others or None


def _events_between(start: Moment, end: Moment) -> tuple[Any, ...]:
    """The events as the seat that answered sees them or, if several seats answered, as a spectator does."""
    steps = list(end.story.steps(len(start.story)))
    seats = {step.before.to_act for step in steps if step.before}
    viewer = seats.pop() if len(seats) == 1 and CHANCE not in seats else None
    return _seen_by(viewer, (event for step in steps for event in step.events))


def _seen_by(seat: int | None, events: Iterable[Event]) -> tuple[Any, ...]:
    return tuple([event._seen_by(seat) for event in events])


def _partly_applied(refusal: IllegalAction, start: Moment, kept: Moment) -> IllegalAction:
    applied = kept.revision - start.revision
    partly = plural_message(
        "{cause} (the first action stands, since dice were rolled or cards seen)",
        "{cause} (the first {count} actions stand, since dice were rolled or cards seen)",
        applied,
        cause=refusal._sentence,
    )
    error = IllegalAction(refusal.code, partly)
    error.applied, error.events = applied, _events_between(start, kept)
    return error


def _check_revision(given: object, revision: int) -> None:
    if given is not None and as_int(given) != revision:
        raise IllegalAction(
            Refusal.STALE_REVISION,
            message("the game is at revision {revision}, not {given}", revision=revision, given=_shown(given)),
        )


def _check_seat(player: object, asked: int | None, players: int) -> None:
    if player is not None and asked is not None and (asked == CHANCE or as_int(player) != asked):
        if isinstance(player, str):  # as from a form or a query string
            cause = message("player must be a seat's number, not the text {given}", given=safe_repr(player))
        elif asked == CHANCE:
            cause = message("that decision is chance's")
        elif as_int(player) in range(players):
            cause = message("that decision is {active}'s, not {player}'s", active=asked, player=as_int(player))
        else:
            cause = message(
                "that decision is {active}'s, and there is no seat {given}", active=asked, given=_shown(player)
            )
        raise IllegalAction(Refusal.WRONG_PLAYER, cause)


def _shown(given: object) -> object:
    return given if type(given) is int and abs(given) < 2**53 else safe_repr(given)
