"""Terminal output in which a user's text is never taken for markup or escape codes."""

import errno
import os
import re

import click

from zombicide._text.messages import Message
from zombicide.errors import IllegalAction

INTERRUPTED = 130  # the exit status after Ctrl-C: 128 plus SIGINT
_WRITE_ERRORS = (errno.EBADF, errno.EFBIG, errno.ENOSPC)

# Control codes but the line feed, direction overrides, and the surrogates that stand for a file name's stray bytes.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]")
# Direction marks of right-to-left translations. They are dropped, because they would reorder neighboring columns.
_EMBEDDINGS = re.compile("[\u202a-\u202c\u2066-\u2069]")


def terminal_safe(text: object) -> str:
    """The text with anything that a terminal would obey spelt out or dropped."""
    text = _EMBEDDINGS.sub("", str(text))
    return _UNSAFE.sub(lambda found: " " if found[0] == "\t" else ascii(found[0])[1:-1], text)


def error_text(error: Exception) -> str:
    """An error in words, without an error number."""
    if isinstance(error, OSError) and error.strerror:
        # Every file that is written puts its name into its errors, so a failed write with no name was a print.
        name = error.filename or ("the standard output" if error.errno in _WRITE_ERRORS else "")
        return f"{os.fsdecode(name)}: {error.strerror}" if name else error.strerror
    return str(error)


def error_message(error: Exception) -> Message:
    """An error as a message for the players. It is translated only if it was raised with a ``Message``."""
    said = error._sentence if isinstance(error, IllegalAction) else next(iter(error.args), None)
    return said if isinstance(said, Message) else Message("{cause}", {"cause": error_text(error)})


def print_utf8(text: str) -> None:
    """Prints a file's content, whatever the terminal's encoding is."""
    click.echo(text.encode(), nl=False)
