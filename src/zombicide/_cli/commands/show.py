"""``zombicide show``."""

import click
from rich.cells import cell_len, set_cell_size
from rich.console import Console

from zombicide import render, saves
from zombicide._cli.commands import options
from zombicide._cli.commands.games import screen_for
from zombicide._cli.commands.saved import is_save
from zombicide._cli.console import open_console
from zombicide._cli.screens.drawing import draw_map
from zombicide._cli.terminal import print_utf8, terminal_safe
from zombicide._engine import registry
from zombicide._files import Sort
from zombicide._files.overwriting import check_replaceable
from zombicide._files.writing import write_output
from zombicide._text.messages import message
from zombicide._words import Words
from zombicide.errors import ZombicideError
from zombicide.missions import Mission
from zombicide.missions.special_rules import HEADING, mission_glossary, printed_label, special_rules
from zombicide.render.lettering import wrapped
from zombicide.render.translator import Translator


@click.command(short_help="Draw a mission, or a saved game.")
@click.argument("mission")
@click.option(
    "--svg", type=click.Path(dir_okay=False, allow_dash=True), help="Write a picture to this file, or with - print it."
)
@click.option("--tiles", is_flag=True, help="Show the tiles and the special rules, for laying out a real table.")
@options.packs
@options.language_option
def show(mission: str, svg: str | None, tiles: bool, pack: tuple[str, ...], language: str) -> None:
    """Draw MISSION: the name of a shipped one, a mission file, or a saved game."""
    console = open_console()
    if is_save(mission):
        if pack:
            raise ZombicideError("a saved game keeps its own setup; leave out --pack")
        screen = screen_for(saves.load(mission), console, language)
        if not screen.kind.has_missions and (svg is not None or tiles):
            lacking, option = ("tiles", "--tiles") if svg is None else ("picture", "--svg")
            raise ZombicideError(f"{screen.title} has no {lacking}; leave out {option}")
        if svg is not None:
            _write(render.svg(screen.game, tiles=tiles, language=screen.words), svg)
            return
        console.print(screen.table())
        if tiles:
            _print_tiles(screen.game.mission, console, screen.words)
            _print_rules(screen.game.mission, console, screen.words)
    elif not (kind := registry.for_mission(mission)).has_missions:
        raise ZombicideError(f"{kind.title} has no board to show; try 'zombicide play {kind.name}'")
    elif svg is not None:
        _write(render.svg(options.load_mission(mission, pack), tiles=tiles, language=language), svg)
    else:
        loaded, words = options.load_mission(mission, pack), Words(language)
        console.print(draw_map(loaded, console, words))
        if loaded.packs:
            console.print(terminal_safe(words.say(message("Packs: {packs}", packs=loaded.packs))))
        if tiles:
            _print_tiles(loaded, console, words)
            _print_rules(loaded, console, words)
        if loaded.briefing:
            console.print("\n" + terminal_safe(" ".join(words.say(loaded.briefing).split())))


def _print_tiles(mission: Mission, console: Console, words: Words) -> None:
    """The layout as a mission file has it, with its columns lined up."""
    if not mission.board.tiles:
        return
    rows = [row.split() for row in mission.to_dict()["board"]["tiles"].splitlines()]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    heading = message("Tiles, with each one's clockwise turn in degrees after a colon:")
    console.print(f"\n{terminal_safe(words.say(heading))}")
    for row in rows:
        console.print("  " + "  ".join(map(set_cell_size, row, widths)).rstrip(), soft_wrap=True)


def _print_rules(mission: Mission, console: Console, words: Words) -> None:
    say = Translator(words, mission_glossary(mission)).say
    if label := printed_label(mission):
        console.print(f"\n{terminal_safe(say(label))}")
    if rules := special_rules(mission):
        console.print(f"\n{terminal_safe(say(HEADING))}", style="bold")
        for rule in rules:
            for place, line in enumerate(wrapped(terminal_safe(say(rule)), max(console.width - 2, 2))):
                console.print(f"{' ' if place else '-'} {line}", soft_wrap=True)


def _write(picture: str, file: str) -> None:
    if file == "-":
        print_utf8(picture + "\n")
        return
    check_replaceable(file, Sort.PICTURE)
    write_output(file, picture)
    click.echo(terminal_safe(f"Wrote {file}."))
