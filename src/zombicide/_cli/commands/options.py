"""The options that several commands take, and how they become the arguments of a game."""

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from zombicide import eaten
from zombicide._catalogues import load_catalogue
from zombicide._engine import registry
from zombicide._util.names import Names, fold, printable
from zombicide.content import PACKS, Rules
from zombicide.content.rules import PRESETS, presets
from zombicide.errors import MissionError, ZombicideError
from zombicide.missions import Mission

F = TypeVar("F", bound=Callable[..., Any])

_NOT_SWITCHES = ("players", "cards", "position")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

COUNT = click.IntRange(min=1)

players = click.option("--players", type=int, metavar="N", help="The number of seats.  [default: 1, or 2 for eaten]")
survivors = click.option("--survivors", metavar="NAME,...", help="The team, such as amy,ned,wanda.")
first = click.option("--first-player", type=int, metavar="SEAT", help="The seat that begins, counted from 0.")
rules = click.option(
    "--rules",
    multiple=True,
    metavar="RULE,...",
    help="A preset (default, rulebook or second_edition), switches, or both: rulebook,abomination_hits=5.",
)
packs = click.option(
    "--pack", multiple=True, metavar="NAME,...", help=f"Add a pack's zombies and cards: {', '.join(PACKS)}."
)
seed = click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice and cards.")
max_rounds = click.option("--max-rounds", type=COUNT, metavar="N", help="Stop after this round.")
cards = click.option("--cards", metavar="FILE", help="For eaten: a file with the cards of your own box.")
agent = click.option(
    "--agent",
    default="heuristic",
    show_default=True,
    metavar="NAME,...",
    help="random, heuristic, mcts, or your own as module:name. Give one for all the seats, or one for each.",
)
budget = click.option("--budget", type=COUNT, metavar="N", help="The simulations that mcts runs for each decision.")
jobs = click.option("--jobs", type=COUNT, metavar="N", help="The number of threads.  [default: one for each core]")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead of the table.")
save = click.option(
    "--save", type=click.Path(dir_okay=False, path_type=Path), help="A new file to save to after every answer."
)


def _checked_language(_context: click.Context, _option: click.Parameter, language: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):  # The command warns when it loads the catalogue for use.
            load_catalogue(language)
    except ZombicideError as error:
        raise ZombicideError(f"--language: {error}") from None
    return language


#: Gives the command ``language``, ready for ``Words``.
language_option = click.option(
    "--language",
    default="en",
    metavar="LANGUAGE",
    callback=_checked_language,
    help="en, zh (Simplified Chinese), or a .mo file of your own.  [default: en]",
)


def game_options(command: F) -> F:
    """Adds ``--seed`` and the seven options that :func:`game_arguments` reads."""
    for option in (cards, max_rounds, seed, packs, rules, first, survivors, players):
        command = option(command)
    return command


def game_arguments(
    mission: str,
    *,
    players: int | None = None,
    survivors: str | None = None,
    first_player: int | None = None,
    rules: Iterable[str] = (),
    pack: Sequence[str] = (),
    max_rounds: int | None = None,
    cards: str | None = None,
) -> dict[str, Any]:
    """The keyword arguments for ``GameKind.start`` and ``ai.simulate``."""
    kind = registry.for_mission(mission)
    preset, switches = _read_rules(rules)
    if survivors is not None and "survivors" not in kind.options:
        raise ZombicideError(f"--survivors is not for {kind.name}")
    if preset not in (None, "default") and "rules" not in kind.options:
        raise ZombicideError(f"--rules {preset} is not for {kind.name}")
    if cards is not None and "cards" not in kind.options:
        raise ZombicideError("--cards is for eaten; a mission's own cards go in its file")
    if pack and not kind.has_missions:
        raise ZombicideError(f"--pack is not for {kind.name}; the packs add to Zombicide")

    arguments: dict[str, Any] = {"mission": mission, "max_rounds": max_rounds}
    if kind.has_missions:
        arguments["mission"] = loaded = load_mission(mission, pack)
        arguments["rules"] = (Rules(**presets(loaded.edition)[preset]) if preset else loaded.rules).replace(**switches)
    else:
        arguments |= {Names("switch", _switches_of(kind))(name): value for name, value in switches.items()}
    if isinstance(arguments.get("swag_piles"), str):  # a list of one
        arguments["swag_piles"] = [arguments["swag_piles"]]
    if players is not None:
        arguments["players"] = players
    if first_player is not None:
        arguments["first"] = first_player
    if survivors is not None:
        arguments["survivors"] = [name for name in survivors.split(",") if name.strip()]
    if cards is not None:
        arguments["cards"] = eaten.Cards.load(cards)
    return arguments


def load_mission(name: str, pack_options: Sequence[str]) -> Mission:
    """The mission with the packs that ``--pack`` names."""
    asked = [Names("pack", PACKS)(word) for word in ",".join(pack_options).split(",") if word.strip()]
    mission = Mission.load(name)
    added = [each for each in PACKS if each in asked and each not in mission.packs]
    if not added:
        return mission
    try:
        return mission.replace(packs=[*mission.packs, *added])
    except MissionError as error:
        raise ZombicideError(f"--pack {','.join(added)} does not fit this mission:\n{error}") from None


def _switches_of(kind: registry.GameKind) -> Sequence[str]:
    """What ``--rules`` can set in this game."""
    return (
        Rules.__struct_fields__ if kind.has_missions else [name for name in kind.options if name not in _NOT_SWITCHES]
    )


def _read_rules(texts: Iterable[str]) -> tuple[str | None, dict[str, Any]]:
    """The preset and the switches. A comma also separates the values of a list, as in ``danger_xp=7,19,43``."""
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
            elif values is not None and fold(word) not in PRESETS:
                values.append(_value(word))
            elif any(fold(word) in _switches_of(registry.by_name(game)) for game in registry.names()):
                raise ZombicideError(f"--rules: {fold(word)} needs a value, as in {fold(word)}=VALUE")
            else:
                preset, values = Names("preset", PRESETS)(word), None
    return preset, {name: values[0] if len(values) == 1 else values for name, values in switches.items()}


def _value(text: str) -> object:
    word = text.strip("\"'")
    return int(word) if re.fullmatch(r"-?[0-9]{1,18}", word) else _BOOLEANS.get(word.lower(), word)
