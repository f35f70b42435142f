"""What the two games share: prompts, answers, the story so far, undo and saves."""

from __future__ import annotations

import copy
import operator
import os
import threading
import warnings
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

import zcore.game as core
from zombicide import saves
from zombicide.arguments import any_seed, is_manual, shown, whole_number
from zombicide.codes import Refusal
from zombicide.errors import IllegalAction, SaveError, ZombicideError
from zombicide.files import printable
from zombicide.records import Action, Event, Outcome
from zombicide.setups import RawEvent, Setup
from zombicide.state import CHANCE, State, seat_of
from zombicide.words import counted

__all__ = ["BaseGame"]

PromptT = TypeVar("PromptT")
ViewT = TypeVar("ViewT")

#: An action, its notation, or the result of its ``to_dict``.
Answer = Action | str | Mapping[str, Any]

_ANSWERED = 0  # in every game, the event (0, id, player, how)
_BY_GENERATOR = 2  # how
_CHANGING = threading.RLock()  # held for the few lines in which a game takes on a new position


class Step(NamedTuple):
    """One accepted answer, and all that followed it up to the next prompt."""

    #: None for the steps of the setup, which answer nothing and cannot be undone.
    before: State | None
    #: Every answer that it took, the caller's first, as (id, player, how); see zcore/sink.pxd.
    answers: tuple[RawEvent, ...]
    events: tuple[Event, ...]


class BaseGame(Generic[PromptT, ViewT]):
    """The verbs of both games."""

    #: The seed of the dice and the decks; None for a game made by :meth:`from_state`.
    seed: int | None

    _setup_type: type[Setup]
    _state: State
    _steps: list[Step]
    _revision: int

    def _begin(self, setup: Setup, seed: int | None, chance: str) -> None:
        manual = is_manual(chance)
        if seed is None:
            seed = int.from_bytes(os.urandom(6))  # small enough to survive JSON in a browser
        self.seed = any_seed(seed)
        self._state, events = core.begin(State, setup, setup.seed_bits(self.seed), manual)
        self._steps = [self._step(None, events, self._state)]
        self._revision = 0

    @classmethod
    def from_state(cls, state: State) -> Self:
        """A game that goes on from a copy of this position. It has no story before it."""
        if not isinstance(state, State) or not isinstance(state._names, cls._setup_type):
            raise ZombicideError(f"expected a State of {cls._setup_type.game}, not {shown(state)}")
        game = cls.__new__(cls)
        game.seed, game._state, game._steps, game._revision = None, state.copy(), [], 0
        return game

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
        return self._revision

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
        view: ViewT = self._setup.view(self._state, seat_of(self._setup, player), self._revision)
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
        """Plays all the actions or, if one is refused, none. ``player`` must be the one asked for each."""
        if isinstance(actions, str | bytes | Mapping) or not isinstance(actions, Iterable):
            raise IllegalAction(Refusal.MALFORMED, f"expected a list of actions, not {shown(actions)}")
        actions = list(actions)
        begun_at = self._revision
        self._guard_revision(revision)
        state, steps = self._state, []
        for action in actions:
            if not state.is_over:
                _guard_seat(player, state.to_act)
            before, state = state, state.copy()
            steps.append(self._step(before, core.play(state, self._setup.action_id(action)), state))
        # Several seats' actions in one call are told as a spectator sees them.
        seats = {step.answers[0][1] for step in steps}
        viewer = seats.pop() if len(seats) == 1 and CHANCE not in seats else None
        with _CHANGING:
            self._guard_revision(begun_at)  # Another thread may have got in first.
            self._state = state
            self._steps += steps
            self._revision += len(steps)
        return tuple(event._seen_by(viewer) for step in steps for event in step.events)

    def events(self, since: int = 0, player: int | None = None) -> tuple[Event, ...]:
        """The story so far as that seat may know it, without its first ``since`` events.

        Every seat gets the same number of events. :meth:`undo` takes the undone ones back.
        """
        seat, since = seat_of(self._setup, player), whole_number("since", since, 0, 2**63 - 1)
        story = [event for step in self._steps for event in step.events]
        return tuple(event._seen_by(seat) for event in story[since:])

    @property
    def can_undo(self) -> bool:
        """Whether :meth:`undo` would work without ``force``."""
        return bool(self._steps) and self._steps[-1].before is not None and not _has_chance(self._steps[-1])

    def undo(self, *, player: int | None = None, revision: int | None = None, force: bool = False) -> None:
        """Takes back the last answer. With ``player``, it must have been that seat's.

        It is refused if a die was rolled or a card drawn since, unless ``force`` is set. The generator goes back too,
        so the same action would meet the same dice.
        """
        begun_at = self._revision
        self._guard_revision(revision)
        if not self._steps or (before := self._steps[-1].before) is None:
            raise IllegalAction(Refusal.NOTHING_TO_UNDO, "there is nothing to undo")
        _guard_seat(player, before.to_act)
        if _has_chance(self._steps[-1]) and not force:
            raise IllegalAction(Refusal.UNDO_PAST_CHANCE, "dice were rolled or cards drawn; undoing that needs force")
        with _CHANGING:
            self._guard_revision(begun_at)
            self._state = before
            self._steps.pop()
            self._revision += 1

    def replay(self, player: int | None = None) -> Iterator[tuple[Self, tuple[Event, ...]]]:
        """The game at its first prompt and after each answer, with the events that led there as that seat saw them.

        Each game is independent, and can be played on. Answers that were undone are not among the steps.
        """
        seat, present = seat_of(self._setup, player), copy.copy(self)
        first = len(self._steps) - len(self._answers)
        return (present._rewound(count, first, seat) for count in range(first, len(self._steps) + 1))

    def _rewound(self, count: int, first: int, seat: int | None) -> tuple[Self, tuple[Event, ...]]:
        past = copy.copy(self)
        if count < len(self._steps):
            past._state, past._revision = self._steps[count].before or self._state, count - first
            del past._steps[count:]
        return past, tuple(event._seen_by(seat) for step in past._steps[-1:] for event in step.events)

    def dumps(self) -> str:
        """The game as JSON text for :meth:`loads`. It holds every secret, the coming dice included."""
        setup, answers = self._setup, self._answers[-saves.MAX_ANSWERS :]
        states = [*(step.before for step in answers if step.before), self._state]
        opening = self._steps[0] if len(self._steps) == len(answers) + 1 and not self._steps[0].before else None
        latest = next((n for n in reversed(range(len(states))) if setup.is_checkpoint(states[n])), None)
        save = saves.Save(
            game=setup.game,
            setup=saves.plain(setup.options_to_data()),
            seed=self.seed if self.seed is None or abs(self.seed) < 2**53 else hex(self.seed),
            chance="manual" if core.head(self._state)["manual"] else "auto",
            revision=self._revision,
            start=None if opening else saves.Snapshot.of(states[0], 0),
            opening=self._entry(opening) if opening else (),
            log=tuple(map(self._entry, answers)),
            checkpoint=None if latest is None else saves.Snapshot.of(states[latest], latest),
        )
        return saves.encode(save)

    @classmethod
    def loads(cls, text: str | bytes) -> Self:
        """The game that :meth:`dumps` wrote, with its story. Anything else raises :class:`~zombicide.SaveError`.

        If a rule has been corrected since and the old answers no longer lead to the saved position, the game opens at
        that position without the story before it, and warns.
        """
        return cls._restore(saves.decode(text))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes :meth:`dumps` to a file. A failure raises :class:`~zombicide.SaveError` and spares the old file."""
        with saves.about(path):
            saves.write(path, self.dumps())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The game in a file that :meth:`save` wrote; see :meth:`loads`."""
        with saves.about(path):
            return cls._restore(saves.decode(saves.read(path)))

    @classmethod
    def _restore(cls, save: saves.Save) -> Self:
        if save.game != cls._setup_type.game:
            other = f"the save is of '{printable(save.game)}', not of '{cls._setup_type.game}'"
            raise SaveError(f"{other}; zombicide.saves.load opens either game")
        with saves.reading("setup"):
            setup = cls._setup_type.from_data(save.setup)
            seed = int(save.seed, 16) if isinstance(save.seed, str) else save.seed
        with saves.reading("log"):
            log = [tuple(map(setup.action_id, entry)) for entry in save.log]
            after = save.checkpoint.after if save.checkpoint else 0
            if len(log) > save.revision or len(log) < after or (save.start is None and seed is None):
                raise ValueError("it does not fit the seed, the revision or the checkpoint")
        with saves.reading("position"):
            start = save.start.state(setup, save.chance) if save.start else None
            checkpoint = save.checkpoint.state(setup, save.chance) if save.checkpoint else None

        game = cls._open(setup, seed, save.chance, start)
        if checkpoint and not (game._follow(log[:after]) == after and saves.alike(game._state, checkpoint)):
            game = cls._open(setup, seed, save.chance, checkpoint)
            _warn("its story no longer leads to its position, so it opens without the story")
        elif not (checkpoint or start) and game._entry(game._steps[0]) != save.opening:
            _warn("its seed now deals other cards")
        if lost := len(log) - after - game._follow(log[after:]):
            _warn(f"it opens before its last {counted(lost, 'answer')}, which no longer would play as before")
        game._revision = save.revision
        return game

    @classmethod
    def _open(cls, setup: Setup, seed: int | None, chance: str, start: State | None) -> Self:
        if start is None:
            game = cls.__new__(cls)
            game._begin(setup, seed, chance)
        else:
            game = cls.from_state(start)
            game.seed = seed
        return game

    def _follow(self, log: Sequence[Sequence[int]]) -> int:
        """Plays logged answers while they are legal and meet the logged dice and cards. Returns how many did."""
        for count, (answer, *results) in enumerate(log):
            if core.refusal(self._state, answer):
                return count
            after = self._state.copy()
            step = self._step(self._state, core.play(after, answer), after)
            if _results(step) != results:
                return count
            self._state = after
            self._steps.append(step)
        return len(log)

    @property
    def _answers(self) -> list[Step]:
        return [step for step in self._steps if step.before]

    def _entry(self, step: Step) -> tuple[str, ...]:
        return tuple(str(self._setup.action(id)) for id in _logged(step))

    def _guard_revision(self, revision: object) -> None:
        if revision is not None and not _is_number(revision, self._revision):
            message = f"the game is at revision {self._revision}, not {shown(revision)}"
            raise IllegalAction(Refusal.STALE_REVISION, message)

    def _step(self, before: State | None, events: Sequence[RawEvent], after: State) -> Step:
        answers = tuple(event[1:] for event in events if event[0] == _ANSWERED)
        return Step(before, answers, tuple(after._setup.narrate(events, before, after)))

    def __copy__(self) -> Self:
        # States are replaced, never changed, so the two games can share them.
        twin = type(self).__new__(type(self))
        with _CHANGING:
            vars(twin).update(vars(self), _steps=list(self._steps))
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return copy.copy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        # The answers alone are far smaller than the states and events that follow from them.
        start = self._steps[0].before if self._steps else self._state
        story = (self.seed, self._revision, [_logged(step) for step in self._answers])
        others = {
            key: value for key, value in vars(self).items() if key not in ("seed", "_state", "_steps", "_revision")
        }
        return _unpickle, (type(self), start, self._state, story, _crc(story)), others or None


def _unpickle(kind: type[BaseGame[Any, Any]], start: State | None, end: State, story: Any, checksum: int) -> Any:
    try:
        if isinstance(end, State) and isinstance(end._names, kind._setup_type) and _crc(story) == checksum:
            seed, revision, log = story
            game = kind._open(end._names, seed, "manual" if core.head(end)["manual"] else "auto", start)
            game._revision = whole_number("revision", revision, len(log), 2**53)
            if game._follow(log) == len(log) and core.to_bytes(game._state) == core.to_bytes(end):
                return game
    except (TypeError, ValueError, LookupError, OverflowError, AttributeError):
        pass
    raise SaveError("the pickled game is damaged, or from another release")


def _crc(story: Any) -> int:
    seed, *rest = story
    return zlib.crc32(f"{seed if seed is None else hex(seed)} {rest}".encode())


def _results(step: Step) -> list[int]:
    return [id for id, _, how in step.answers if how == _BY_GENERATOR]


def _logged(step: Step) -> list[int]:
    """The caller's answer, if the step has one, and what the generator gave."""
    return [step.answers[0][0], *_results(step)] if step.before else _results(step)


def _warn(cause: str) -> None:
    warnings.warn(f"the save was made under other rules: {cause}", stacklevel=4)


def _is_number(given: Any, number: int | None) -> bool:
    try:
        return not isinstance(given, bool) and operator.index(given) == number
    except TypeError:
        return False


def _has_chance(step: Step) -> bool:
    return any(player == CHANCE for _, player, _ in step.answers)


def _guard_seat(player: object, asked: int | None) -> None:
    if player is not None and (asked == CHANCE or not _is_number(player, asked)):
        if isinstance(player, str):  # as from a form or a query string
            raise IllegalAction(Refusal.WRONG_PLAYER, f"player must be a seat's number, not the text {shown(player)}")
        whose = "chance's" if asked == CHANCE else f"player {asked}'s"
        raise IllegalAction(Refusal.WRONG_PLAYER, f"that decision is {whose}, not player {shown(player)}'s")
