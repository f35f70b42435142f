"""``zombicide play``."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from zombicide import ai
from zombicide._support.names import printable
from zombicide.ai.agents import DEFAULT_BUDGET
from zombicide.ai.simulation.seats import AGENT_NAMES
from zombicide.cli import options
from zombicide.cli.games import is_save, new_game, open_save_file, resume, screen_for, tracks_zombies
from zombicide.cli.leaving import command_line, run_and_save
from zombicide.cli.session import Session
from zombicide.cli.terminal import open_console
from zombicide.errors import ZombicideError


@click.command(short_help="Play a mission or the card game, or resume a save.")
@click.argument("mission")
@options.game_options
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="SEAT=AGENT",
    help="Let random, heuristic or mcts play a seat. Seats count from 0; 'all' is every seat.",
)
@options.budget
@click.option(
    "--dice",
    type=click.Choice(["auto", "manual", "table"], case_sensitive=False),
    help="With manual, you type in the rolls and cards of a real table. With table, any card of the box will do.",
)
@options.save
def play(
    mission: str, bots: tuple[str, ...], budget: int | None, dice: str | None, save: Path | None, **setup: Any
) -> None:
    """Play MISSION at one keyboard: a shipped mission, a mission file, 'eaten' for the card game, or a saved game.

    Leaving with 'quit', Ctrl-C or the end of the input saves the game, and says how to resume it. A game that
    has a save file is saved after every answer.

    \b
    zombicide play tutorial
    zombicide play downtown --players 2 --bot 1=mcts
    zombicide play last_bus --pack toxic,dogs
    zombicide play eaten --players 3 --bot 2=heuristic
    zombicide play zombicide-downtown.json
    """
    resumed = is_save(mission)
    game = resume(mission, setup | {"dice": dice}) if resumed else new_game(mission, dice or "auto", **setup)
    if tracks_zombies(game):
        raise ZombicideError(f"that game tracks only the zombies; resume it with: {command_line('table', mission)}")
    agents = _read_bots(bots, game.players)
    screen = screen_for(game, open_console())
    save_file = open_save_file(screen, mission if resumed else None, save)
    seated = {seat: _agent(name, seat + (game.seed or 0), budget or DEFAULT_BUDGET) for seat, name in agents.items()}
    session = Session(screen, seated, save_file, budget or DEFAULT_BUDGET)
    resume_flags = [f"--bot={seat}={name}" for seat, name in agents.items()]
    if budget:
        resume_flags.append(f"--budget={budget}")
    run_and_save(session, "play", resume_flags, keeps_ending=save is not None)


def _read_bots(texts: Sequence[str], players: int) -> dict[int, str]:
    """The name of the agent in each seat that has one."""
    agents: dict[int, str] = {}
    seats = {"all": range(players)} | {str(seat): range(seat, seat + 1) for seat in range(players)}
    for text in filter(None, ",".join(texts).split(",")):
        seat, equals, name = (word.strip().lower() for word in text.partition("="))
        if not equals:
            raise ZombicideError(f"--bot: '{printable(text)}' should read SEAT=AGENT, as in 1=mcts")
        if seat not in seats:
            advice = "the only seat is 0" if players == 1 else f"the seats are 0 to {players - 1}"
            raise ZombicideError(f"--bot: there is no seat '{printable(seat)}'; {advice}, and --players sets how many")
        agents |= dict.fromkeys(seats[seat], AGENT_NAMES(name))
    return agents


def _agent(name: str, seed: int, budget: int) -> object:
    if name == "mcts":
        return ai.MCTSAgent(budget=budget, seed=seed)
    return ai.HeuristicAgent(seed=seed) if name == "heuristic" else ai.RandomAgent(seed=seed)
