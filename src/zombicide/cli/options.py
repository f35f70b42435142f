"""The options that several commands take, and their way to the arguments of a game."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from zombicide import eaten
from zombicide._support.arguments import is_card_game
from zombicide._support.names import Names, fold, printable
from zombicide.content import Rules
from zombicide.errors import ZombicideError
from zombicide.missions import Mission

F = TypeVar("F", bound=Callable[..., Any])

AGENTS = ("random", "heuristic", "mcts")

_PRESETS = {"default": Rules(), "rulebook": Rules.rulebook()}
_CARD_GAME_SWITCHES = ("swag_piles", "random_supply", "first", "cleanup_before_losses", "zombie_turn_decay")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

players = click.option("--players", type=int, metavar="N", help="The number of seats.  [default: 1, or 2 for eaten]")
survivors = click.option("--survivors", metavar="NAME,...", help="The team, such as amy,ned,wanda.")
rules = click.option(
    "--rules",
    multiple=True,
    metavar="RULE,...",
    help="A preset (default or rulebook), switches, or both: rulebook,abomination_hits=5.",
)
seed = click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice and cards.")
max_rounds = click.option("--max-rounds", type=click.IntRange(min=1), metavar="N", help="Stop after this round.")
cards = click.option("--cards", metavar="FILE", help="For eaten: a file with the cards of your own box.")
budget = click.option(
    "--budget", type=click.IntRange(min=1), metavar="N", help="The simulations that mcts runs for each decision."
)


def game_options(command: F) -> F:
    """Adds ``--seed`` and the five options that :func:`game_arguments` reads."""
    for option in (cards, max_rounds, seed, rules, survivors, players):
        command = option(command)
    return command


def game_arguments(
    mission: str,
    *,
    players: int | None = None,
    survivors: str | None = None,
    rules: Iterable[str] = (),
    max_rounds: int | None = None,
    cards: str | None = None,
) -> dict[str, Any]:
    """The keyword arguments for ``eaten.Game`` or, with the loaded ``mission`` among them, for ``Game``."""
    preset, switches = _read_rules(rules)
    if is_card_game(mission):
        if survivors is not None or preset == "rulebook":
            raise ZombicideError(f"{'--rules rulebook' if survivors is None else '--survivors'} is not for eaten")
        return {"players": 2 if players is None else players, "max_rounds": max_rounds} | _box(cards, switches)
    if cards is not None:
        raise ZombicideError("--cards is for eaten; a mission's own cards go in its file")
    loaded = Mission.load(mission)
    return {
        "mission": loaded,
        "players": 1 if players is None else players,
        "survivors": None if survivors is None else [name for name in survivors.split(",") if name.strip()],
        "rules": (_PRESETS[preset] if preset else loaded.rules).replace(**switches),
        "max_rounds": max_rounds,
    }


def _box(cards: str | None, switches: dict[str, Any]) -> dict[str, Any]:
    arguments = {Names("switch", _CARD_GAME_SWITCHES)(name): value for name, value in switches.items()}
    if isinstance(arguments.get("swag_piles"), str):
        arguments["swag_piles"] = [arguments["swag_piles"]]
    return arguments if cards is None else arguments | {"cards": eaten.Cards.load(cards)}


def _read_rules(texts: Iterable[str]) -> tuple[str | None, dict[str, Any]]:
    """The preset and the switches. A comma also parts the values of a list, as in ``danger_xp=7,19,43``."""
    preset = None
    switches: dict[str, list[Any]] = {}
    for text in texts:
        values = None
        for word in filter(None, re.split(r"[,\s]+", "=".join(part.strip() for part in text.split("=")))):
            name, equals, value = word.partition("=")
            if equals and not (name and value):
                raise ZombicideError(f"--rules: '{printable(word)}' should read SWITCH=VALUE")
            if equals:
                values = switches[fold(name)] = [_value(value)]
            elif values is not None and fold(word) not in _PRESETS:
                values.append(_value(word))
            elif fold(word) in (*Rules.__struct_fields__, *_CARD_GAME_SWITCHES):
                raise ZombicideError(f"--rules: {fold(word)} needs a value, as in {fold(word)}=VALUE")
            else:
                preset, values = Names("preset", _PRESETS)(word), None
    return preset, {name: values[0] if len(values) == 1 else values for name, values in switches.items()}


def _value(text: str) -> object:
    word = text.strip("\"'")
    return int(word) if re.fullmatch(r"-?[0-9]{1,18}", word) else _TRUTHS.get(word.lower(), word)
