"""Rich's console, for the commands that draw."""

import errno
import os
import sys

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would silence the standard output and exit, so the players would not learn where their game is saved."""
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def open_console(*, stderr: bool = False) -> Console:
    """A console that finds no markup and no emoji codes in strings."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def is_interactive(console: Console) -> bool:
    """Whether somebody sits at a terminal, to read a screen and answer it."""
    return console.is_terminal and sys.stdin is not None and sys.stdin.isatty()
