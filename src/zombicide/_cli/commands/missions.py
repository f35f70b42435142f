"""``zombicide missions``."""

from collections.abc import Mapping

import click
from rich.table import Table
from rich.text import Text

from zombicide._cli.console import open_console
from zombicide.missions import Mission, mission_names
from zombicide.missions.scenario import team_size


@click.command(short_help="List the missions that come with the library.")
def missions() -> None:
    """List the missions that come with the library: its own, by edition and size, and then those of each book."""
    shipped = {name: Mission.load(name) for name in mission_names()}
    console = open_console()
    for source in sorted({mission.source for mission in shipped.values()}):
        group = {name: mission for name, mission in shipped.items() if mission.source == source}
        console.print(source or "This library's own", style="bold underline")
        console.print(_published(group) if source else _own(group))
        console.print()
    console.print("See one with 'zombicide show NAME', and play it with 'zombicide play NAME'.", style="dim")
    console.print("New to the game? 'zombicide play first_steps' teaches it as you play.", style="dim")


def _own(group: Mapping[str, Mission]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Mission", style="bold", no_wrap=True)
    table.add_column("Edition", justify="right")
    table.add_column("Zones", justify="right")
    table.add_column("Briefing")
    for name, mission in sorted(group.items(), key=lambda entry: (entry[1].edition, len(entry[1].board.zones))):
        table.add_row(name, str(mission.edition), str(len(mission.board.zones)), _briefing(mission))
    return table


def _published(group: Mapping[str, Mission]) -> Table:
    """The facts stand below the name, since columns of their own would leave the briefing no room."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("No.", justify="right")
    table.add_column("Mission", no_wrap=True)
    table.add_column("Briefing")
    for name, mission in sorted(group.items(), key=lambda entry: entry[1].number or 0):
        facts = f"{mission.difficulty or 'unrated'}, {_team(mission)} survivors"
        facts += f"\n{len(mission.board.zones)} zones, edition {mission.edition}"
        number = "" if mission.number is None else str(mission.number)
        table.add_row(number, Text.assemble((name, "bold"), "\n", facts), _briefing(mission))
    return table


def _team(mission: Mission) -> str:
    if mission.survivors:
        return str(len(mission.survivors))
    if mission.team:
        return f"{mission.team}+"
    sizes = [team_size(mission, players) for players in range(1, mission.max_players + 1)]
    return "-".join(map(str, sorted({min(sizes), max(sizes)})))


def _briefing(mission: Mission) -> str:
    return " ".join(mission.briefing.split()) or f"Goal: {'; '.join(map(str, mission.goals))}."
