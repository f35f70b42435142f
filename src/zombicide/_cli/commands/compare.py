"""``zombicide compare``: which agent wins more."""

import json
import sys
import warnings
from contextlib import suppress
from typing import Any, TextIO, cast

import click

from zombicide import ai
from zombicide._cli.agents import checked_name, read_agent, reporting_failure
from zombicide._cli.commands import options
from zombicide._cli.commands.outputs import FILE, WatchedOutput, check_outputs
from zombicide._cli.commands.progress import progress_bar
from zombicide._util.names import printable
from zombicide.ai.comparison.missions import expanded
from zombicide.ai.simulation.outputs import OutputWarning
from zombicide.errors import ZombicideError


@click.command(short_help="Play agents on the same seeds, and compare them.")
@click.argument("missions", nargs=-1, required=True, metavar="MISSION...")
@click.option(
    "--games", type=options.COUNT, default=1000, show_default=True, metavar="N", help="How many seeds to play."
)
@click.option(
    "--agent",
    multiple=True,
    default=["heuristic,random"],
    show_default=True,
    metavar="NAME,...",
    help="Two or more of random, heuristic, mcts, and your own as module:name.",
)
@options.budget
@options.game_options
@options.jobs
@options.as_json
@click.option("--csv", type=FILE, metavar="FILE", help="Write a row for each game; - prints them instead.")
def compare(
    missions: tuple[str, ...],
    games: int,
    agent: tuple[str, ...],
    budget: int | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    csv: str | None,
    **game: Any,
) -> None:
    """Play agents on the same seeds of each MISSION, and compare their wins and progress.

    MISSION is a shipped mission's name, a mission file, rulebook for the eleven of the Season 1 rulebook, or eaten for
    a round robin of the card game. Games are cut off after round 200, or 60 with rulebook, unless --max-rounds says
    otherwise. Ctrl-C reports the games finished.

    \b
    zombicide compare downtown last_bus --agent heuristic,mcts --budget 100
    zombicide compare rulebook --agent heuristic,my_bot:agent --games 100
    """
    names = [checked_name(name) for name in ",".join(agent).split(",")]
    if len(set(names)) < max(len(names), 2):
        advice = "heuristic,random" if len(names) > 1 or ":" not in names[0] else f"heuristic,{printable(names[0])}"
        raise ZombicideError(f"--agent needs two or more agents, each named once, such as {advice}")
    listed, usual_rounds = expanded(missions)
    game["max_rounds"] = game["max_rounds"] or usual_rounds
    arguments = options.game_arguments(listed[0], **game) if len(listed) == 1 else _for_several(listed, game)
    check_outputs(as_json, csv, None, inputs=[*missions, game["cards"]])
    agents = {name: read_agent(name) for name in names}
    stdout, prints_rows = WatchedOutput(), csv in ("-", "/dev/stdout")

    def progress(finished: int) -> None:
        if isinstance(stdout.failure, BrokenPipeError):  # as in `--csv - | head`
            raise stdout.failure
        advance_bar(finished)

    with (
        warnings.catch_warnings(action="ignore", category=OutputWarning),  # Reported below.
        reporting_failure(),
        progress_bar(games, wanted=not (prints_rows and sys.stdout.isatty())) as advance_bar,
    ):
        rows = cast(TextIO, stdout) if prints_rows else csv
        result = ai.compare(
            **arguments, agents=agents, games=games, budget=budget, seed=seed, jobs=jobs, csv=rows, progress=progress
        )
    report = json.dumps(result.to_dict()) if as_json else result
    if csv != "-":
        with suppress(OSError), stdout.watching():
            click.echo(report)
    stdout.conclude(report, [] if prints_rows else list(result.output_errors.values()), interrupted=result.interrupted)


def _for_several(names: list[str], game: dict[str, Any]) -> dict[str, Any]:
    """The arguments of ``ai.compare``. ``--rules`` changes each mission's own rules, so the missions carry them."""
    missions = []
    for name in names:
        try:
            arguments = options.game_arguments(name, **game)
            mission, rules = arguments.pop("mission"), arguments.pop("rules", None)
            missions.append(mission if rules is None or rules == mission.rules else mission.replace(rules=rules))
        except ZombicideError as error:
            raise error if name in str(error) else ZombicideError(f"{printable(name)}: {error}") from None
    return {**arguments, "mission": missions}
