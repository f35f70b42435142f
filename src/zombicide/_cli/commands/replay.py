"""``zombicide replay``."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click
from rich.console import Group
from rich.text import Text

from zombicide import saves
from zombicide._cli.commands import options
from zombicide._cli.commands.games import screen_for
from zombicide._cli.console import is_interactive, open_console
from zombicide._cli.screens import layout
from zombicide._cli.screens.screen import Screen
from zombicide._cli.session.keyboard import Keyboard
from zombicide._text.messages import message
from zombicide.errors import ZombicideError

_KEYS = message("Enter: next   b: back   r: next round   e: end   NUMBER: that step   q: quit")


@click.command(short_help="Step through a saved game.")
@click.argument("file")
@click.option("--seat", type=int, metavar="N", help="In the card game, show what this seat saw, not a spectator.")
@click.option("--step/--no-step", default=None, help="Wait for Enter at each step.  [default: at a terminal]")
@options.language_option
def replay(file: str, seat: int | None, step: bool | None, language: str) -> None:
    """Step through the saved game in FILE. Away from a terminal, print its whole story and its last position."""
    game = saves.load(file)
    if seat is not None and seat not in range(game.players):
        raise ZombicideError(f"--seat: there is no seat {seat}; the last is {game.players - 1}")
    screen = screen_for(game, open_console(), language)
    screen.seat = seat
    if is_interactive(screen.console) if step is None else step:
        with suppress(EOFError):
            _step_through(screen)
    else:
        screen.console.print(Group(screen.story(game.events(0, seat)), Text(), screen.table(), _status(screen)))


def _status(screen: Screen) -> Text:
    game = screen.game
    return Text(screen.say(game.outcome or message("Next: {prompt}", prompt=game.prompt)), "bold")


def _step_through(screen: Screen) -> None:
    game, console, keyboard = screen.game, screen.console, Keyboard(screen.console)
    steps = list(game.replay(screen.seat))
    place, last = 0, len(steps) - 1
    while place <= last:
        screen.game, events = steps[place]
        below = Group(screen.story(events), _status(screen), Text(screen.say(_KEYS), "dim"))
        console.print(Group(layout.table_above(screen, below)[0], below))
        prompt = screen.say(message("Step {step} of {last}", step=place, last=last))
        while (chosen := _destination(keyboard.read(f"{prompt}> ").lower(), steps, place)) is None:
            screen.print(message("Type Enter, b, r, e, q or a step from 0 to {last}.", last=last), "yellow")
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
