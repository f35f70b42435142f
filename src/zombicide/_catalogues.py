"""Finds, reads and checks compiled gettext catalogues."""

import io
import os
import re
import struct
import warnings
from collections.abc import Iterator
from functools import cache
from gettext import GNUTranslations, NullTranslations
from itertools import takewhile
from string import Formatter

from zombicide._engine.arguments import safe_repr
from zombicide._files.text import read_regular_file
from zombicide._text.messages import placeholders
from zombicide._util.names import fold, printable, visible, without_marks
from zombicide.errors import ZombicideError

LOCALE = os.path.join(os.path.dirname(__file__), "locale")  # pathlib is slow to import
#: The template, compiled with the English as its translation. It tells our messages from any others.
ENGLISH_CATALOGUE = os.path.join(LOCALE, "zombicide.mo")

_MAX_BYTES = 10_000_000
_HOW_TO_COMPILE = "compile it with 'pybabel compile -i FILE.po -o FILE.mo' or msgfmt, and give the .mo file"
#: Users add entries under these for their own content.
_OPEN_CONTEXTS = ("name", "survivor", "word", "text")
#: Without "Hans", these parts of a language tag mean Traditional Chinese.
_TRADITIONAL = {"hant", "cht", "tw", "hk", "mo", "yue"}


def load_catalogue(language: object) -> NullTranslations:
    if not isinstance(language, str | os.PathLike):
        raise ZombicideError(f"language must be a code or a path, not {safe_repr(language)}")
    name = os.fsdecode(language)
    if name.lower().endswith((".po", ".pot")):
        raise ZombicideError(f"{printable(name, 1000)}: only a compiled catalogue can be read; {_HOW_TO_COMPILE}")
    if not name.lower().endswith((".mo", ".gmo")):
        return _for_tag(name)
    try:
        catalogue = _read(name)
        _check(catalogue)
    except (OSError, ValueError, LookupError, ArithmeticError, struct.error) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        if cause == "Bad magic number" or isinstance(error, struct.error):
            cause = f"it is damaged, or not compiled; {_HOW_TO_COMPILE}"
        raise ZombicideError(f"{printable(name, 1000)}: {printable(cause, 500)}") from None
    if not _translates_anything(catalogue):
        cause = "it translates none of zombicide's messages, so all stays English; fuzzy entries are not compiled"
        warnings.warn(f"{printable(name, 1000)}: {cause}", stacklevel=3)
    return catalogue


def _for_tag(tag: str) -> NullTranslations:
    """For a language as browsers or POSIX spell it: zh-Hans-SG, en_GB.UTF-8, zh_CN@pinyin."""
    language, *rest = fold(re.split("[.@]", tag[:100])[0]).split("_")
    subtags = set(takewhile(lambda subtag: len(subtag) > 1, rest))  # A single letter begins the extensions.
    if language in ("en", "eng", "c", "posix"):
        return NullTranslations()
    if language in ("zh", "zho", "chi", "cmn"):
        if "hans" in subtags or not subtags & _TRADITIONAL:
            return _shipped(os.path.join(LOCALE, "zh_CN", "LC_MESSAGES", "zombicide.mo"))
        cause = f"the language '{printable(tag)}' is Traditional Chinese, and only Simplified is shipped"
    else:
        cause = f"unknown language '{printable(tag)}'"
    raise ZombicideError(f"{cause}; choose en or zh, or give a .mo file")


def _read(path: str) -> GNUTranslations:
    return GNUTranslations(io.BytesIO(read_regular_file(path, _MAX_BYTES)))


_shipped = cache(_read)


def _entries(catalogue: GNUTranslations) -> Iterator[tuple[str, str, set[str]]]:
    """The context, the text and the English forms of each translation. A message that is not ours has no forms."""
    ours = vars(_shipped(ENGLISH_CATALOGUE))["_catalog"]
    for key, text in vars(catalogue)["_catalog"].items():
        # gettext keeps each form of a plural under its number, and puts a context before a U+0004.
        message = key if isinstance(key, str) else key[0]
        context, _, english = message.rpartition("\x04")
        forms = {ours[each] for each in (message, (message, 0), (message, 1)) if each in ours}
        if english and text.strip():
            yield context, text, {english} if context in _OPEN_CONTEXTS else forms


def _translates_anything(catalogue: GNUTranslations) -> bool:
    return any(english and text not in english for _, text, english in _entries(catalogue))


def _check(catalogue: GNUTranslations) -> None:
    """Refuses now what would otherwise fail in the middle of a game."""
    for count in range(200):
        catalogue.ngettext("", "", count)  # Its rule for plurals could divide by zero.
    for context, text, english in _entries(catalogue):
        if english or context:  # Any context could be a form of a name.
            visible(without_marks(text))
        if english and context not in _OPEN_CONTEXTS:
            _check_fields(text, sorted(english))


def _check_fields(text: str, english: list[str]) -> None:
    known = {*placeholders(" ".join(english)), *(["count"] if len(english) > 1 else [])}
    try:
        fields = [field for field in Formatter().parse(text) if field[1] is not None]
    except ValueError:
        raise ValueError(f"the translation of '{english[0]}' has a stray brace") from None
    for _, name, form, conversion in fields:
        if name not in known or conversion or "{" in (form or ""):
            raise ValueError(f"the translation of '{english[0]}' has {{{name}}}, which that message lacks")
