"""Finds and reads gettext catalogues."""

import io
import os
import struct
from functools import cache
from gettext import GNUTranslations, NullTranslations
from string import Formatter

from zombicide._files.text import read_regular_file
from zombicide._support.arguments import safe_repr
from zombicide._support.messages import placeholders
from zombicide._support.names import fold, printable, visible
from zombicide.errors import ZombicideError

LOCALE = os.path.join(os.path.dirname(__file__), "locale")  # pathlib is slow to import
_CHINESE = ("zh", "zh_cn", "zh_hans", "zh_hans_cn", "zh_sg")
_MAX_BYTES = 10_000_000


def load_catalogue(language: object) -> NullTranslations:
    if not isinstance(language, str | os.PathLike):
        raise ZombicideError(f"language must be a code or a path, not {safe_repr(language)}")
    name = os.fsdecode(language)
    if name.lower().endswith((".mo", ".po")):
        try:
            return _checked(_read(name))
        except (OSError, ValueError, LookupError, ArithmeticError, struct.error) as error:
            cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
            raise ZombicideError(f"{printable(name, 1000)}: {printable(cause, 500)}") from None
    code = fold(name[:100].partition(".")[0])  # as in zh_CN.UTF-8
    if code.partition("_")[0] == "en":
        return NullTranslations()
    if code in _CHINESE:
        return _shipped("zh_CN")
    raise ZombicideError(f"unknown language '{printable(name)}'; choose en or zh, or give a .mo or .po file")


@cache
def _shipped(code: str) -> GNUTranslations:
    return _read(os.path.join(LOCALE, code, "LC_MESSAGES", "zombicide.mo"))


def _read(path: str) -> GNUTranslations:
    data = io.BytesIO(read_regular_file(path, _MAX_BYTES))
    return GNUTranslations(_compiled(data) if path.lower().endswith(".po") else data)


def _compiled(source: io.BytesIO) -> io.BytesIO:
    try:
        from babel.messages import mofile, pofile
    except ImportError:
        raise ValueError("reading a .po file needs Babel: pip install 'zombicide[translate]'") from None
    compiled = io.BytesIO()
    try:
        mofile.write_mo(compiled, pofile.read_po(io.TextIOWrapper(source, "utf-8-sig"), abort_invalid=True))
    except pofile.PoFileError as error:
        raise ValueError(str(error)) from None
    except AttributeError:  # Babel raises this for a date that runs over two lines.
        raise ValueError("a date in its header is not like 2026-01-31 12:00+0000") from None
    compiled.seek(0)
    return compiled


def _checked(catalogue: GNUTranslations) -> GNUTranslations:
    """Refuses now what would otherwise fail in the middle of a game."""
    for count in range(200):
        catalogue.ngettext("", "", count)  # Its rule for plurals could divide by zero.
    for key, text in vars(catalogue)["_catalog"].items():
        context, _, english = (key if isinstance(key, str) else key[0]).rpartition("\x04")
        visible(text)
        if english and context in ("", "list", "clauses"):
            known = {*placeholders(english), *([] if isinstance(key, str) else ["count"])}
            try:
                fields = [field for field in Formatter().parse(text) if field[1] is not None]
            except ValueError:
                raise ValueError(f"the translation of '{english}' has a stray brace") from None
            for _, name, form, conversion in fields:
                if name not in known or conversion or "{" in (form or ""):
                    raise ValueError(f"the translation of '{english}' has {{{name}}}, which that message lacks")
    return catalogue
