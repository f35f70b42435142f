"""What ``play`` and ``table`` share: reading lines, reporting mistakes, saving and quitting."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.table import Table

from zombicide._cli.screens import layout
from zombicide._cli.screens.screen import Command, Screen
from zombicide._cli.session.autosave import Autosave
from zombicide._cli.session.keyboard import Keyboard
from zombicide._cli.session.save_file import SaveFile, typed_path
from zombicide._cli.terminal import error_message
from zombicide._text.messages import Message, message
from zombicide.errors import ZombicideError

_ALIASES = {
    "?": "help",
    "h": "help",
    "u": "undo",
    "q": "quit",
    "exit": "quit",
    "board": "look",
    "map": "look",
    "resign": "give up",
}


class Quit(Exception):
    """The players leave before the end."""


class BaseSession:
    def __init__(self, screen: Screen, save_file: SaveFile) -> None:
        self.screen, self.console, self.keyboard = screen, screen.console, Keyboard(screen.console)
        self.save_file, self._autosave = save_file, Autosave(save_file)
        self.commands = {command.name: command for command in self._commands()}

    @property
    def game(self) -> Any:
        return self.screen.game

    def run(self) -> None:
        """Plays to the end. Raises ``Quit``, ``EOFError`` or ``KeyboardInterrupt`` if the players leave first."""
        raise NotImplementedError

    def hide_secrets(self) -> None:
        """Clears the screen of what only one player may know."""

    def _answer(self, typed: str) -> None:
        """Plays a line that is no command, or raises and changes nothing."""
        raise NotImplementedError

    def _on_empty_line(self) -> None:
        self._show_question()

    def _commands(self) -> list[Command]:
        return [
            Command("save [FILE]", message("save, and play on"), self._save),
            Command("quit", message("save and leave, as Ctrl-C does"), self._quit),
        ]

    def _read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        self._show_save_status()  # Shown last, so that it is neither scrolled away nor wiped.
        return self.keyboard.read(prompt, completions)

    def _handle_line(self, typed: str) -> None:
        name, argument = split_command(typed)
        try:
            if name in self.commands:
                if argument and name == self.commands[name].usage:
                    raise ZombicideError(message("'{command}' takes nothing after it", command=name))
                self.commands[name].run(argument)
            elif typed:
                self._answer(typed)
            else:
                self._on_empty_line()
        except BrokenPipeError:
            raise
        except (ZombicideError, OSError) as error:
            self.screen.print(error_message(error), "yellow")

    def _show_save_status(self) -> None:
        if change := self._autosave.status_change():
            self.screen.print(change, "yellow")

    def _show_question(self, *, whole: bool = False) -> None:
        self.console.print(layout.question(self.screen, whole=whole))

    def _print_usages(self, usages: Iterable[tuple[str, Message | str]]) -> None:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="bold", no_wrap=True)
        table.add_column(overflow="fold")
        for usage, meaning in usages:
            table.add_row(f"  {usage}", self.screen.say(meaning))
        self.console.print(table)

    def _save(self, argument: str) -> None:
        path = self.save_file.write(self.game, typed_path(argument) if argument else None)
        self._autosave = Autosave(self.save_file)  # Any earlier failure is over.
        self.screen.print(message("Saved to {path}.", path=path), "green")

    def _quit(self, _: str) -> None:
        try:
            if self.save_file.path is None:
                self.save_file.write_anywhere(self.game)
            else:
                self.save_file.write(self.game)
        except (ZombicideError, OSError) as error:
            failure = message(
                "The game could not be saved: {cause}. Try 'save FILE' with another name, or 'quit' again. "
                "Ctrl-C leaves, and saves wherever it can."
            )
            raise ZombicideError(failure.filled(cause=error_message(error))) from None
        raise Quit


def split_command(typed: str) -> tuple[str, str]:
    """The first word, as the command that it may stand for, and the rest."""
    if typed.lower().split()[:2] == ["give", "up"]:  # Any other "give" is an action of a trade.
        return "give up", " ".join(typed.split()[2:])
    word, _, rest = " ".join(typed.split(maxsplit=1)).partition(" ")
    return _ALIASES.get(word.lower(), word.lower()), rest
