"""A game with its seats: the bots' moves, undo by whole requests, and the cursor into its events."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from zombicide._board.game import Game
from zombicide._engine.records import Event
from zombicide._engine.state import CHANCE, seat_of
from zombicide._session.requests import Answer, Saved, Seating
from zombicide._text.messages import message
from zombicide.ai.agents import HeuristicAgent, MCTSAgent
from zombicide.errors import IllegalAction, Refusal
from zombicide.render.counters import is_shown

#: What the bots may do in one request. A game of bots alone need never end.
MAX_BOT_MOVES, MAX_BOT_SIMULATIONS = 10_000, 500_000

_ALSO_TOLD = ("edited", "zombie_card_drawn")


def bot(simulations: int, seed: int) -> HeuristicAgent | MCTSAgent:
    return MCTSAgent(budget=simulations, seed=seed) if simulations else HeuristicAgent(seed=seed)


class Table:
    def __init__(self, game: Any, seating: Seating) -> None:
        for seat in seating.bots:
            seat_of(game._setup, seat)
        self.game, self.bots = game, frozenset(seating.bots)
        self.names, self.simulations, self.language = seating.names, seating.simulations, seating.language or "en"
        #: The events that screens tell, each with the number of its step in the story.
        self._told: list[tuple[int, Event]] = []
        self._steps_read = 0
        #: Each revision that a client can have seen, with the length of ``_told`` then.
        self._marks: list[tuple[int, int]] = []
        #: The steps that came in one list with the step before them.
        self.joined = set(seating.joined if isinstance(seating, Saved) else ())

    @property
    def _length(self) -> int:
        return len(self.game._now.story)

    def check_turn(self, seat: int | None) -> None:
        """Raises unless that seat is asked. A spectator answers for chance."""
        if (asked := self.game._state.to_act) is None:
            raise IllegalAction(Refusal.GAME_IS_OVER, message("the game is over"))
        if asked == CHANCE and seat is not None:
            raise IllegalAction(Refusal.WRONG_PLAYER, message("that decision is chance's"))
        if asked not in (CHANCE, seat):
            raise IllegalAction(Refusal.WRONG_PLAYER, message("that decision is {active}'s", active=asked))

    def apply(self, actions: Sequence[Answer], seat: int | None, revision: int | None) -> None:
        start = self._length
        try:
            if seat is None:
                # Nothing is played until every action is known to be chance's.
                trial = Table(copy.copy(self.game), Seating())
                trial.game.apply_all([], revision=revision)
                for action in actions:
                    trial.check_turn(None)
                    trial.game.apply(action)
            self.game.apply_all(actions, player=seat, revision=revision)
        finally:
            if self._length > start:  # Part of a refused list can stand.
                self.joined.update(range(start + 1, self._length))
                self.advance()

    def why_not_undo(self, seat: int | None) -> IllegalAction | None:
        if self.game.players - len(self.bots) > 1 and self._would_undo_an_edit():
            return IllegalAction(Refusal.WRONG_PLAYER, message("an edit is no player's to undo"))
        refusal: IllegalAction | None = self.game.why_not_undo(player=seat, bots=self.bots)
        if refusal is None and seat is None:
            return IllegalAction(Refusal.WRONG_PLAYER, message("a spectator cannot undo"))
        return refusal

    def _would_undo_an_edit(self) -> bool:
        story = self.game._now.story
        steps = (story[index] for index in reversed(range(len(story))))
        return next((step.is_edit for step in steps if step.is_edit or step.player not in self.bots), False)

    def undo(self, seat: int | None, revision: int | None, force: bool) -> None:
        self.game.apply_all([], revision=revision)  # A stale request is told that first.
        if not force and (refusal := self.why_not_undo(seat)):
            raise refusal
        self.game.undo(player=seat, bots=self.bots, force=force)
        while self._length in self.joined and not self.game.why_not_undo(player=seat, force=force):
            self.game.undo(player=seat, force=force)
        self.joined -= set(range(self._length, self._steps_read))
        del self._told[bisect_left(self._told, self._length, key=itemgetter(0)) :]
        self._steps_read = self._length
        self._mark()

    def advance(self) -> None:
        """Lets the bots play until someone else is asked."""
        for _ in range(min(MAX_BOT_MOVES, MAX_BOT_SIMULATIONS // max(self.simulations, 1))):
            if self.game._state.to_act not in self.bots:
                break
            # Seeded by the place in the story, so that neither an undo nor a reload gets another reply.
            self.game.play(bot(self.simulations, self._length))
        self._mark()

    def _mark(self) -> None:
        for number, step in enumerate(self.game._now.story.steps(self._steps_read), self._steps_read):
            self._told += [(number, event) for event in step.events if self._is_told(event)]
        self._steps_read = self._length
        if not self._marks or self._marks[-1][0] != self.game.revision:
            self._marks.append((self.game.revision, len(self._told)))

    def events(self, since: int | None, seat: int | None) -> tuple[int, list[Event]]:
        """How many of the events known at that revision still stand, and those after them."""
        known = since is not None and self._marks[0][0] <= since <= self.game.revision
        later = self._marks[bisect_right(self._marks, since or 0, key=itemgetter(0)) - 1 :] if known else ()
        kept = min((length for _, length in later), default=0)
        return kept, [event._seen_by(seat) for _, event in self._told[kept:]]

    def _is_told(self, event: Event) -> bool:
        if isinstance(self.game, Game) and not is_shown(self.game.mission, event):
            return False
        return not event.minor or event.kind in _ALSO_TOLD or getattr(event, "passed", False)
