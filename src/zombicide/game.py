"""What the two games share: prompts, answers, the story so far, and undo."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

import zcore.game as core

from zombicide.codes import Refusal
from zombicide.errors import IllegalAction, ZombicideError
from zombicide.records import Action, Event, Outcome
from zombicide.setups import RawEvent, Setup, is_manual, shown, whole_number
from zombicide.state import CHANCE, State, seat_of

__all__ = ["BaseGame"]

PromptT = TypeVar("PromptT")
ViewT = TypeVar("ViewT")

#: An action, its notation, or the result of its ``to_dict``.
Answer = Action | str | Mapping[str, Any]

_ANSWERED = 0  # in every game, the event (0, id, player, how)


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
        self._state, events = core.begin(State, setup, setup.seed_bits(seed), manual)
        self.seed = int(seed)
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
        return self._setup.refusal(self._state, id) if core.refusal(self._state, id) else None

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
        if isinstance(actions, str | Mapping) or not isinstance(actions, Iterable):
            raise IllegalAction(Refusal.MALFORMED, f"expected a list of actions, not {shown(actions)}")
        actions = list(actions)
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
        self._guard_revision(revision)
        if not self._steps or (before := self._steps[-1].before) is None:
            raise IllegalAction(Refusal.NOTHING_TO_UNDO, "there is nothing to undo")
        _guard_seat(player, before.to_act)
        if _has_chance(self._steps[-1]) and not force:
            raise IllegalAction(Refusal.UNDO_PAST_CHANCE, "dice were rolled or cards drawn; undoing that needs force")
        self._state = before
        self._steps.pop()
        self._revision += 1

    def _guard_revision(self, revision: object) -> None:
        if revision is not None and revision != self._revision:
            message = f"the game is at revision {self._revision}, not {shown(revision)}"
            raise IllegalAction(Refusal.STALE_REVISION, message)

    def _step(self, before: State | None, events: Sequence[RawEvent], after: State) -> Step:
        answers = tuple(event[1:] for event in events if event[0] == _ANSWERED)
        return Step(before, answers, tuple(after._setup.narrate(events, before, after)))

    def __copy__(self) -> Self:
        # States are replaced, never changed, so the two games can share them.
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _steps=list(self._steps))
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return copy.copy(self)


def _has_chance(step: Step) -> bool:
    return any(player == CHANCE for _, player, _ in step.answers)


def _guard_seat(player: object, asked: int | None) -> None:
    if player is not None and (player != asked or asked == CHANCE):
        whose = "chance's" if asked == CHANCE else f"player {asked}'s"
        raise IllegalAction(Refusal.WRONG_PLAYER, f"that decision is {whose}, not player {shown(player)}'s")
