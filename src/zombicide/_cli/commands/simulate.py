"""``zombicide simulate``: a balance report."""

import json
import sys
import warnings
from contextlib import ExitStack, suppress
from typing import Any, TextIO, cast

import click

from zombicide import ai
from zombicide._cli.agents import read_agents, reporting_failure
from zombicide._cli.commands import options
from zombicide._cli.commands.outputs import FILE, WatchedOutput, check_outputs
from zombicide._cli.commands.progress import progress_bar
from zombicide._cli.terminal import error_text, print_utf8, terminal_safe
from zombicide._files.writing import write_output
from zombicide.ai.simulation.outputs import OutputWarning
from zombicide.ai.simulation.runner import MAX_ROUNDS, MAX_SAVES

_NUMBER = click.IntRange(min=0)


@click.command()
@click.argument("mission")
@click.option(
    "--games", type=options.COUNT, default=1000, show_default=True, metavar="N", help="How many games to play."
)
@options.agent
@options.budget
@options.game_options
@click.option("--start", type=_NUMBER, default=0, metavar="N", help="The number of the first game.")
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster that has this scheduler.")
@options.as_json
@click.option("--csv", type=FILE, metavar="FILE", help="Write a row for each game; - prints them instead.")
@click.option("--html", type=FILE, metavar="FILE", help="Write a page with a map of deaths; - prints it instead.")
@click.option("--save-losses", type=click.Path(file_okay=False), metavar="FOLDER", help="Save lost games, to replay.")
@click.option("--max-saves", type=_NUMBER, default=MAX_SAVES, show_default=True, metavar="N", help="Save no more.")
def simulate(
    mission: str,
    games: int,
    agent: str,
    budget: int | None,
    seed: int | None,
    start: int,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    csv: str | None,
    html: str | None,
    save_losses: str | None,
    max_saves: int,
    **game: Any,
) -> None:
    """Play MISSION many times, and report how hard it is.

    MISSION is a shipped mission's name, a mission file, or eaten for the card game. Games are cut off after round 200,
    unless --max-rounds says otherwise. Ctrl-C reports the games finished.
    """
    agents = read_agents(agent)
    if game["players"] is None and len(agents) > 1:
        game["players"] = len(agents)
    game["max_rounds"] = game["max_rounds"] or MAX_ROUNDS
    arguments = options.game_arguments(mission, **game)
    check_outputs(as_json, csv, html, inputs=[mission, game["cards"]])

    stdout = WatchedOutput()
    prints_rows = csv in ("-", "/dev/stdout")

    def progress(finished: int) -> None:
        # Stop when the pipe closes, as in `--csv - | head`, unless other files are being written.
        if isinstance(stdout.failure, BrokenPipeError) and html is None and save_losses is None:
            raise stdout.failure
        advance_bar(finished)

    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings(action="ignore", category=OutputWarning))  # Reported below.
        client = None
        if scheduler is not None:
            from zombicide.ai.simulation.cluster import connect  # It needs asyncio, which is slow to load.

            client = stack.enter_context(connect(scheduler))
        if client is not None and not client.nthreads():
            click.echo("The cluster has no workers yet; waiting for them.", err=True)
        stack.enter_context(reporting_failure())
        advance_bar = stack.enter_context(progress_bar(games, wanted=not (prints_rows and sys.stdout.isatty())))
        report = ai.simulate(
            **arguments,
            games=games,
            agent=agents if len(agents) > 1 else agents[0],
            budget=budget,
            seed=seed,
            start=start,
            jobs=jobs,
            executor=client,
            csv=cast(TextIO, stdout) if prints_rows else csv,
            save_losses=save_losses,
            max_saves=max_saves,
            progress=progress,
        )

    errors = [error for output, error in report.output_errors.items() if not (output == "csv" and prints_rows)]
    with suppress(OSError), stdout.watching():  # A failure is reported after the page is written.
        if as_json:
            click.echo(json.dumps(report.to_dict()))
        elif html == "-":
            print_utf8(report.to_html())
        elif csv != "-":
            click.echo(report)
            if save_losses is not None and "save_losses" not in report.output_errors:
                saved = f"{min(report.losses, max_saves):,} of {report.losses:,}"
                click.echo(terminal_safe(f"\nLost games saved in {save_losses}: {saved}"))
    if html is not None and html != "-":
        try:
            write_output(html, report.to_html())
        except OSError as error:
            errors.append(error_text(error))
    stdout.conclude(json.dumps(report.to_dict()) if as_json else report, errors, interrupted=report.interrupted)
