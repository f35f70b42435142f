"""Names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

from zombicide.errors import ZombicideError

MAX_NAME = 64

MAX_LISTED = 64  # enough for every skill, item, key and verb
_SHORT_WORD = 5  # letters; such a word is often one letter away from another: "fight" and "flight"
_MAX_TYPED = 4 * MAX_NAME  # folding can shorten a text, so one that is longer than any name may still match

_WORDS_AND_NUMBERS = re.compile(r"[^\W\d_]+|\d+")
_APOSTROPHES = re.compile("['`\u00b4\u2018\u2019\u02bc]")
_SEPARATORS = re.compile("[\\s_\\-\u2010-\u2015\u2212]+")
# Control codes, invisible marks, direction overrides, and what UTF-8 or XML cannot hold.
# The two joiners stay legal: Persian, Hindi and emoji need them.
_HIDDEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]",
)
# The word breaks and direction marks that Thai, Khmer, Arabic or Hebrew sentences need. None overrides a direction.
_MARKS = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\ufeff]")


def fold(text: str) -> str:
    """The key by which names are compared.

    Letter case, Unicode form and apostrophes make no difference, and a space or a hyphen is an underscore.

    >>> fold("Ma's  Shotgun")
    'mas_shotgun'
    """
    if text.isascii() and text.isalnum():
        return text.lower()
    text = unicodedata.normalize("NFKC", _APOSTROPHES.sub("", text)).casefold()
    text = unicodedata.normalize("NFKC", _APOSTROPHES.sub("", text))
    return _SEPARATORS.sub("_", text).strip("_")


def printable(text: str, limit: int = 60) -> str:
    """A user's text made safe to echo: one line, no control codes, and cut after ``limit`` characters."""
    escaped = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:limit])
    return escaped + "..." if len(text) > limit else escaped


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The one known name that this is a slip of typing for, or None.

    A name that only looks alike may mean the opposite, so a wrong guess is worse than none.

    >>> nearest("strated_by", ["started_by"]), nearest("stopped_by", ["started_by"])
    ('started_by', None)
    """
    typed = _words(name[:_MAX_TYPED])
    if all(map(str.isdecimal, typed)):
        return None
    # Names with different numbers, such as "b2" and "b3", are never taken for typing errors.
    candidates = {each: words for each in known if _numbers(words := _words(each)) == _numbers(typed)}
    guesses = [each for each, words in candidates.items() if "".join(words) == "".join(typed)]
    guesses = guesses or [each for each, words in candidates.items() if _has_one_slip(typed, words)]
    return guesses[0] if len(guesses) == 1 else None


def _words(name: str) -> list[str]:
    return _WORDS_AND_NUMBERS.findall(fold(name))


def _numbers(words: list[str]) -> list[str]:
    return list(filter(str.isdecimal, words))


def _has_one_slip(typed: list[str], meant: list[str]) -> bool:
    if len(typed) != len(meant):
        return False
    changed = [(one, other) for one, other in zip(typed, meant, strict=True) if one != other]
    return len(changed) == 1 and _is_slip(*changed[0])


def _is_slip(typed: str, word: str) -> bool:
    """Whether the typed word is a likely typo for the other, and not a different word that resembles it."""
    shorter, longer = sorted((typed, word), key=len)
    # One letter changes the meaning in "ne" and "nw", in a script without case, and in "close" and "closed".
    if len(word) < 3 or not word.islower() or (shorter.endswith("e") and longer == f"{shorter}d"):
        return False
    same_letters = set(typed.removesuffix("s")) == set(word.removesuffix("s"))
    # So it does at the start of a word ("blocked", "locked") and in a short word ("shout", "shoot").
    if not same_letters and (typed[0] != word[0] or len(word) <= min(len(typed), _SHORT_WORD)):
        return False
    similarity = difflib.SequenceMatcher(None, typed, word).ratio()
    return len(longer) - len(shorter) <= 1 and similarity >= (0.65 if same_letters else 0.8)


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is not among the known ones."""
    choices = list(known)
    cause = f"unknown {what} '{printable(name)}'"
    if guess := nearest(name, choices):
        return f"{cause}; did you mean '{guess}'?"
    if not choices:
        return f"{cause}; there are none"
    more = f" and {len(choices) - MAX_LISTED} more" if len(choices) > MAX_LISTED else ""
    return f"{cause}; choose from {', '.join(choices[:MAX_LISTED])}{more}"


def visible(text: str) -> str:
    """The text with its accents composed, unless it holds a character that would not show as text."""
    if found := _HIDDEN.search(text):
        raise ZombicideError(f"'{printable(text)}' holds the control character U+{ord(found[0]):04X}")
    return unicodedata.normalize("NFC", text)


def without_marks(text: str) -> str:
    """The text without its invisible word breaks and direction marks."""
    return _MARKS.sub("", text)


def canonical(text: str) -> str:
    """The spelling that a new name gets: ``Mary Jane`` becomes ``mary_jane``."""
    key = fold(visible(text)) if len(text) <= MAX_NAME else text
    if len(key) > MAX_NAME:
        raise ZombicideError(f"the name '{printable(text)}' is too long; the limit is {MAX_NAME} characters")
    if not key:
        raise ZombicideError(f"'{printable(text)}' is not a name: it needs a letter or a digit")
    return key


def label(text: str) -> str:
    """A new name that keeps its spelling, as a zone's does. It has to be one word."""
    canonical(text)
    if any(letter.isspace() for letter in unicodedata.normalize("NFKC", text)):
        raise ZombicideError(f"'{printable(text)}' holds a space, so the notation would read it as two words")
    return unicodedata.normalize("NFC", text)


class Names:
    """The known names of one sort. Calling it with any spelling gives the known one, or raises."""

    def __init__(self, what: str, known: Iterable[str], synonyms: Mapping[str, str] | None = None) -> None:
        self.what = what
        self._spellings = {fold(name): name for name in known}
        self._synonyms = synonyms or {}

    def __call__(self, text: str) -> str:
        key = fold(text[:_MAX_TYPED])
        # Printed names may end in punctuation: "Aaahh!!", "Is That All You've Got?"
        for attempt in (key, self._synonyms.get(key), key.rstrip("!?")):
            if attempt in self._spellings and len(text) <= _MAX_TYPED:
                return self._spellings[attempt]
        raise ZombicideError(unknown(self.what, text, self._spellings.values()))
