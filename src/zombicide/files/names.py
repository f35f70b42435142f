"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from zombicide.errors import ZombicideError

MAX_NAME = 64

_APOSTROPHES = re.compile("['`\u00b4\u2018\u2019\u02bc]")
_SEPARATORS = re.compile("[\\s_\\-\u2010-\u2015\u2212]+")
# Control codes, invisible marks, direction overrides, and what UTF-8 or XML cannot hold.
# The two joiners stay legal: Persian, Hindi and emoji need them.
_HIDDEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]",
)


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
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:limit])
    return shown + "..." if len(text) > limit else shown


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that is most like this one, or None if none is close."""
    import difflib  # Only a mistake pays for the import.

    key = fold(name[:MAX_NAME])
    spellings = {fold(each): each for each in known}
    pairs = {key[start : start + 2] for start in range(len(key))}
    # difflib is slow on long names, so it sees only the likeliest.
    likely = sorted(spellings, key=lambda each: (-sum(map(each.__contains__, pairs)), abs(len(each) - len(key))))
    cutoff = 0.5 if len(key) < 4 else 0.55 if len(key) == 4 else 0.61
    close = difflib.get_close_matches(key, likely[:16], n=1, cutoff=cutoff)
    # A card's full title can hold its name: "Bag of Rice".
    close = close or [word for word in key.split("_") if len(word) > 2 and word in spellings]
    return spellings[close[0]] if close else None


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is not among the known ones."""
    choices = list(known)
    cause = f"unknown {what} '{printable(name)}'"
    if guess := nearest(name, choices):
        return f"{cause}; did you mean '{guess}'?"
    if not choices:
        return f"{cause}; there are none"
    return f"{cause}; choose from {', '.join(choices[:12])}{', ...' if len(choices) > 12 else ''}"


def visible(text: str) -> str:
    """The text with its accents composed, unless it holds a character that would not show as text."""
    if found := _HIDDEN.search(text):
        raise ZombicideError(f"'{printable(text)}' holds the control character U+{ord(found[0]):04X}")
    return unicodedata.normalize("NFC", text)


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
        key = fold(text[: 4 * MAX_NAME])
        # Cards shout: "Aaahh!!", "Is That All You've Got?"
        for attempt in (key, self._synonyms.get(key), key.rstrip("!?")):
            if attempt in self._spellings and len(text) <= 4 * MAX_NAME:
                return self._spellings[attempt]
        raise ZombicideError(unknown(self.what, text, self._spellings.values()))
