"""The ``zombicide`` command."""

import click

from zombicide.cli.check import check
from zombicide.cli.group import Group
from zombicide.cli.missions import missions
from zombicide.cli.simulate import simulate

__all__ = ["main"]


@click.group("zombicide", cls=Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="zombicide", message="zombicide %(version)s")
def main() -> None:
    """Play, study and check games of Zombicide and Eaten by Zombies!

    New here? Try: zombicide play tutorial
    """


main.add_command(missions)
main.add_command(check)
main.add_command(simulate)
