"""Terminal output in which a user's text is never taken for markup or escape codes."""

import os
import re
import sys

from rich.console import Console

from zombicide._support.messages import Message
from zombicide.errors import IllegalAction

INTERRUPTED = 130  # the exit status after Ctrl-C: 128 plus SIGINT

# Control codes but the line feed, direction overrides, and the surrogates that stand for a file name's stray bytes.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]")
# A right-to-left translation may have these. They would reorder the columns around it, and spelt out they are litter.
_EMBEDDINGS = re.compile("[\u202a-\u202c\u2066-\u2069]")


def harmless(text: object) -> str:
    """The text with anything that a terminal would obey spelt out or dropped."""
    text = _EMBEDDINGS.sub("", str(text))
    return _UNSAFE.sub(lambda found: " " if found[0] == "\t" else ascii(found[0])[1:-1], text)


def cause_of(error: Exception) -> str:
    """An error in words, without an error number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{os.fsdecode(error.filename)}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def sentence_of(error: Exception) -> Message:
    """The same, to be put into the players' language. Only an error that was raised with a message is translated."""
    said = error._sentence if isinstance(error, IllegalAction) else next(iter(error.args), None)
    return said if isinstance(said, Message) else Message("{cause}", {"cause": cause_of(error)})


def open_console(*, stderr: bool = False) -> Console:
    """A console that finds no markup and no emoji codes in strings."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def is_interactive(console: Console) -> bool:
    """Whether somebody sits at a terminal, to read a screen and answer it."""
    return console.is_terminal and sys.stdin is not None and sys.stdin.isatty()
