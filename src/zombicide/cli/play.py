"""``zombicide play``."""

import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from zombicide import ai, saves
from zombicide._support.names import printable
from zombicide.ai.agents import DEFAULT_BUDGET
from zombicide.ai.simulation.seats import AGENT_NAMES
from zombicide.cli import options
from zombicide.cli.games import is_save, new_game, screen_for
from zombicide.cli.save_file import SaveFile
from zombicide.cli.session import Quit, Session
from zombicide.cli.terminal import INTERRUPTED, harmless, open_console
from zombicide.errors import ZombicideError

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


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
    type=click.Choice(["auto", "manual"], case_sensitive=False),
    help="With manual, you type in the rolls and cards of a real table.",
)
@click.option(
    "--save", type=click.Path(dir_okay=False, path_type=Path), help="A new file to save to after every answer."
)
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
    if not resumed:
        game = new_game(mission, dice or "auto", **setup)
    elif given := [name for name, value in (setup | {"dice": dice}).items() if value not in (None, ())]:
        raise ZombicideError(f"a saved game keeps its own setup; leave out --{given[0].replace('_', '-')}")
    else:
        game = saves.load(mission)
    agents = _read_bots(bots, game.players)
    screen = screen_for(game, open_console())
    save_file = SaveFile(screen.title)
    if resumed:
        save_file.adopt(Path(mission))
    if save is not None:
        save_file.write(game, save)  # Now, so that a bad name is found before there is anything to lose.
    seated = {seat: _agent(name, seat + (game.seed or 0), budget or DEFAULT_BUDGET) for seat, name in agents.items()}
    session = Session(screen, seated, save_file, budget or DEFAULT_BUDGET)
    resume_flags = [f"--bot={seat}={name}" for seat, name in agents.items()]
    if budget:
        resume_flags.append(f"--budget={budget}")
    should_save = True
    try:
        with _signals(signal.default_int_handler):
            session.run()
        should_save = save is not None or (save_file.path is not None and session.game is not game)
    except (Quit, EOFError):
        pass
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None
    finally:
        if should_save:
            _save_on_exit(session, resume_flags)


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


def _save_on_exit(session: Session, flags: Sequence[str]) -> None:
    """Saves, and says how to go on."""
    with _signals(signal.SIG_IGN):
        path = str(session.save_file.write_anywhere(session.game))
    argument = os.path.join(os.curdir, path) if path.startswith("-") else path
    verb, words = ("Replay", ["replay", argument]) if session.game.is_over else ("Resume", ["play", argument, *flags])
    command = (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["zombicide", *words])
    message = harmless(f"\nSaved to {path}. {verb} with:\n  {command}")
    # The terminal may have been closed, or the reader of a pipe may have left.
    with suppress(OSError):
        if session.passes_keyboard and session.screen.seat is not None:
            session.keyboard.wipe()
    try:
        click.echo(message)
    except OSError:
        click.echo(message, err=True)


@contextmanager
def _signals(handler: Callable[..., Any] | signal.Handlers) -> Iterator[None]:
    """Gives Ctrl-C, Ctrl-Break, a closed terminal and a polite kill one handler, unless ignored, as by nohup."""
    in_charge = threading.current_thread() is threading.main_thread()
    known = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
    numbers = [number for number in known if in_charge and signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, earlier in before.items():
            signal.signal(number, earlier or signal.SIG_DFL)
