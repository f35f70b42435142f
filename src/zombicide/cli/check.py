"""``zombicide check``."""

from itertools import islice

import click

from zombicide import saves
from zombicide.cli.games import is_save
from zombicide.cli.terminal import cause_of, harmless
from zombicide.content.swag import CardFile, Cards
from zombicide.errors import MissionError, ZombicideError
from zombicide.files import nearest, parse, read_bytes
from zombicide.missions import Mission
from zombicide.missions.format import MissionFile
from zombicide.words import counted


@click.command(short_help="Find the mistakes in mission files and card files.")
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
        except (ZombicideError, OSError) as error:
            problems = error.problems if isinstance(error, MissionError) else (cause_of(error),)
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
    if is_save(file):
        game = saves.load(file)
        return f"a saved game in round {game.view().round}", ()
    if _is_card_file(file):
        cards = Cards.load(file)
        return f"{cards.name}, {counted(len(cards.swag), 'kind')} of swag", ()
    mission = Mission.load(file)
    return f"{mission.name}, {counted(len(mission.board.zones), 'zone')}", mission.warnings


def _is_card_file(file: str) -> bool:
    """Judged by the keys, misspelt ones too, so that a faulty file gets the complaints of the right reader."""
    try:
        table = parse(read_bytes(file, file), file)
    except MissionError:
        return False
    of_cards, of_missions = {"cards", *CardFile.__struct_fields__}, set(MissionFile.__struct_fields__)
    keys = {nearest(key, of_cards | of_missions): value for key, value in islice(table.items(), 50)}
    # Both kinds have zombies: a mission in a list, and cards in a table by level.
    votes = len(keys.keys() & of_cards) - len(keys.keys() & of_missions) + isinstance(keys.get("zombies"), dict)
    return votes > 0 and "board" not in keys
