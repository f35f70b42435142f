"""``zombicide replay``."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from zombicide import saves
from zombicide.cli.games import screen_for
from zombicide.cli.keyboard import Keyboard
from zombicide.cli.screen import Screen
from zombicide.cli.terminal import harmless, is_interactive, open_console
from zombicide.errors import ZombicideError

_KEYS = "Enter: next   b: back   r: next round   e: end   NUMBER: that step   q: quit"


@click.command(short_help="Step through a saved game.")
@click.argument("file")
@click.option("--seat", type=int, metavar="N", help="In the card game, show what this seat saw, not a spectator.")
@click.option("--step/--no-step", default=None, help="Wait for Enter at each step.  [default: at a terminal]")
def replay(file: str, seat: int | None, step: bool | None) -> None:
    """Step through the saved game in FILE. Away from a terminal, print its whole story and its last position."""
    game = saves.load(file)
    if seat is not None and seat not in range(game.players):
        raise ZombicideError(f"--seat: there is no seat {seat}; the last is {game.players - 1}")
    screen = screen_for(game, open_console())
    screen.seat = seat
    if is_interactive(screen.console) if step is None else step:
        with suppress(EOFError):
            _step_through(screen)
    else:
        screen.tell(game.events(0, seat))
        screen.console.print()
        screen.console.print(screen.table())
        _print_status(screen)


def _print_status(screen: Screen) -> None:
    game = screen.game
    screen.console.print(harmless(game.outcome or f"Next: {game.prompt}"), style="bold")


def _step_through(screen: Screen) -> None:
    game, console, keyboard = screen.game, screen.console, Keyboard(screen.console)
    steps = list(game.replay(screen.seat))
    place, last = 0, len(steps) - 1
    while place <= last:
        screen.game, events = steps[place]
        console.print()
        console.print(screen.table())
        console.print()
        screen.tell(events)
        _print_status(screen)
        console.print(_KEYS, style="dim")
        while (chosen := _destination(keyboard.read(f"Step {place} of {last}> ").lower(), steps, place)) is None:
            console.print(f"Type Enter, b, r, e, q or a step from 0 to {last}.", style="yellow")
        place = chosen


def _destination(typed: str, steps: Sequence[Any], place: int) -> int | None:
    """The step that was asked for; one past the last to leave, and None if the line means nothing."""
    last = len(steps) - 1
    match typed:
        case "" | "n" | "next":
            return place + 1
        case "b" | "back":
            return max(place - 1, 0)
        case "r" | "round":
            return bisect_right(steps, steps[place][0].view().round, place, last, key=lambda step: step[0].view().round)
        case "e" | "end":
            return last
        case "q" | "quit":
            return last + 1
    return int(typed) if typed.isdecimal() and len(typed) < 10 and int(typed) <= last else None
