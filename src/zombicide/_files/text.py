"""From a file on disk to plain data, whatever editor saved it."""

import json
import os
import re
import stat
from itertools import accumulate
from typing import Any

import tomli

from zombicide._util.names import printable
from zombicide.errors import MissionError, ZombicideError

MAX_BYTES = 1 << 20
MAX_DEPTH = 32

# Each branch matches even when its closing quote is missing, so the scan never backtracks.
_STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_BRACKETS = re.compile(r"[][{}]")
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_DEPTH}}}")
_WORD_PROCESSOR_MARKS = re.compile("[\u201c\u201d\u2018\u2019\uff0c\uff1d]")
_WIDE_SPACES = "\u00a0\u3000"


def read_regular_file(path: str | os.PathLike[str], limit: int) -> bytes:
    """At most one byte more than the limit, which is enough to see that the file is too large."""
    if not stat.S_ISREG(os.stat(path).st_mode):  # A pipe or a device could keep us waiting for ever.
        raise OSError("it is not a regular file")
    with open(path, "rb") as file:
        return file.read(limit + 1)


def read_bytes(path: str | os.PathLike[str], source: str) -> bytes:
    """The bytes of a mission, content or card file. ``source`` names it in errors."""
    try:
        return read_regular_file(path, MAX_BYTES)
    except OSError as error:
        raise MissionError(f"{source}: cannot be read: {error.strerror or error}") from None
    except ValueError:
        raise MissionError(f"{source}: cannot be read: no file can have this name") from None


def to_text(raw: str | bytes | bytearray, errors: str = "strict") -> str:
    """Decodes UTF-8, UTF-16 or UTF-32, and drops any byte order mark."""
    text = raw if isinstance(raw, str) else raw.decode(json.detect_encoding(raw), errors)
    return text.lstrip("\ufeff")


def load_json(text: str, **options: Any) -> Any:
    """As ``json.loads``, but raises RecursionError beyond ``MAX_DEPTH``."""
    return json.loads(_depth_checked(text), **options)


def _depth_checked(text: str) -> str:
    """Returns a JSON or TOML document unchanged. Raises RecursionError if it is nested too deeply.

    The parsers' own limits are too high: both crash a thread with a small stack before they reach them.
    """
    bare = _STRINGS_AND_COMMENTS.sub("_", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in _BRACKETS.findall(bare))
    # tomli takes quadratic time and memory over each dotted key, and allows a thousand parts.
    if any(depth > MAX_DEPTH for depth in depths) or _LONG_DOTTED_KEY.search(bare):
        raise RecursionError
    return text


def parse(document: str | bytes, source: str) -> dict[str, Any]:
    """The table that a TOML or JSON document holds. ``source`` names it in errors."""
    if not isinstance(document, str | bytes):
        raise MissionError(f"{source}: expected TOML or JSON text, not {type(document).__name__}")
    if len(document) > MAX_BYTES or (isinstance(document, str) and len(document.encode(errors="replace")) > MAX_BYTES):
        raise MissionError(f"{source}: the file is too large; the limit is 1 MB")
    try:
        text = _tidy(to_text(document))
        is_json = text.lstrip().startswith(("{", "//", "/*"))
        if not is_json:
            return tomli.loads(_depth_checked(text))
        table: dict[str, Any] = load_json(text, object_pairs_hook=_no_repeats)
        return table
    except UnicodeDecodeError as error:
        # Guessing one of the old code pages could silently garble a name.
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"line {line} is not {error.encoding.upper()} text; save the file as UTF-8"
    except (json.JSONDecodeError, tomli.TOMLDecodeError) as error:
        cause = f"not valid {'JSON' if is_json else 'TOML'}: {_with_offending_line(error, text)}"
    except RecursionError:
        cause = f"the file is nested too deeply; the limit is {MAX_DEPTH} levels"
    except ZombicideError as error:
        cause = str(error)
    except ValueError:  # from int(), which refuses thousands of digits
        cause = "a number is too large"
    raise MissionError(f"{source}: {cause}")


def _tidy(text: str) -> str:
    """Mends what editors leave behind and the parsers refuse: padding, old line ends and wide spaces."""
    text = text.rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if any(space in text for space in _WIDE_SPACES):  # from web pages and Chinese keyboards
        outside_strings = re.compile(f"({_STRINGS_AND_COMMENTS.pattern})|[{_WIDE_SPACES}]", re.DOTALL)
        text = outside_strings.sub(lambda match: match[1] or " ", text)
    return text


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise ZombicideError(f"the key '{printable(key)}' is given twice")
        table[key] = value
    return table


def _with_offending_line(error: json.JSONDecodeError | tomli.TOMLDecodeError, text: str) -> str:
    cause = printable(str(error), 200)
    if line := text.split("\n")[error.lineno - 1].strip(" \t"):
        cause += f": {printable(line, 80)}"
    if mark := _WORD_PROCESSOR_MARKS.search(line):
        cause += f" (U+{ord(mark[0]):04X} may have to be a plain quote, comma or equals sign)"
    # An inline table may span lines, so the parser misses its closing brace only on a later one.
    if isinstance(error, tomli.TOMLDecodeError) and 0 < (opened := _line_of_unclosed_brace(text)) < error.lineno:
        cause += f" (the {{ on line {opened} is never closed)"
    return cause


def _line_of_unclosed_brace(text: str) -> int:
    """0 if there is none."""
    opened = []
    for found in re.finditer(f"{_STRINGS_AND_COMMENTS.pattern}|[{{}}]", text, re.DOTALL):
        if found[0] == "{":
            opened.append(found.start())
        elif found[0] == "}":
            del opened[-1:]
    return text.count("\n", 0, opened[0]) + 1 if opened else 0
