"""Keeps an output from replacing a file of another sort, as a slip such as ``--csv town.toml`` would."""

import os
import re
from contextlib import suppress

from zombicide._files.sorts import SAVE_PATTERN, Sort, sort_of
from zombicide._files.text import MAX_BYTES, parse, read_regular_file, to_text
from zombicide._files.writing import FilePath, standard_stream
from zombicide._util.names import printable
from zombicide.errors import MissionError, ZombicideError

_PROLOGUE = r"(?:\s|<\?.*?\?>|<!--.*?-->)*+"
_BEGINNINGS = {
    Sort.TABLE: re.compile("game,seed,result,|mission,agent,"),
    Sort.PAGE: re.compile(rf"{_PROLOGUE}<(!doctype\s+)?html\b", re.IGNORECASE | re.DOTALL),
    Sort.PICTURE: re.compile(rf"{_PROLOGUE}<(!doctype\s+)?svg\b", re.IGNORECASE | re.DOTALL),
}
_SUFFIXES = {".toml": Sort.MISSION, ".csv": Sort.TABLE, ".html": Sort.PAGE, ".htm": Sort.PAGE, ".svg": Sort.PICTURE}


def check_replaceable(path: FilePath, sort: Sort) -> None:
    """Raises if writing that sort of file there would destroy one of another sort."""
    if not os.path.isfile(path) or not os.path.getsize(path) or standard_stream(os.stat(path)):
        return
    if (found := _sort_of_file(path)) is not sort:
        held = f"{found.value}, not" if found else "something other than"
        name = printable(os.fsdecode(path), 1000)
        raise ZombicideError(f"{name} is there already and holds {held} {sort.value}; choose another name")


def _sort_of_file(path: FilePath) -> Sort | None:
    """What the file holds decides, since any file can have any name. The name counts only if that tells nothing."""
    text = to_text(read_regular_file(path, MAX_BYTES), errors="replace")
    for sort, beginning in _BEGINNINGS.items():
        if beginning.match(text):
            return sort
    with suppress(MissionError):
        if data := parse(text, ""):
            return sort_of(data)
    if SAVE_PATTERN.search(text):  # one that is damaged, or longer than was read
        return Sort.SAVE
    if text.lstrip().startswith("{") or "\x00" in text:  # other JSON, or no text at all
        return None
    return _SUFFIXES.get(os.path.splitext(os.path.realpath(path))[1].lower())
