"""The progress bar of the commands that play many games."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from zombicide._cli.console import open_console


@contextmanager
def progress_bar(games: int, *, wanted: bool = True) -> Iterator[Callable[[int], object]]:
    if not (wanted and sys.stderr.isatty()):
        yield lambda finished: None
        return
    from rich import progress

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "games,", progress.TimeRemainingColumn(), "left")
    with progress.Progress(*columns, console=open_console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=games)
        yield lambda finished: bar.update(task, completed=finished)
