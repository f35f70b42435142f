"""Who sits in each seat of ``play``: the people's names, and the bots."""

from collections.abc import Sequence
from typing import Any

from zombicide._board.game import Game
from zombicide._cli.agents import checked_name
from zombicide._cli.screens.screen import Screen
from zombicide._cli.session.base import split_command
from zombicide._cli.session.keyboard import Keyboard
from zombicide._text.messages import message
from zombicide._util.names import fold, printable
from zombicide.errors import ZombicideError

_OPPONENTS = {
    "heuristic": message("a bot"),
    "mcts": message("a stronger bot, which thinks for longer"),
    "person": message("another person at this keyboard"),
}


def _who_sets_seats(game: Any, resumed: bool) -> str:
    if resumed:
        return "a save keeps its seats"
    fixed = isinstance(game, Game) and game.mission.survivors
    return "this mission has a fixed team" if fixed else "--players sets how many"


def read_names(text: str | None, game: Any, resumed: bool) -> dict[int, str]:
    """The name of each seat that has one."""
    names = [name.strip() for name in text.split(",")] if text else []
    if any(names[game.players :]):
        advice = _who_sets_seats(game, resumed)
        raise ZombicideError(f"--names: there are more names than seats, which are {game.players}; {advice}")
    return {seat: name for seat, name in enumerate(names) if name}


def read_bots(texts: Sequence[str], game: Any, resumed: bool, usual: str | None) -> dict[int, str]:
    """The name of the agent in each seat that has one. A seat alone gets the ``usual`` agent, if there is one."""
    agents: dict[int, str] = {}
    players = game.players
    seats = {"all": range(players)} | {str(seat): range(seat, seat + 1) for seat in range(players)}
    for text in filter(None, ",".join(texts).split(",")):
        seat, equals, name = text.partition("=")
        seat = seat.strip().lower()
        if not (equals or (usual and seat in seats)):
            raise ZombicideError(f"--bot: '{printable(text)}' should read SEAT=AGENT, as in 1=mcts")
        if seat not in seats:
            known = "the only seat is 0" if players == 1 else f"the seats are 0 to {players - 1}"
            advice = _who_sets_seats(game, resumed)
            raise ZombicideError(f"--bot: there is no seat '{printable(seat)}'; {known}, and {advice}")
        agents |= dict.fromkeys(seats[seat], checked_name(name if equals else usual or name))
    return agents


def ask_for_opponent(screen: Screen) -> dict[int, str] | None:
    """The bots for a game of two, as from :func:`read_bots`. None if the player leaves instead."""
    keyboard, answers = Keyboard(screen.console), {"": "heuristic", "bot": "heuristic"}
    screen.print(message("Who is your opponent?"), "bold cyan")
    for number, (name, meaning) in enumerate(_OPPONENTS.items(), 1):
        screen.console.print(f"  {number} {screen.say(meaning)}")
        answers |= {str(number): name, name: name}
    while True:
        screen.print(message("Type 1, 2 or 3. Enter chooses 1."), "dim")
        try:
            typed = keyboard.read("> ")
        except EOFError:
            return None
        if split_command(typed)[0] == "quit":
            return None
        if chosen := answers.get(fold(typed)):
            screen.console.print()
            return {} if chosen == "person" else {1: chosen}
