"""Finds the commands, and turns every failure that a user can cause into one message and the exit status 2."""

import errno
import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click

from zombicide._cli.terminal import INTERRUPTED, error_text, terminal_safe
from zombicide._util.names import unknown
from zombicide.errors import ZombicideError

#: Each is in the module of its name.
COMMANDS = ("missions", "show", "check", "play", "table", "simulate", "compare", "replay", "generate", "serve")


class BadInput(click.ClickException):
    exit_code = 2


class Group(click.Group):
    def main(self, *args: Any, **keys: Any) -> Any:
        if sys.stdout is None:  # It was closed. Click would drop the output silently, but this stream raises.
            sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", encoding="utf-8", closefd=False)
        if sys.stderr is None:
            sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", encoding="utf-8", closefd=False)
        # A name that the terminal cannot encode, or a stray byte from the keyboard, must not end a game.
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
                stream.reconfigure(errors="replace" if stream is sys.stdin else "backslashreplace")
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                return super().main(*args, **keys)
        except OSError:  # The standard error failed too, so there is nowhere to say why.
            sys.exit(BadInput.exit_code)
        finally:
            _discard_unwritable_output()

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """To import them all would take longer than most of them do."""
        return getattr(import_module(f"{__package__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            raise ZombicideError(unknown("command", args[0], COMMANDS))
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _reporting_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _reporting_errors():
            return super().invoke(ctx)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    with suppress(OSError):
        click.echo(terminal_safe(f"Warning: {message}"), err=True)


def _discard_unwritable_output() -> None:
    """Python would try to write it again on exit, print a traceback and change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def _reporting_errors() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError as request:
        with _reporting_errors():
            click.echo(request.format_message())
        raise click.exceptions.Exit from None
    except click.NoSuchOption as error:
        # Click's own guesses include opposites.
        parameters = error.ctx.command.get_params(error.ctx) if error.ctx else []
        flags = [flag for each in parameters for flag in (*each.opts, *each.secondary_opts) if flag.startswith("--")]
        raise BadInput(unknown("option", error.option_name, flags)) from None
    except click.ClickException as error:
        # Some of click's own messages echo an argument as it came.
        raise BadInput(terminal_safe(error.format_message())) from None
    except (ZombicideError, OSError) as error:
        if isinstance(error, OSError) and error.errno == errno.EPIPE:
            raise  # The reader has left, as `head` does, and click ends quietly.
        raise BadInput(terminal_safe(error_text(error))) from None
    except KeyboardInterrupt:
        click.echo("\nInterrupted.", err=True)
        raise click.exceptions.Exit(INTERRUPTED) from None
