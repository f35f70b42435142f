"""The files and the standard output of the commands that play many games."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import click

from zombicide._cli.terminal import INTERRUPTED, error_text, terminal_safe
from zombicide._files import Sort
from zombicide._files.overwriting import check_replaceable
from zombicide.errors import ZombicideError

FILE = click.Path(dir_okay=False, writable=True, readable=False, allow_dash=True)


class WatchedOutput:
    """The standard output. It remembers a failure, since the games go on after one."""

    failure: OSError | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = error
            raise

    def write(self, text: str) -> None:
        with self.watching():
            click.echo(text, nl=False)

    def conclude(self, report: object, errors: list[str], *, interrupted: bool) -> None:
        """Names what failed, and sets the exit status. A report that could not be printed goes with them."""
        if self.failure and not isinstance(self.failure, BrokenPipeError):
            click.echo(report, err=True)
            errors = [*errors, error_text(self.failure)]
        for message in errors:
            click.echo(terminal_safe(f"Error: {message}"), err=True)
        if status := 2 if errors else INTERRUPTED if interrupted else 1 if self.failure else 0:
            raise click.exceptions.Exit(status)


def check_outputs(as_json: bool, csv: str | None, html: str | None, inputs: list[str | None]) -> None:
    """Refuses, before any game is played, outputs that cannot be written or would destroy a file."""
    if [as_json, csv == "-", html == "-"].count(True) > 1:
        raise ZombicideError("only one of --json, --csv - and --html - can have the standard output")
    taken = {os.path.realpath(path): "an input" for path in inputs if path and os.path.isfile(path)}
    for option, path, sort in (("--csv", csv, Sort.TABLE), ("--html", html, Sort.PAGE)):
        if path is None or path == "-":
            continue
        real = os.path.realpath(path)
        if real in taken:
            raise ZombicideError(f"{option}: {path} is already {taken[real]}")
        folder = os.path.dirname(path) or "."
        if not (path and (os.path.exists(path) or (os.path.isdir(folder) and os.access(folder, os.W_OK)))):
            raise ZombicideError(f"{option}: cannot write '{path}': it needs a name in a folder that can be written to")
        check_replaceable(path, sort)
        taken[real] = f"the file of {option}"
