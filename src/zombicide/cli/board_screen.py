"""Zombicide at the terminal."""

from collections.abc import Mapping
from typing import ClassVar

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from zombicide import render
from zombicide._support.english import counted, display_name, percent, plural
from zombicide._support.records import Action
from zombicide.board import actions
from zombicide.board.game import Game
from zombicide.board.preview import risks
from zombicide.cli import team
from zombicide.cli.menu import Choice, match_choice
from zombicide.cli.screen import Command, Screen
from zombicide.content import ZOMBIES
from zombicide.content.zombies import figures_of
from zombicide.errors import ZombicideError
from zombicide.missions import Mission

# In the order of the menu. What is not named here comes last.
_GROUPS = {
    "Attack": ("melee", "shoot", "reload"),
    "Mission": ("objective", "neutralize", "load", "unload"),
    "Move": ("move",),
    "Door": ("open", "close"),
    "Cards": ("search", "combine", "reorganize", "trade", "pickup", "drop"),
    "Car": ("drive", "enter", "seat", "leave"),
    "Skill": ("heal", "lead", "loud", "shove"),
    "Give": ("give",),
    "Take": ("take",),
}
_GROUP_OF = {kind: group for group, kinds in _GROUPS.items() for kind in kinds}
#: The prompts that are answered with a bare number and no menu, and the verb that the number goes with.
_NUMBER_VERBS = {"roll": "hits", "ones": "ones", "zombie_card": "card"}
_STAND_INS = dict(zip("│─┘┐┤└┌├┴┬┼░·█★♪Ø□…\N{MULTIPLICATION SIGN}", "|-+++++++++:.=*~O%.x", strict=True))


def draw_map(subject: Game | Mission, console: Console) -> Text:
    """The map, with a stand-in of the same width for each character that the terminal cannot encode."""
    drawn = render.text(subject, color=True, width=console.width)
    lacking = [letter for letter in set(drawn) if not letter.encode(console.encoding, "ignore")]
    drawn = drawn.translate({ord(letter): _STAND_INS.get(letter, "?" * cell_len(letter)) for letter in lacking})
    # The only escape codes are the renderer's own, since no name can hold one.
    return Text.from_ansi(drawn, no_wrap=True)


class BoardScreen(Screen):
    game: Game

    headings = ("round_began", "turn_began", "zombies_phase_began")
    quick_prompts = (
        "reroll", "hit", "block", "discard", "hands", "trade", "skill", "destiny", "roll", "equipment", "zombie_card",
        "objective", "wound", "ones", "recruit",
    )  # fmt: skip
    styles: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(["zombies_killed", "objective_taken", "level_reached", "survivor_escaped"], "green"),
        **dict.fromkeys(["zombies_attacked", "survivor_sprayed", "survivor_wounded", "supply_ran_out"], "red"),
        **dict.fromkeys(["zombies_spawned", "zombies_converted", "danger_changed"], "yellow"),
        "survivor_died": "bold red",
        **dict.fromkeys(["zombies_moved", "edited"], "dim"),
    }
    examples = "move b3, shoot b3 pistol, melee fire axe, pass"

    @property
    def title(self) -> str:
        return self.game.mission.name

    def briefing(self) -> RenderableType:
        return Text.assemble((self.title, "bold"), " ".join([":", *self.game.mission.briefing.split()]).rstrip(":"))

    def table(self) -> RenderableType:
        return Group(draw_map(self.game, self.console), Text(), team.summary(self.game))

    def question(self) -> str:
        prompt = self.game.prompt
        assert prompt is not None
        seat = f"Player {prompt.player}: " if self.game.players > 1 and prompt.player is not None else ""
        match prompt.kind:
            case "action":
                survivor = self.game.view().survivors[prompt.survivor or ""]
                free = [f"{count} {display_name(skill)}" for skill, count in survivor.free_actions.items()]
                return f"{seat}{prompt} ({', '.join([counted(survivor.actions_left, 'action'), *free])} left)"
            case "roll":
                return f"{prompt} Type 0 to {prompt.dice}."
            case "ones":
                counts = [action.count for action in self.game.legal_actions() if isinstance(action, actions.Ones)]
                return f"{prompt} Type {min(counts)} to {max(counts)}."
            case "zombie_card":
                return f"{prompt} Type its number; 'zombies' lists the deck."
            case "equipment" if self.hides_menu():
                return f"{prompt} Type its name; 'actions' lists the box."
        return f"{seat}{prompt}"

    def _list_choices(self) -> list[Choice]:
        prompt = self.game.prompt
        if prompt is None or prompt.kind in _NUMBER_VERBS:
            return []
        grouped = prompt.kind in ("action", "trade")
        places = {group: place for place, group in enumerate([*_GROUPS, "Other", ""])}
        choices = [
            Choice(action, _GROUP_OF.get(action.kind, "Other") if grouped else "", self._note(action))
            for action in self.game.legal_actions()
        ]
        return sorted(choices, key=lambda choice: (places[choice.group], choice.action.kind in ("pass", "done")))

    def hides_menu(self) -> bool:
        prompt = self.game.prompt
        return prompt is not None and prompt.kind == "equipment" and self.game._setup.options.table

    def expand_shorthand(self, typed: str) -> str:
        if self.hides_menu() and not typed.isdecimal() and typed.split()[0].lower() != "draw":
            return f"draw {typed}"  # A misspelt name is then refused as a card, with a guess at the right one.
        prompt = self.game.prompt
        verb = _NUMBER_VERBS.get(prompt.kind if prompt else "")
        return f"{verb} {typed.lstrip('#')}" if verb and typed.lstrip("#-").isdecimal() else typed

    def _note(self, action: Action) -> str:
        content = self.game.mission.content
        match action:
            case actions.Melee() | actions.Shoot() | actions.Drive():
                return self._odds(action)
            case actions.Move() | actions.Open() | actions.Search() | actions.Reload() | actions.Shove():
                preview = self.game.preview(action)
                if preview.cost != 1:
                    return counted(preview.cost, "action") if preview.cost else "free"
                return "loud" if preview.noise else ""
            case actions.Discard(item) | actions.Give(item) | actions.Take(item):
                return team.describe(content.items[item])
            case actions.Learn(skill) if skill in content.skills:
                return team.describe_skill(content.skills[skill])
            case actions.Hit(target) if target in content.zombies and target not in ZOMBIES:
                return team.describe_zombie(content.zombies[target])
        return ""

    def _odds(self, action: Action) -> str:
        try:
            preview = self.game.preview(action)
        except ZombicideError:
            return "too many results to work out"
        most = max((sum(result.kills.values()) for result in preview.results), default=0)
        kill = sum(result.probability for result in preview.results if result.kills)
        hurt = sum(result.probability for result in preview.results if result.abomination_hits)
        mean = f" (mean {preview.expected_kills:.1f})" if most > 1 else ""
        parts = [
            kill and f"{percent(kill)} to kill{mean}",
            hurt and f"{percent(hurt)} to hurt the abomination",
            not (kill or hurt or isinstance(action, actions.Drive)) and "cannot kill",
            *(str(risk).upper().replace("% TO", "% to") for risk in risks(preview)),
            preview.free_action and "free",
            preview.noise and "loud",
        ]
        return ", ".join(str(part) for part in parts if part)

    def commands(self) -> list[Command]:
        return [
            Command("team", "show the survivors' cards in full, with their weapons' figures", self._team),
            Command("forecast", "tell what the zombies would do if they acted now", self._forecast),
            Command("odds ACTION", "list every result of an attack, given by its number or in words", self._results),
            Command("sight [ZONE]", "list what is seen from a zone, or by the survivor who acts", self._sight),
            Command("zombies", "list the zombie deck as it reads now, and the figures of each type", self._zombies),
        ]

    def _team(self, _: str) -> None:
        self.console.print(team.in_full(self.game))

    def _forecast(self, _: str) -> None:
        self.console.print(str(self.game.forecast()))

    def _results(self, typed: str) -> None:
        if not typed:
            raise ZombicideError("name a choice, as in 'odds 1'")
        listed = [choice.action for choice in self.choices()]
        preview = self.game.preview(match_choice(typed, listed) if listed else typed)
        self.console.print(f"{preview.action}: {preview}")
        for result in preview.results:
            self.console.print(f"  {result}")

    def _sight(self, zone: str) -> None:
        view = self.game.view()
        if not zone and view.active is None:
            raise ZombicideError("it is nobody's turn, so name a zone: sight ZONE")
        seen = self.game.sight(zone or view.survivors[view.active or ""].zone or "")
        for distance in sorted(set(seen.values())):
            self.console.print(f"Range {distance}: {', '.join(name for name in seen if seen[name] == distance)}")

    def _zombies(self, _: str) -> None:
        view, mission = self.game.view(), self.game.mission
        numbers: dict[str, list[int]] = {}
        for number in sorted(set(mission.zombie_deck)):
            card = mission.content.zombie_cards[number]
            line = getattr(card, view.danger)
            activation = f"the {display_name(plural(line.activate))} act again" if line.activate else ""
            figures = ", ".join(counted(count, kind) for kind, count in figures_of(line).items())
            effect = ", then ".join(filter(None, [activation, figures]))
            where = " from the manholes" if card.manhole and effect else ""
            numbers.setdefault((effect or "nothing") + where, []).append(number)
        table = Table(f"At {view.danger}", "Cards", box=None, pad_edge=False, header_style="dim")
        for effect, cards in numbers.items():
            table.add_row(effect, " ".join(map(str, cards)))
        types = Table("Type", "Supply", "Figures", box=None, pad_edge=False, header_style="dim")
        types.columns[0].overflow = table.columns[0].overflow = "fold"
        for name, left in view.supply.items():
            types.add_row(display_name(name), str(left), team.describe_zombie(mission.content.zombies[name]))
        self.console.print(Group(table, Text(), types))
