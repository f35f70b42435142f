"""``zombicide table``."""

from pathlib import Path
from typing import Any

import click

from zombicide._board.game import Game
from zombicide._cli.commands import options
from zombicide._cli.commands.games import open_save_file, tracks_zombies
from zombicide._cli.commands.saved import is_save, resume
from zombicide._cli.companion.screen import CompanionScreen
from zombicide._cli.companion.session import CompanionSession
from zombicide._cli.console import open_console
from zombicide._cli.session.leaving import command_line, run_and_save
from zombicide._engine import registry
from zombicide._words import Words
from zombicide.errors import ZombicideError


@click.command(short_help="Run the zombies for a game on a real table.")
@click.argument("mission")
@click.option("--players", type=int, metavar="N", help="The number of seats.  [default: 1]")
@options.survivors
@options.first
@options.rules
@options.packs
@options.seed
@click.option(
    "--deck",
    type=click.Choice(["auto", "table"], case_sensitive=False),
    help="With table, you draw the zombie cards from the real deck and type what they read, as in 2w.",
)
@options.save
def table(mission: str, deck: Any, save: Path | None, seed: int | None, **setup: Any) -> None:
    """Run the zombies of MISSION while you play the survivors on a real board. MISSION can be a save of this command.

    You say where the survivors and the noise are and which zombies died, and 'go' tells you what to move and place.
    The game is saved after every entry.

    \b
    zombicide table downtown --survivors amy,doug,ned
    zombicide table downtown --deck table
    zombicide table zombicide-downtown.json
    """
    resumed = is_save(mission)
    if resumed:
        game = resume(mission, setup | {"seed": seed, "deck": deck})
        if not tracks_zombies(game):
            raise ZombicideError(f"that is not a game of 'table'; resume it with: {command_line('play', mission)}")
    elif (kind := registry.for_mission(mission)).has_missions:
        game = Game(**options.game_arguments(mission, **setup), seed=seed, chance=deck or "auto", track="zombies")
    else:
        raise ZombicideError(f"{kind.title} has no board; try 'zombicide play {kind.name} --dice manual'")
    screen = CompanionScreen(game, open_console(), Words(game=game))
    save_file = open_save_file(screen, mission if resumed else None, save)
    if save_file.path is None:
        save_file.write_anywhere(game)
    run_and_save(CompanionSession(screen, save_file), "table", save_finished=True)
