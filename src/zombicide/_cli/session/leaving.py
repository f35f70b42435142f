"""Running a session so that its game is saved however the players leave."""

import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

from zombicide._cli.session.base import BaseSession, Quit
from zombicide._cli.terminal import INTERRUPTED, terminal_safe
from zombicide._text.messages import message

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def run_and_save(session: BaseSession, command: str, flags: Sequence[str] = (), *, save_finished: bool) -> None:
    """Runs the session, and saves the game if the players leave before its end.

    A finished game is saved with ``save_finished``, or if it already has a file and has changed.
    The command and its flags are those that resume the game.
    """
    first, should_save = session.game, True
    try:
        with _handling_stop_signals(signal.default_int_handler):
            session.run()
        should_save = save_finished or (session.save_file.path is not None and session.game is not first)
    except (Quit, EOFError):
        pass
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None
    finally:
        if should_save:
            _save_on_exit(session, command, flags)


def command_line(command: str, path: str, *flags: str) -> str:
    """What to type in a shell to run a command on a file."""
    argument = os.path.join(os.curdir, path) if path.startswith("-") else path
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["zombicide", command, argument, *flags])


def _save_on_exit(session: BaseSession, command: str, flags: Sequence[str]) -> None:
    """Saves, and says how to go on."""
    with _handling_stop_signals(signal.SIG_IGN):
        path = str(session.save_file.write_anywhere(session.game))
    if session.game.is_over:
        saved, line = message("Saved to {path}. Replay with:"), command_line("replay", path)
    else:
        saved, line = message("Saved to {path}. Resume with:"), command_line(command, path, *flags)
    farewell = terminal_safe(f"\n{session.screen.say(saved.filled(path=path))}\n  {line}")
    # The terminal may have been closed, or the reader of a pipe may have left.
    with suppress(OSError):
        session.hide_secrets()
    try:
        click.echo(farewell)
    except OSError:
        click.echo(farewell, err=True)


@contextmanager
def _handling_stop_signals(handler: Callable[..., Any] | signal.Handlers) -> Iterator[None]:
    """Sets the handler of Ctrl-C, Ctrl-Break, SIGHUP and SIGTERM. Ignored signals, as under nohup, stay ignored."""
    in_charge = threading.current_thread() is threading.main_thread()
    known = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
    numbers = [number for number in known if in_charge and signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier or signal.SIG_DFL)
