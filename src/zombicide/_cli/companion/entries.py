"""Plays a typed line: reports from the table, the zombies' phase, and answers to what those ask."""

import copy
import re
from collections.abc import Iterable, Sequence

from zombicide._board.game import NUMBER_VERBS, Game
from zombicide._cli.companion import bites
from zombicide._cli.companion.phrase import Incomplete, Phrase
from zombicide._cli.companion.verbs import MOVE, VERBS
from zombicide._cli.companion.vocabulary import Vocabulary
from zombicide._cli.companion.zombie_cards import CardReader
from zombicide._cli.screens.menu import match_choice
from zombicide._engine.records import Event
from zombicide._engine.typed import split_line
from zombicide._util.names import fold, nearest, printable
from zombicide.errors import IllegalAction, ZombicideError

#: The words that play the zombies' phase.
GO = ("go", "zombies", "z")
VERBS_BY_NAME = {name: verb for verb in VERBS for name in verb.names.split()}
_PLACE_IN_EDIT = re.compile(r"effects\[\d+\](\.|, which .*: |: )")
_LONGEST_ANSWER = 8  # in words


class Line:
    """Plays on a copy of the game, so that a mistake anywhere in the line changes nothing."""

    def __init__(self, game: Game, commands: Iterable[str]) -> None:
        self.game = copy.copy(game)
        self.events: list[Event] = []
        self._vocabulary, self._commands = Vocabulary(game), list(commands)
        self._subjects: list[str] = []

    def play(self, typed: str) -> None:
        if self.game.is_over:
            raise ZombicideError("the game is over; 'undo' takes the last entry back")
        entries = [entry.split() for entry in split_line(typed)]
        for words in entries:
            if self.game.is_over:
                return
            if self._is_asking():
                self._answer(words, alone=len(entries) == len(words) == 1)
            elif fold(words[0]) in GO and (len(words) == 1 or not self._vocabulary.is_name(words[0])):
                if bites.undealt_bites(self.game):
                    raise ZombicideError("say first who takes the bites, or 'none'")
                self.events += self.game.apply("zombies")
                self._answer(words[1:], alone=False)
            elif not self._deal_bites(words):
                self._report(words)

    def _deal_bites(self, typed: Sequence[str]) -> bool:
        """Returns False unless bites are due, and the words are survivors and counts alone."""
        if self._verb_place(typed) is not None or not (due := bites.undealt_bites(self.game)):
            return False
        try:
            words = self._vocabulary.read(typed, ["survivor", "zone", "car", "number"], ["none", "nobody"])
        except ZombicideError:
            return False
        if not words or any(word.sort in ("zone", "car") for word in words):
            return False
        if effects := list(bites.wounds(due, words)):
            self.events += self.game.edit(*effects)
        return True

    def _is_asking(self) -> bool:
        return self.game.prompt is not None and self.game.prompt.kind != "table"

    def _report(self, typed: Sequence[str]) -> None:
        place = self._verb_place(typed)
        verb = MOVE if place is None else VERBS_BY_NAME[fold(typed[place])]
        before, after = ([], typed) if place is None else (typed[:place], typed[place + 1 :])
        flags, sorts = verb.flags.split(), verb.sorts.split()
        try:
            # "amy b3 kills 2w" could put either Amy or the zombies in b3, so only survivors may come before a verb.
            subjects = ["survivor", *({"newcomer"} & set(sorts))]
            words = self._vocabulary.read(before, subjects, ["all"] if "all" in flags else [])
            words += self._vocabulary.read(after, sorts if words else [*sorts, "survivor"], flags)
        except ZombicideError as error:
            raise ZombicideError(self._advice(typed, place) or str(error)) from None
        phrase = Phrase(self.game, words, self._subjects)
        try:
            self.events += self.game.edit(*verb.effects(phrase))
        except Incomplete as error:
            raise ZombicideError(f"{error}, as in '{verb.example}'") from None
        except IllegalAction as refusal:
            raise ZombicideError(_PLACE_IN_EDIT.sub("", str(refusal))) from None
        if self.game.view().survivors.keys() != phrase.view.survivors.keys():
            self._vocabulary = Vocabulary(self.game)
        self._subjects = phrase.on_board() if verb is MOVE and phrase.has("all") else phrase.subjects

    def _verb_place(self, typed: Sequence[str]) -> int | None:
        """A word that is both a verb and a name is the verb only at the start."""
        for place, text in enumerate(typed):
            if fold(text) in VERBS_BY_NAME and not (place and self._vocabulary.is_name(text)):
                return place
        return None

    def _advice(self, typed: Sequence[str], verb_place: int | None) -> str | None:
        """Why the words could not be read, if the cause is a missing comma or a misspelt verb."""
        verbs = [*VERBS_BY_NAME, *GO]
        for place, text in enumerate(typed):
            key = fold(text)
            if place == verb_place:
                follows_zone = any(fold(each) in map(fold, self.game.view().zones) for each in typed[:place])
                if follows_zone:
                    return f"put a comma between entries, as in 'amy b3, {key} ...'"
            elif self._vocabulary.is_name(text):
                continue
            elif key in self._commands:
                return f"'{key}' needs a line of its own"
            elif key in verbs and place:
                return f"put a comma before '{key}'"
            elif verb_place is None and (guess := nearest(text, [*verbs, *self._commands])):
                return f"unknown word '{printable(text)}'; did you mean '{guess}'?"
        if verb_place is None and len(typed) == 1 and not self._vocabulary.is_name(typed[0]):
            return f"unknown entry '{printable(typed[0])}'; 'help' lists what can be typed"
        return None

    def _answer(self, typed: Sequence[str], *, alone: bool) -> None:
        """Answers successive prompts. A menu's number counts only if typed ``alone``: later menus were never shown."""
        while typed and (prompt := self.game.prompt):
            if not self._is_asking():
                raise ZombicideError(f"nothing more is asked, so '{printable(' '.join(typed))}' is left over")
            verb = NUMBER_VERBS.get(prompt.kind)
            if verb == fold(typed[0]):
                answer, length = " ".join(typed[:2]), 2
            elif prompt.kind == "zombie_card":
                number, length = CardReader(self.game, self._vocabulary).read(typed)
                answer = f"card {number}"
            elif verb and typed[0].lstrip("#").isdecimal():
                answer, length = f"{verb} {typed[0].lstrip('#')}", 1
            else:
                answer, length = self._choice(typed, alone=alone)
            self.events += self.game.apply(answer)
            typed = typed[length:]

    def _choice(self, typed: Sequence[str], *, alone: bool) -> tuple[str, int]:
        """The legal answer that the words begin with, and how many words it takes."""
        legal = self.game.legal_actions()
        if alone or not typed[0].isdecimal():
            for length in range(min(len(typed), _LONGEST_ANSWER), 0, -1):
                if not isinstance(found := match_choice(" ".join(typed[:length]), legal), str):
                    return str(found), length
        advice = "End the line before it." if self.events else "Answer that first, or 'undo'."
        raise ZombicideError(f"'{printable(' '.join(typed))}' does not answer \"{self.game.prompt}\" {advice}")
