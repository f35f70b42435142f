"""The ``zombicide`` command."""

from importlib import metadata

import click

from zombicide._cli.commands.check import check
from zombicide._cli.commands.compare import compare
from zombicide._cli.commands.generate import generate
from zombicide._cli.commands.group import Group
from zombicide._cli.commands.missions import missions
from zombicide._cli.commands.play import play
from zombicide._cli.commands.replay import replay
from zombicide._cli.commands.serve import serve
from zombicide._cli.commands.show import show
from zombicide._cli.commands.simulate import simulate
from zombicide._cli.commands.table import table

__all__ = ["main"]


def _version() -> str:
    try:
        return metadata.version("zombicide")
    except metadata.PackageNotFoundError:
        return "(run from its source, not installed)"


@click.group("zombicide", cls=Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(_version(), message="zombicide %(version)s")
def main() -> None:
    """Play, study and check games of Zombicide and Eaten by Zombies!

    New here? Try: zombicide play first_steps
    """


main.add_command(missions)
main.add_command(show)
main.add_command(check)
main.add_command(play)
main.add_command(table)
main.add_command(simulate)
main.add_command(compare)
main.add_command(replay)
main.add_command(generate)
main.add_command(serve)
