"""Reading lines from the players."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rich.console import Console

from zombicide._cli.console import is_interactive
from zombicide._cli.terminal import terminal_safe

_ERASE_SCROLLBACK = "\x1b[3J"


class Keyboard:
    """Lines with history and completion at a terminal, and echoed from a pipe so that the output reads the same."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._completions: Sequence[str] = ()
        self._readline: Any = None
        if is_interactive(console):
            with suppress(ImportError):  # Windows has none, and edits lines by itself.
                import readline

                self._readline = readline
                readline.set_completer(self._complete)
                readline.set_completer_delims("")
                readline.parse_and_bind(
                    "bind ^I rl_complete" if "libedit" in str(readline.__doc__) else "tab: complete"
                )

    def read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        """The next line, stripped. Raises ``EOFError`` at the end of the input."""
        if sys.stdin is None:
            raise EOFError
        self._completions = completions
        typed = input(prompt).strip()
        if not sys.stdin.isatty():
            self._console.print(terminal_safe(typed), soft_wrap=True)
        return typed

    def wipe(self) -> None:
        """Leaves nothing for the next player to scroll back to, or to call up with the arrow keys."""
        if self._readline:
            self._readline.clear_history()
        if self._console.is_terminal and not self._console.is_dumb_terminal:
            self._console.clear()
            self._console.file.write(_ERASE_SCROLLBACK)
        else:
            self._console.line(self._console.height if is_interactive(self._console) else 1)

    def _complete(self, typed: str, number: int) -> str | None:
        fitting = [line for line in self._completions if line.lower().startswith(typed.lower())]
        return fitting[number] if number < len(fitting) else None
