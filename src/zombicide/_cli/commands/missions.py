"""``zombicide missions``."""

import click
from rich.table import Table

from zombicide._cli.terminal import open_console
from zombicide.missions import Mission, mission_names


@click.command(short_help="List the missions that come with the library.")
def missions() -> None:
    """List the missions that come with the library, the smallest first."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Mission", style="bold", no_wrap=True)
    table.add_column("Zones", justify="right")
    table.add_column("Briefing")
    shipped = {name: Mission.load(name) for name in mission_names()}
    for name, mission in sorted(shipped.items(), key=lambda entry: len(entry[1].board.zones)):
        briefing = " ".join(mission.briefing.split()) or f"Goal: {'; '.join(map(str, mission.goals))}."
        table.add_row(name, str(len(mission.board.zones)), briefing)
    console = open_console()
    console.print(table)
    console.print("\nSee one with 'zombicide show NAME', and play it with 'zombicide play NAME'.", style="dim")
    console.print("New to the game? 'zombicide play first_steps' teaches it as you play.", style="dim")
