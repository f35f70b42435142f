"""What ``zombicide table`` shows."""

import copy
from collections.abc import Iterable
from itertools import groupby

from rich.console import RenderableType
from rich.table import Table

from zombicide._board.view import SurvivorView
from zombicide._cli.companion import bites
from zombicide._cli.companion.report import Row
from zombicide._cli.screens.board_menu import annotated_choice
from zombicide._cli.screens.board_screen import BoardScreen
from zombicide._cli.screens.drawing import draw_map
from zombicide._cli.screens.menu import Choice
from zombicide._cli.screens.screen import Command
from zombicide._cli.screens.story import story_panel
from zombicide._cli.terminal import terminal_safe
from zombicide._text.english import counted, joined, titled

_ZONE_WIDTH = 4
_MOST_CARDS_AHEAD = 12


class CompanionScreen(BoardScreen):
    def table(self) -> RenderableType:
        return draw_map(self.game, self.console, self.words)

    def question(self) -> str:
        prompt, view = self.game.prompt, self.game.view()
        assert prompt is not None
        if prompt.kind == "zombie_card":
            zones = self._zones_to_draw_for()
            drawn = f"Draw {counted(len(zones), 'zombie card')}, for {joined(zones, 'and')}."
            return f"{drawn} Type what {'it' if len(zones) == 1 else 'each'} reads, as in 2w, or its number."
        if prompt.kind == "die":
            return f"Roll a die with {prompt.sides} sides, and type what it shows."
        if prompt.kind != "table":
            return self.say(self._with_advice(prompt) if prompt.kind == "steer" else prompt)
        if due := bites.undealt_bites(self.game):
            return bites.question(due)
        first = f", player {view.first_player} first" if self.game.players > 1 else ""
        team = [_survivor_summary(name, survivor) for name, survivor in view.survivors.items() if survivor.zone]
        return f"Round {view.round}, {view.danger}{first}: {', '.join(team)}"

    def _zones_to_draw_for(self) -> list[str]:
        """The zones that will draw a zombie card. They are predicted with arbitrary cards, so the list can change."""
        game, zones = copy.copy(self.game), list[str]()
        while game.prompt and game.prompt.kind == "zombie_card" and len(zones) < _MOST_CARDS_AHEAD:
            zones.append(game.prompt.zone or "")
            game.apply(game.legal_actions()[0])
        return zones

    def _list_choices(self) -> list[Choice]:
        # In the game's own order, which is how a typed number is read.
        if self.game.prompt is None or self.game.prompt.kind in ("table", "zombie_card", "die"):
            return []
        return [annotated_choice(self.game, self.words, action) for action in self.game.legal_actions()]

    def commands(self) -> list[Command]:
        return [
            Command("deck", "list the zombie deck as it reads now, and the types", self._zombies),
            Command("sight ZONE", "list what is seen from a zone", self._sight),
            Command("triggers", "list the mission's triggers, with their numbers", self._triggers),
            Command("rules", "list the mission's special rules", self._rules),
        ]

    def _triggers(self, _: str) -> None:
        lines = [f"{index}  {each.text or f'when {each}'}" for index, each in enumerate(self.game.mission.triggers)]
        self.console.print(terminal_safe("\n".join(lines) or "This mission has no triggers."))

    def print_report(self, rows: Iterable[Row]) -> None:
        for (in_zones, is_story), run in groupby(rows, lambda row: (bool(row.zone), row.kind == "story")):
            if is_story:
                self.console.print(*(story_panel(row.text) for row in run))
            elif not in_zones:
                self.console.print(terminal_safe(" ".join(row.text for row in run)))
            else:
                table = Table.grid(padding=(0, 2))
                table.add_column(min_width=_ZONE_WIDTH, style="bold")
                table.add_column(overflow="fold")
                for row in run:
                    table.add_row(terminal_safe(row.zone), terminal_safe(row.text), style="red" if row.kind else "")
                self.console.print(table)


def _survivor_summary(name: str, survivor: SurvivorView) -> str:
    notes = [survivor.xp and f"{survivor.xp} XP", survivor.wounds and counted(survivor.wounds, "wound")]
    return f"{titled(name)} {survivor.zone}" + (f" ({', '.join(map(str, filter(None, notes)))})" if any(notes) else "")
