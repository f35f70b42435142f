"""``zombicide check``."""

from itertools import islice
from typing import Any

import click
from msgspec import structs

from zombicide import saves
from zombicide._cli.commands.saved import is_save
from zombicide._cli.terminal import error_text, terminal_safe
from zombicide._eaten.cards import CardFile, Cards
from zombicide._files import Sort, parse, read_bytes, sort_of
from zombicide._text.english import counted
from zombicide._util.names import nearest, printable
from zombicide.content.advice import card_warnings
from zombicide.content.box import Content
from zombicide.errors import MissionError, ZombicideError
from zombicide.missions import Mission
from zombicide.missions.format import MissionFile
from zombicide.missions.loading import read_content_file


@click.command(short_help="Find the mistakes in mission files and card files.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Fail on a warning too.")
def check(files: tuple[str, ...], strict: bool) -> None:
    """Report all that is wrong with mission files, the files that they include, card files and saves.

    Exits with 2 if any file has a problem. A warning, such as an objective that cannot be reached, is no problem.
    """
    failed = False
    for file in files:
        try:
            summary, warnings = _examine(file)
        except (ZombicideError, OSError) as error:
            problems = error.problems if isinstance(error, MissionError) else (error_text(error),)
            for problem in problems:
                click.echo(f"{click.style('error:', fg='red')} {terminal_safe(problem)}", err=True)
            failed = True
            continue
        for warning in warnings:
            click.echo(f"{click.style('warning:', fg='yellow')} {terminal_safe(f'{file}: {warning}')}")
        verdict = f"playable, with {counted(len(warnings), 'warning')}" if warnings else "ok"
        click.echo(terminal_safe(f"{file}: {verdict} ({summary})"))
        failed |= strict and bool(warnings)
    if failed:
        raise click.exceptions.Exit(2)


def _examine(file: str) -> tuple[str, tuple[str, ...]]:
    """What the file holds, and its warnings."""
    if is_save(file):
        game = saves.load(file)
        return f"a saved game in round {game.view().round}", ()
    table = _parsed_or_empty(file)
    sort = _likely_sort(table)
    if sort is Sort.CARDS:
        cards = Cards.load(file)
        return f"{cards.name}, {counted(len(cards.swag), 'kind')} of swag", ()
    if sort is Sort.CONTENT:
        content = read_content_file(table, printable(file, 1000))
        tables = {"zombie_types" if key == "zombies" else key: each for key, each in structs.asdict(content).items()}
        counts = [counted(len(each), key.removesuffix("s")) for key, each in tables.items() if each]
        return f"{', '.join(counts) or 'nothing'} to include", tuple(card_warnings(content))
    mission = Mission.load(file)
    return f"{mission.name}, {counted(len(mission.board.zones), 'zone')}", mission.warnings


def _parsed_or_empty(file: str) -> dict[str, Any]:
    """The file's data. Empty for a shipped mission's name or a broken file, which ``Mission.load`` deals with."""
    try:
        return parse(read_bytes(file, file), file)
    except MissionError:
        return {}


def _likely_sort(table: dict[str, Any]) -> Sort:
    """Guesses the sort of file from its keys, even misspelt ones, so that the right reader reports its faults."""
    of_cards, of_missions = {"cards", *CardFile.__struct_fields__}, set(MissionFile.__struct_fields__)
    known = sorted({*of_cards, *of_missions, *Content.__struct_fields__})
    keys = {nearest(key, known) or key: value for key, value in islice(table.items(), 50)}
    if (sort := sort_of(keys)) in (Sort.MISSION, Sort.CONTENT):
        return sort
    # Both kinds have zombies: a mission in a list, and cards in a table by level.
    votes = len(keys.keys() & of_cards) - len(keys.keys() & of_missions) + isinstance(keys.get("zombies"), dict)
    return Sort.CARDS if votes > 0 else Sort.MISSION
