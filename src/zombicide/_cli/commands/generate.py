"""``zombicide generate``: new missions."""

import os
import re
import secrets
from typing import Any

import click
from click.core import ParameterSource

from zombicide import missions
from zombicide._cli.agents import read_agents, reporting_failure
from zombicide._cli.commands import options
from zombicide._cli.terminal import print_utf8, terminal_safe
from zombicide._files import Sort
from zombicide._files.overwriting import check_replaceable
from zombicide._files.writing import write_output
from zombicide._text.english import counted, joined
from zombicide._util.names import printable
from zombicide.ai.tuning import tune
from zombicide.errors import ZombicideError
from zombicide.missions.generator.draft import Length
from zombicide.missions.generator.special_rules import PATTERNS

_MOST_MISSIONS = 100_000
_FOR_TUNING = ("agent", "players", "games", "budget", "jobs")


@click.command(short_help="Make up new missions.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same mission.  [default: any]")
@click.option("--tiles", default="3x2", show_default=True, metavar="COLUMNSxROWS", help="The size of the board.")
@click.option(
    "--edition", type=click.IntRange(1, 2), default=1, show_default=True, metavar="N", help="The box to play it with."
)
@options.packs
@click.option(
    "--special-rules",
    type=click.IntRange(0, len(PATTERNS)),
    default=0,
    show_default=True,
    metavar="N",
    help="Add this many, such as a switch to use or charges to plant.",
)
@click.option(
    "--length",
    type=click.Choice([length.name.lower() for length in Length]),
    help="How much it asks of the team; 'full' is as a published mission.  [default: any other]",
)
@click.option("--output", "-o", default="-", metavar="PATH", help="The file to write or, with --count, the folder.")
@click.option(
    "--count", type=click.IntRange(1, _MOST_MISSIONS), metavar="N", help="Write this many, from --seed upwards."
)
@click.option("--force", is_flag=True, help="Overwrite missions that are there already.")
@click.option("--win-rate", metavar="RATE", help="Tune the mission until the agent wins this often: 0.6 or 60%.")
@options.agent
@click.option("--players", type=int, metavar="N", help="The number of seats to tune for.  [default: 1]")
@click.option(
    "--games", type=options.COUNT, default=1000, show_default=True, metavar="N", help="Games for each variant."
)
@options.budget
@options.jobs
def generate(
    seed: int | None,
    tiles: str,
    edition: int,
    pack: tuple[str, ...],
    special_rules: int,
    length: str | None,
    output: str,
    count: int | None,
    force: bool,
    win_rate: str | None,
    **tuning: Any,
) -> None:
    """Make up a mission, and print its file or write it to --output.

    With --win-rate, simulations choose changes that make it easier or harder. The rate reached is then measured on
    other games, and reported on the standard error.
    """
    size, packs = _size(tiles), [word for word in ",".join(pack).split(",") if word.strip()]
    target = None if win_rate is None else _rate(win_rate)
    for name in _FOR_TUNING if target is None else ():
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise ZombicideError(f"--{name} is for tuning; add --win-rate")
    first = secrets.randbelow(10**9) if seed is None else seed
    paths = _paths(output, first, count, force)
    for number, path in paths.items():
        mission = missions.generate(number, size, packs, special_rules, edition, length)
        if target is not None:
            mission = _tuned(mission, target, number, **tuning)
        if path == "-":
            print_utf8(mission.dumps())
            return
        if count is not None:
            os.makedirs(output, exist_ok=True)  # Only now, so that a wrong argument leaves no folder behind.
        write_output(path, mission.dumps())
    what = output if count is None else f"{counted(count, 'mission')} to {output}"
    click.echo(terminal_safe(f"Wrote {what}."), err=True)


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX,\u00d7]\s*([0-9]{1,9})\s*", text)):
        raise ZombicideError(f"--tiles: '{printable(text)}' should read COLUMNSxROWS, as in 3x2")
    return int(match[1]), int(match[2])


def _rate(text: str) -> float:
    match = re.fullmatch(r"\s*([0-9]{1,3}|[0-9]{0,3}\.[0-9]{1,20})\s*(%?)\s*", text)
    if not match or (rate := float(match[1]) / (100 if match[2] else 1)) > 1:
        raise ZombicideError(f"--win-rate must be from 0 to 1, or from 0% to 100%, not '{printable(text)}'")
    return rate


def _paths(output: str, first: int, count: int | None, force: bool) -> dict[int, str]:
    """The file for each seed. Paths that would fail or destroy a file are refused here, before the slow tuning."""
    if not output:
        raise ZombicideError("--output needs a name")
    if count is None:
        if output == "-":
            return {first: output}
        if os.path.isdir(output):
            raise ZombicideError(f"--output: {output} is a folder; name a file, or add --count")
        if not os.path.isdir(folder := os.path.dirname(output) or "."):
            raise ZombicideError(f"--output: there is no folder {folder}")
        paths = {first: output}
    elif output == "-" or (os.path.exists(output) and not os.path.isdir(output)):
        raise ZombicideError("--count needs a folder as --output")
    else:
        paths = {seed: os.path.join(output, f"generated_{seed}.toml") for seed in range(first, first + count)}
    for path in paths.values():
        check_replaceable(path, Sort.MISSION)
        if not force and os.path.isfile(path) and os.path.getsize(path):
            raise ZombicideError(f"{path} is there already; --force overwrites it")
    return paths


def _tuned(
    mission: missions.Mission, target: float, seed: int, *, agent: str, players: int | None, **others: Any
) -> missions.Mission:
    agents = read_agents(agent)
    if mission.survivors and len(agents) > 1:  # A fixed team has its own number of seats.
        agents = (agents * mission.max_players)[: mission.max_players]
    with reporting_failure():
        tuned = tune(
            mission, target, seed=seed, agent=agents if len(agents) > 1 else agents[0], players=players, **others
        )
    report = tuned.report
    low, high = report.interval
    verdict = "reached" if tuned.reached else "NOT reached"
    click.echo(
        f"{mission.name}: the target of {target:.1%} was {verdict}. With {counted(report.players, 'player')}, "
        f"{joined(dict.fromkeys(report.agents), 'and')} won {report.win_rate:.1%} of {counted(report.games, 'game')} "
        f"not used for tuning (95% interval {low:.1%} to {high:.1%}).",
        err=True,
    )
    return tuned.mission
