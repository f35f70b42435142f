"""From a file on disk to plain data, whatever editor saved it."""

import codecs
import json
import os
import re
import stat
import tomllib
from typing import Any

from zombicide._support.names import printable
from zombicide.errors import MissionError

MAX_BYTES = 1 << 20
MAX_VALUES = 50_000
MAX_DEPTH = 32

# UTF-32 comes first because its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Each branch matches even when its closing quote is missing, so the scan never backtracks.
_STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_BRACKETS = re.compile(r"[][{}]")
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}")
_WORD_PROCESSOR_MARKS = re.compile("[\u201c\u201d\u2018\u2019\uff0c\uff1d]")
_BARE_WORD = re.compile(r"[=[,]\s*+(?!(?:true|false)\b)[^\W\d][^][{}=,]*+(?!=)")
_WIDE_SPACES = "\u00a0\u3000"


def read_bytes(path: str | os.PathLike[str], source: str) -> bytes:
    """The bytes of a regular file, read no further than needed to see that it is too large."""
    try:
        # A pipe or a device could keep us waiting for ever.
        if stat.S_ISREG(os.stat(path).st_mode):
            with open(path, "rb") as file:
                return file.read(MAX_BYTES + 1)
        cause = "it is not a regular file"
    except OSError as error:
        cause = error.strerror or str(error)
    except ValueError:
        cause = "no file can have this name"
    raise MissionError(f"{source}: cannot be read: {cause}")


def parse(document: str | bytes, source: str) -> dict[str, Any]:
    """The table that a TOML or JSON document holds. ``source`` names it in errors."""
    if not isinstance(document, str | bytes):
        raise MissionError(f"{source}: expected TOML or JSON text, not {type(document).__name__}")
    if len(document) > MAX_BYTES or (isinstance(document, str) and len(document.encode(errors="replace")) > MAX_BYTES):
        raise MissionError(f"{source}: the file is too large; the limit is 1 MB")
    text = document if isinstance(document, str) else _decode(document, source)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if any(space in text for space in _WIDE_SPACES):
        # Web pages and Chinese keyboards put these between keys and values, where neither format allows them.
        outside_strings = re.compile(f"({_STRINGS_AND_COMMENTS.pattern})|[{_WIDE_SPACES}]", re.DOTALL)
        text = outside_strings.sub(lambda match: match[1] or " ", text)
    _check_size(text, source)
    is_json = text.lstrip().startswith(("{", "//", "/*"))
    try:
        table: dict[str, Any] = json.loads(text, object_pairs_hook=_no_repeats) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise MissionError(f"{source}: not valid {'JSON' if is_json else 'TOML'}: {_explain(error, text)}") from None
    return table


def _decode(raw: bytes, source: str) -> str:
    unmarked = "utf-16-be" if raw[:1] == b"\0" else "utf-16-le" if raw[1:2] == b"\0" else "utf-8"
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), unmarked)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        # Any guess among the old code pages could garble a name without a word.
        line = raw.count(b"\n", 0, error.start) + 1
        raise MissionError(f"{source}: line {line} is not {encoding.upper()} text; save the file as UTF-8") from None


def _check_size(text: str, source: str) -> None:
    """Refuse what would keep the parser busy for seconds, or overflow its stack."""
    bare = _STRINGS_AND_COMMENTS.sub("_", text)
    if sum(map(bare.count, ",=.[{")) > MAX_VALUES:
        raise MissionError(f"{source}: the file holds too many values; the limit is {MAX_VALUES:,}")
    depth = 0
    for bracket in _BRACKETS.findall(bare):
        depth += 1 if bracket in "[{" else -1
        if not 0 <= depth <= MAX_DEPTH:
            break
    if depth > MAX_DEPTH or _LONG_DOTTED_KEY.search(bare):
        raise MissionError(f"{source}: the file is nested too deeply; the limit is {MAX_DEPTH} levels")


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key '{printable(key)}' is given twice")
        table[key] = value
    return table


def _explain(error: Exception, text: str) -> str:
    """The parser's complaint, with the line that it is about."""
    if "integer string conversion" in str(error):
        return "a number is too large"
    cause = printable(str(error), 200)
    if place := re.search(r"line (\d+),? column \d+", cause):
        line = "".join(text.split("\n")[int(place[1]) - 1 :][:1]).strip(" \t")
        cause += f": {printable(line, 80)}" if line else ""
        if mark := _WORD_PROCESSOR_MARKS.search(line):
            cause += f" (U+{ord(mark[0]):04X} may have to be a plain quote, comma or equals sign)"
        elif isinstance(error, tomllib.TOMLDecodeError) and (advice := _toml_advice(str(error), line)):
            cause += f" ({advice})"
    return cause


def _toml_advice(complaint: str, line: str) -> str | None:
    """The likely slip behind the parser's complaint, for authors who are new to TOML."""
    bare = _STRINGS_AND_COMMENTS.sub("''", line)
    if complaint.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return "a key or a table is given twice"
    if complaint.startswith(("Invalid hex", "Unescaped '\\'")):
        return "write / or \\\\ for a backslash"
    if complaint.startswith("Invalid value") and _BARE_WORD.search(bare):
        return "text goes in quotes, and a switch is true or false"
    if bare.count("{") > bare.count("}"):
        return "a table in braces must end on the line where it begins"
    return None
