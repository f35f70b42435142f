"""Turns every failure that a user can cause into one message and the exit status 2."""

import errno
import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from zombicide.cli.terminal import cause_of, harmless
from zombicide.errors import ZombicideError


class BadInput(click.ClickException):
    exit_code = 2


class Group(click.Group):
    def main(self, *args: Any, **keys: Any) -> Any:
        # A name that the terminal cannot encode, or a stray byte from the keyboard, must not end a game.
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
                stream.reconfigure(errors="replace" if stream is sys.stdin else "backslashreplace")
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: click.echo(harmless(f"Warning: {message}"), err=True)
            return super().main(*args, **keys)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _reported():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _reported():
            return super().invoke(ctx)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError as request:
        click.echo(request.format_message())
        raise click.exceptions.Exit from None
    except click.ClickException as error:
        # Some of click's own messages echo an argument as it came.
        raise BadInput(harmless(error.format_message())) from None
    except (ZombicideError, OSError) as error:
        if isinstance(error, OSError) and error.errno == errno.EPIPE:
            raise  # The reader has left, as `head` does, and click ends quietly.
        raise BadInput(harmless(cause_of(error))) from None
    except KeyboardInterrupt:
        click.echo("\nInterrupted.", err=True)
        raise click.exceptions.Exit(130) from None
