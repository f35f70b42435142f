"""``zombicide play``."""

from pathlib import Path
from typing import Any

import click

from zombicide import ai
from zombicide._cli.agents import new_agent
from zombicide._cli.commands import options, seats
from zombicide._cli.commands.games import new_game, open_save_file, screen_for, tracks_zombies
from zombicide._cli.commands.saved import is_save, resume
from zombicide._cli.console import is_interactive, open_console
from zombicide._cli.session.leaving import command_line, run_and_save
from zombicide._cli.session.playing import Session
from zombicide.ai.agents import DEFAULT_BUDGET
from zombicide.errors import ZombicideError


@click.command(short_help="Play a mission or the card game, or resume a save.")
@click.argument("mission")
@options.game_options
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="SEAT=AGENT",
    help="Let random, heuristic, mcts or module:name play a seat. Seats count from 0; 'all' is every seat.",
)
@click.option(
    "--agent",
    metavar="AGENT",
    help="The agent that gives hints, such as module:name. It also plays each seat that --bot gives no other.",
)
@options.budget
@click.option(
    "--dice",
    type=click.Choice(["auto", "manual", "table"], case_sensitive=False),
    help="With manual, you type in the rolls and cards of a real table. With table, any card of the box will do.",
)
@options.save
@click.option("--names", metavar="NAME,...", help="The players' names, from seat 0 on, such as Ann,Bo.")
@options.language_option
def play(
    mission: str,
    bots: tuple[str, ...],
    agent: str | None,
    budget: int | None,
    dice: str | None,
    save: Path | None,
    names: str | None,
    language: str,
    **setup: Any,
) -> None:
    """Play MISSION at one keyboard: a shipped mission, a mission file, 'eaten' for the card game, or a saved game.

    Leaving with 'quit', Ctrl-C or the end of the input saves the game, and says how to resume it. A game that
    has a save file is saved after every answer.

    \b
    zombicide play first_steps
    zombicide play downtown --players 2 --bot 1=mcts
    zombicide play last_bus --pack toxic,dogs
    zombicide play eaten --players 3 --bot 2=heuristic
    zombicide play downtown --agent my_bot:agent
    zombicide play zombicide-downtown.json
    """
    resumed = is_save(mission)
    game = resume(mission, setup | {"dice": dice}) if resumed else new_game(mission, dice or "auto", **setup)
    if tracks_zombies(game):
        raise ZombicideError(f"that game tracks only the zombies; resume it with: {command_line('table', mission)}")
    simulations = budget or DEFAULT_BUDGET
    agents, named = seats.read_bots(bots, game, resumed, agent), seats.read_names(names, game, resumed)

    def seated_bots() -> dict[int, ai.Agent]:
        return {seat: new_agent(name, seat + (game.seed or 0), simulations) for seat, name in agents.items()}

    # Loaded first, so that a wrong name leaves no save behind.
    seated, adviser = seated_bots(), new_agent(agent or "mcts", 0, simulations)
    screen = screen_for(game, open_console(), language, named)
    save_file = open_save_file(screen, mission if resumed else None, save)
    seats_are_settled = resumed or bots or setup["players"] or 1 in named or dice == "manual"
    if not (screen.kind.cooperative or seats_are_settled) and is_interactive(screen.console):
        if (chosen := seats.ask_for_opponent(screen)) is None:
            return
        agents = {seat: agent if agent and name == "heuristic" else name for seat, name in chosen.items()}
        seated = seated_bots()
    resume_flags = [f"--bot={seat}={name}" for seat, name in agents.items()]
    kept = {"agent": agent, "budget": budget, "names": names, "language": language != "en" and language}
    resume_flags += [f"--{flag}={value}" for flag, value in kept.items() if value]
    run_and_save(Session(screen, seated, save_file, adviser), "play", resume_flags, save_finished=save is not None)
