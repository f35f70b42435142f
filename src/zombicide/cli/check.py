"""``zombicide check``."""

import click

from zombicide.cli.terminal import harmless
from zombicide.errors import MissionError, ZombicideError
from zombicide.missions import Mission
from zombicide.records import counted


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Fail on a warning too.")
def check(files: tuple[str, ...], strict: bool) -> None:
    """Report all that is wrong with mission files, or with card files of the card game.

    Exits with 2 if any file has a problem. A warning, such as an objective that cannot be reached, is no problem.
    """
    failed = False
    for file in files:
        try:
            summary, warnings = _examine(file)
        except ZombicideError as error:
            problems = error.problems if isinstance(error, MissionError) else (f"{file}: {error}",)
            for problem in problems:
                click.echo(f"{click.style('error:', fg='red')} {harmless(problem)}", err=True)
            failed = True
            continue
        for warning in warnings:
            click.echo(f"{click.style('warning:', fg='yellow')} {harmless(f'{file}: {warning}')}")
        verdict = f"playable, with {counted(len(warnings), 'warning')}" if warnings else "ok"
        click.echo(harmless(f"{file}: {verdict} ({summary})"))
        failed |= strict and bool(warnings)
    if failed:
        raise click.exceptions.Exit(2)


def _examine(file: str) -> tuple[str, tuple[str, ...]]:
    """What the file holds, and its warnings."""
    mission = Mission.load(file)
    return f"{mission.name}, {counted(len(mission.board.zones), 'zone')}", mission.warnings
