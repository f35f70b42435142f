"""``zombicide compare``: which agent wins more."""

import json
from typing import Any

import click

from zombicide import ai
from zombicide._cli.commands import options
from zombicide._cli.commands.progress import progress_bar
from zombicide._cli.terminal import INTERRUPTED
from zombicide.ai.simulation.runner import MAX_ROUNDS
from zombicide.ai.simulation.seats import AGENT_NAMES
from zombicide.errors import ZombicideError


@click.command()
@click.argument("mission")
@click.option(
    "--games", type=options.COUNT, default=1000, show_default=True, metavar="N", help="How many seeds to play."
)
@click.option(
    "--agent",
    multiple=True,
    default=["heuristic,random"],
    show_default=True,
    metavar="NAME,...",
    help="Two or more of random, heuristic and mcts.",
)
@options.budget
@options.game_options
@options.jobs
@options.as_json
def compare(
    mission: str,
    games: int,
    agent: tuple[str, ...],
    budget: int | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
    **game: Any,
) -> None:
    """Play agents on the same seeds of MISSION, and compare their win rates.

    MISSION is a shipped mission's name, a mission file, or eaten for a round robin of the card game. Games are cut off
    after round 200, unless --max-rounds says otherwise. Ctrl-C reports the games finished.
    """
    names = [AGENT_NAMES(name) for name in ",".join(agent).split(",")]
    if len(set(names)) < max(len(names), 2):
        raise ZombicideError("--agent needs two or more agents, each named once, such as heuristic,random")
    game["max_rounds"] = game["max_rounds"] or MAX_ROUNDS
    arguments = options.game_arguments(mission, **game)
    with progress_bar(games) as advance:
        agents = {name: name for name in names}
        result = ai.compare(
            **arguments, agents=agents, games=games, budget=budget, seed=seed, jobs=jobs, progress=advance
        )
    click.echo(json.dumps(result.to_dict()) if as_json else result)
    if result.interrupted:
        raise click.exceptions.Exit(INTERRUPTED)
