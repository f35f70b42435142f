"""Reading what a player types: an action in short, a count after it, and several on a line."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from zombicide._engine.arguments import safe_repr
from zombicide._engine.notation import first_few
from zombicide._engine.records import Action, Answered, Event
from zombicide._text.messages import Message, message
from zombicide._util.names import fold, printable
from zombicide.errors import IllegalAction, Refusal

_LONGEST_LINE = 1000
_MOST_SUGGESTIONS = 8
_SEPARATORS = re.compile("[,;\uff0c\uff1b\u3001]")  # The last three are those of a Chinese keyboard.
_COUNTED = re.compile(r"(.+) x?([1-9][0-9]?)")


def split_line(line: str) -> list[str]:
    """The entries between the commas, with single spaces."""
    return [" ".join(words) for entry in _SEPARATORS.split(line) if (words := entry.split())]


def match_action(typed: str, legal: Sequence[Action]) -> Action | str:
    """The action that is meant: by its notation, its first words, or its last.

    Text that fits none comes back as it is, for the game to read or to refuse with the reason.
    """
    if any(word.startswith("-") for word in typed.split()):
        return typed  # Folding would drop the sign.
    key = fold(typed)
    exact = [action for action in legal if key == fold(str(action))]
    match exact or [action for action in legal if key in _short_forms(str(action).split())]:
        case []:
            return typed
        case [action]:
            return action
        case several:
            choices = first_few(list(map(str, several)), _MOST_SUGGESTIONS)
            raise IllegalAction(Refusal.NOT_OFFERED, message("which one? {choices}", choices=choices))


def _short_forms(words: Sequence[str]) -> Iterator[str]:
    return (fold(" ".join(part)) for part in (words[:1], words[:2], words[1:], words[-1:]) if part)


class TypedLine:
    """Plays a line on a game, entry by entry, since what an entry means depends on those before it."""

    def __init__(self, game: Any, player: int | None) -> None:
        self.game, self._player = game, player
        self.played: list[str] = []
        self._seat = game.prompt and game.prompt.player
        self._turn_is_over = False
        #: The seat's answers that the engine has just given by itself. The line may still name them.
        self._automatic: list[str] = []

    def play(self, line: str) -> None:
        """Raises at the first entry that is refused, and leaves the game as the others have made it."""
        if not isinstance(line, str) or len(line) > _LONGEST_LINE:
            cause = message("expected a line of at most {most} characters, not {given}", most=_LONGEST_LINE)
            raise IllegalAction(Refusal.MALFORMED, cause.filled(given=safe_repr(line)))
        left = [line] if self._is_notation(line) else split_line(line) or [line]
        try:
            while left:
                left[:1] = self._play_entry(left[0])
        except IllegalAction as refusal:
            if not self.played:
                raise
            partly = message("Played: {played}.\nNot played: {left} ({cause}).", cause=refusal._sentence)
            rest = printable(", ".join(left))
            raise IllegalAction(refusal.code, partly.filled(played=", ".join(self.played), left=rest)) from None

    def _play_entry(self, entry: str) -> list[str]:
        """Plays it, or returns the entries that it stands for."""
        if fold(entry) in self._automatic:
            self._automatic.remove(fold(entry))
            return []
        if self.played and (cause := self._reason_to_stop()):
            raise IllegalAction(Refusal.WRONG_PROMPT, cause)
        answer = self._read(entry)
        if (counted := _COUNTED.fullmatch(entry)) and not self._is_notation(answer):
            repeated = str(self._read(counted[1]))
            # In "add 3" or "buy 2", the number is a wrong argument and no count.
            if self._is_notation(repeated) and not repeated.startswith(f"{counted[1].lower()} "):
                return [repeated] * int(counted[2])
        for action in self.game._answers_meant(answer):
            if self.played and self._reason_to_stop():
                break
            self._apply(action)
        return []

    def _read(self, entry: str) -> Action | str:
        entry = self.game._spelt_out(entry)
        # A bare number could be meant for a menu that the player has not seen.
        return entry if entry.isdecimal() else match_action(entry, self.game.legal_actions())

    def _is_notation(self, answer: Action | str) -> bool:
        refusal = self.game.why_not(answer)
        return refusal is None or refusal.code not in (Refusal.MALFORMED, Refusal.UNKNOWN_NAME)

    def _apply(self, action: Action | str) -> None:
        asked = self.game.prompt
        events: Sequence[Event] = self.game.apply(action, player=self._player)
        first, *others = (event for event in events if isinstance(event, Answered))
        self.played.append(first.action)
        self._turn_is_over |= any(event.kind == self.game._turn_boundary for event in events)
        moved_on = self._turn_is_over or self.game.prompt is None or self.game.prompt.kind != asked.kind
        self._automatic = [fold(each.action) for each in others if moved_on and each.player == self._seat is not None]

    def _reason_to_stop(self) -> Message | None:
        """A line never answers for another seat or another turn, though it may give the dice and cards between."""
        if (prompt := self.game.prompt) is None:
            return message("the game is over")
        if prompt.player is None:
            return None if self._player is None else message("that decision is chance's")
        if self._turn_is_over:
            return message("the turn is over")
        return None if prompt.player == self._seat else message("{player} is asked next", player=prompt.player)
