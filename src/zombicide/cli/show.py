"""``zombicide show``."""

from pathlib import Path

import click

from zombicide import render, saves
from zombicide._files.writing import write_output
from zombicide._support import registry
from zombicide.cli import options
from zombicide.cli.board_screen import draw_map
from zombicide.cli.games import is_save, screen_for
from zombicide.cli.streams import standard_output
from zombicide.cli.terminal import harmless, open_console
from zombicide.errors import ZombicideError


@click.command(short_help="Draw a mission, or a saved game.")
@click.argument("mission")
@click.option(
    "--svg", type=click.Path(dir_okay=False, allow_dash=True), help="Write a picture to this file, or with - print it."
)
@options.packs
def show(mission: str, svg: str | None, pack: tuple[str, ...]) -> None:
    """Draw MISSION: the name of a shipped one, a mission file, or a saved game."""
    console = open_console()
    if is_save(mission):
        if pack:
            raise ZombicideError("a saved game keeps its own setup; leave out --pack")
        screen = screen_for(saves.load(mission), console)
        if svg is None:
            console.print(screen.table())
        elif screen.kind.has_missions:
            _write(render.svg(screen.game), svg)
        else:
            raise ZombicideError(f"{screen.title} has no picture; leave out --svg")
    elif not (kind := registry.for_mission(mission)).has_missions:
        raise ZombicideError(f"{kind.title} has no board to show; try 'zombicide play {kind.name}'")
    elif svg is not None:
        _write(render.svg(options.load_mission(mission, pack)), svg)
    else:
        loaded = options.load_mission(mission, pack)
        console.print(draw_map(loaded, console))
        if loaded.packs:
            console.print(f"Packs: {', '.join(loaded.packs)}")
        if loaded.briefing:
            console.print("\n" + " ".join(loaded.briefing.split()))


def _write(picture: str, file: str) -> None:
    if file == "-":
        standard_output().write_utf8(picture + "\n")
        return
    path = Path(file)
    # A slip such as `show town.toml --svg town.toml` must not cost anyone their mission.
    if path.suffix.lower() != ".svg" and path.is_file() and path.stat().st_size:
        raise ZombicideError(f"{file} is there already, and only a file named .svg is overwritten")
    write_output(file, picture)
    click.echo(harmless(f"Wrote {file}."))
