"""Zombicide at the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from zombicide._board import actions
from zombicide._board.game import NUMBER_VERBS, Game
from zombicide._board.view import Prompt
from zombicide._cli.screens import board_menu, board_story, team
from zombicide._cli.screens.drawing import MapParts, draw_map, height_of, map_parts, window
from zombicide._cli.screens.menu import Choice, match_choice
from zombicide._cli.screens.screen import Command, Screen
from zombicide._cli.screens.story import Sentence
from zombicide._engine.records import Event
from zombicide._text.messages import Message, Worded, clauses, message, plural_message
from zombicide._util.names import Names, printable
from zombicide.errors import ZombicideError
from zombicide.missions.special_rules import special_rules
from zombicide.render import counters
from zombicide.render.board_choices import shown_variables

_TYPE_A_NUMBER = message("{prompt} Type {least} to {most}.")
_FEWEST_MAP_ROWS = 7  # A zone, and a part of those above and below it.


class BoardScreen(Screen):
    game: Game

    headings = board_story.HEADINGS
    quick_prompts = (
        "reroll", "hit", "block", "discard", "hands", "trade", "skill", "destiny", "roll", "equipment", "zombie_card",
        "objective", "wound", "ones", "recruit", "die", "pick", "sixes", "boss",
    )  # fmt: skip
    styles: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(["zombies_killed", "objective_taken", "level_reached", "survivor_escaped"], "green"),
        **dict.fromkeys(["zombies_attacked", "survivor_sprayed", "survivor_wounded", "supply_ran_out"], "red"),
        **dict.fromkeys(["zombie_card_drawn", "zombies_spawned", "zombies_converted", "danger_changed"], "yellow"),
        **dict.fromkeys(["zombies_rushed", "boss_drawn"], "yellow"),
        "crate_taken": "green",
        "survivor_died": "bold red",
        "edited": "dim",
    }
    examples = ("move b3", "shoot b3 pistol", "melee fire axe", "pass")

    @property
    def title(self) -> str:
        return self.game.mission.name

    def briefing(self) -> RenderableType:
        briefing = self.say(self.game.mission.briefing).split()
        return Text.assemble((self.say(self.title), "bold"), " ".join([":", *briefing]) if briefing else "")

    def is_in_story(self, event: Event) -> bool:
        return board_story.is_in_story(event) and self.is_shown(event)

    def is_shown(self, event: Event) -> bool:
        return counters.is_shown(self.game.mission, event)

    def _sentences(self, events: Sequence[Event]) -> Iterable[Sentence]:
        return board_story.sentences(filter(self.is_shown, events))

    # The table.

    def table(self) -> RenderableType:
        return Group(draw_map(self.game, self.console, self.words), Text(), self._summary(self._joined_survivors()))

    def short_table(self, rows: int) -> RenderableType:
        """Leaves out the legend, then the survivors who are not asked, then the map's rows that are far from them."""
        view = self.game.view()
        on_board = {name: survivor for name, survivor in view.survivors.items() if survivor.zone}
        subject = view.prompt and view.prompt.survivor
        asked = [name for name in on_board if name == subject]
        asked = asked or [name for name, survivor in on_board.items() if not survivor.activated]
        zone = (view.prompt and view.prompt.zone) or next((on_board[name].zone for name in asked), None)
        parts = map_parts(self.game, self.console, self.words, zone or "")
        everyone = self._summary(self._joined_survivors())
        for footer in [*parts.legend, *parts.notes], parts.notes:
            if height_of(self.console, whole := Group(*parts.heading, *parts.rows, *footer, everyone)) <= rows:
                return whole
        below: list[RenderableType] = [*parts.notes, self._summary(asked)]
        if height_of(self.console, *parts.heading, *below) + min(len(parts.rows), _FEWEST_MAP_ROWS + 1) > rows:
            below = []
        return Group(self._part_of_map(parts, rows - height_of(self.console, *below)), *below)

    def look_at(self, place: str, rows: int) -> RenderableType:
        return self._part_of_map(map_parts(self.game, self.console, self.words, self._zone(place)), rows)

    def _part_of_map(self, parts: MapParts, rows: int) -> Group:
        room, total = rows - len(parts.heading), len(parts.rows)
        if total <= max(room, _FEWEST_MAP_ROWS + 1):
            return Group(*parts.heading, *parts.rows)
        shown = window(parts.rows, parts.focus, max(room - 1, _FEWEST_MAP_ROWS))
        cut = message("Rows {top} to {bottom} of {total}. 'look' shows all, and 'look ZONE' another part.")
        note = Text(self.say(cut.filled(top=shown.start + 1, bottom=shown.stop, total=total)), "dim")
        return Group(*parts.heading, *parts.rows[shown.start : shown.stop], note)

    def _joined_survivors(self) -> list[str]:
        return [name for name, survivor in self.game.view().survivors.items() if survivor.status != "waiting"]

    def _summary(self, names: Iterable[str]) -> Table:
        return team.summary(self.game, self.words, names)

    def _zone(self, typed: str) -> str:
        try:
            return Names("zone", self.game.mission.board.zones)(typed)
        except ZombicideError:
            unknown = message("unknown zone '{given}'; 'look' shows the map", given=printable(typed))
            raise ZombicideError(unknown) from None

    # Asking.

    def question(self) -> Worded | Message | str:
        prompt = self.game.prompt
        assert prompt is not None
        asked = self._with_advice(prompt)
        if self.game.players > 1 and prompt.player is not None:
            return message("{player}: {question}", player=prompt.player, question=asked)
        return asked

    def _with_advice(self, prompt: Prompt) -> Worded | Message:
        match prompt.kind:
            case "action":
                survivor = self.game.view().survivors[prompt.survivor or ""]
                left = plural_message("{count} action left", "{count} actions left", survivor.actions_left)
                return message("{prompt} ({note})", prompt=prompt, note=clauses(left, _skills(survivor.free_actions)))
            case "roll":
                return _TYPE_A_NUMBER.filled(prompt=prompt, least=0, most=prompt.dice)
            case "die":
                return _TYPE_A_NUMBER.filled(prompt=prompt, least=1, most=prompt.sides)
            case "steer" if self.game.mission.content.zombies[prompt.zombie or ""].splits:
                return message("{prompt} ({note})", prompt=prompt, note=message("an odd figure of the split"))
            case "ones" | "sixes":
                legal = self.game.legal_actions()
                counts = [action.count for action in legal if isinstance(action, actions.Ones | actions.Sixes)]
                return _TYPE_A_NUMBER.filled(prompt=prompt, least=min(counts), most=max(counts))
            case "zombie_card":
                return message("{prompt} Type its number; 'zombies' lists the deck.", prompt=prompt)
            case "equipment" if self.hides_menu():
                return message("{prompt} Type its name; 'actions' lists the box.", prompt=prompt)
        return prompt

    def _list_choices(self) -> list[Choice]:
        prompt = self.game.prompt
        if prompt is None or prompt.kind in NUMBER_VERBS:
            return []
        return board_menu.list_choices(self.game, self.words)

    def hides_menu(self) -> bool:
        prompt = self.game.prompt
        return prompt is not None and prompt.kind == "equipment" and self.game._setup.options.table

    # Commands.

    def commands(self) -> list[Command]:
        return [
            Command("team", message("explain the survivors' skills, cards and attacks"), self._team),
            Command("forecast", message("tell what the zombies would do if they acted now"), self._forecast),
            Command("odds ACTION", message("list every result of an attack, given by number or in words"), self._odds),
            Command("sight [ZONE]", message("list what is seen from a zone, or by the survivor who acts"), self._sight),
            Command("zombies", message("list the zombie deck as it reads now, and the types"), self._zombies),
            Command("rules", message("list the mission's special rules"), self._rules),
        ]

    def _rules(self, _: str) -> None:
        rules = special_rules(self.game.mission, self.game.rules)
        for rule in rules or [message("This mission has no special rules.")]:
            self.print(rule)

    def _team(self, _: str) -> None:
        self.console.print(team.in_full(self.game, self.words))

    def _forecast(self, _: str) -> None:
        self.print(self.game.forecast())

    def _odds(self, typed: str) -> None:
        if not typed:
            raise ZombicideError(message("name a choice, as in 'odds 1'"))
        listed = [choice.action for choice in self.choices()]
        preview = self.game.preview(match_choice(typed, listed) if listed else typed)
        self.console.print(f"{preview.action}: {self.say(preview)}")
        results: list[Worded] = [*preview.results, *shown_variables(self.game, preview)]
        for result in results:
            self.console.print(f"  {self.say(result)}")

    def _sight(self, zone: str) -> None:
        view = self.game.view()
        if not zone and view.active is None:
            raise ZombicideError(message("it is nobody's turn, so name a zone: sight ZONE"))
        seen = self.game.sight(self._zone(zone or view.survivors[view.active or ""].zone or ""))
        for distance in sorted(set(seen.values())):
            zones = [name for name in seen if seen[name] == distance]
            self.print(message("Range {range}: {zones}", range=distance, zones=zones))

    def _zombies(self, _: str) -> None:
        view, mission = self.game.view(), self.game.mission
        numbers: dict[str, list[int]] = {}
        for number in sorted(set(mission.zombie_deck)):
            card = mission.content.zombie_cards[number]
            line = getattr(card, view.danger)
            figures = line.counts
            placed = message("{zombies} from the manholes") if card.manhole and figures else Message("{zombies}")
            effect = clauses(
                line.activate and message("the {zombie:plural} act again", zombie=line.activate),
                figures and placed.filled(zombies=figures),
                figures and card.rush and message("in a rush"),
            )
            numbers.setdefault(self.say(effect), []).append(number)
        deck = self.new_table(message("At {danger}", danger=view.danger), message("Cards"))
        for reading, cards in numbers.items():
            deck.add_row(reading, " ".join(map(str, cards)))
        types = self.new_table(message("Type"), message("Supply"), "")
        for name, left in view.supply.items():
            is_deck = mission.content.zombies[name].deck
            types.add_row(self.words.title(name), "" if is_deck else str(left), self.words.explain(name))
        self.console.print(Group(deck, Text(), types))


def _skills(counts: Mapping[str, int]) -> Message | None:
    return Message("{skills}", {"skills": counts}) if counts else None
