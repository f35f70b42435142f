"""The ``zombicide`` command."""

import click

from zombicide import __version__
from zombicide._cli.commands.group import Group

__all__ = ["main"]


@click.group("zombicide", cls=Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="zombicide %(version)s")
def main() -> None:
    """Play, study and check games of Zombicide and Eaten by Zombies!

    New here? Try: zombicide play first_steps
    """
