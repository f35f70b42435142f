"""The loop of ``zombicide table``."""

import copy

from zombicide._board.game import Game
from zombicide._cli.companion import bites
from zombicide._cli.companion.entries import VERBS_BY_NAME, Line
from zombicide._cli.companion.report import Row, report, report_of_setup
from zombicide._cli.companion.screen import CompanionScreen
from zombicide._cli.companion.verbs import VERBS
from zombicide._cli.screens.screen import Command
from zombicide._cli.session.base import BaseSession
from zombicide._cli.session.save_file import SaveFile
from zombicide._cli.terminal import terminal_safe
from zombicide._engine.records import Answered
from zombicide.errors import ZombicideError


class CompanionSession(BaseSession):
    screen: CompanionScreen

    def __init__(self, screen: CompanionScreen, save_file: SaveFile) -> None:
        super().__init__(screen, save_file)
        #: Each line that was played since the program started, with the game before it.
        self._played: list[tuple[str, Game]] = []

    def run(self) -> None:
        self.console.print(self.screen.briefing())
        self.console.print(self.screen.table())
        self.console.print(terminal_safe(f"Every entry is saved to {self.save_file.path}."), style="dim")
        self.console.print("Say what the survivors did, then 'go' for the zombies. 'help' shows how.\n", style="dim")
        if (rows := self._latest_rows()) and self.game.revision:
            self.console.print("What was told last:", style="bold")
        self.screen.print_report(rows)
        self._show_question()
        completions = [*self.commands, *VERBS_BY_NAME, *self.game.view().survivors]
        while (typed := self._read("> ", completions)) or not self.game.is_over:
            self._handle_line(typed)

    def _latest_rows(self) -> list[Row]:
        """The report of the setup, or for a resumed game all since the last zombies' phase began."""
        before, events = bites.last_phase(self.game)
        story, screen = self.game._now.story, self.screen
        setup = story[0].events if story.has_setup and len(events) == story.event_count else ()
        return [
            *report_of_setup(self.game.mission, before, filter(screen.is_shown, setup), screen.words),
            *report(before, filter(screen.is_shown, events[len(setup) :]), screen.words),
        ]

    def _on_empty_line(self) -> None:
        if answer := bites.obvious_answer(bites.undealt_bites(self.game)):
            self._answer(answer)
        else:
            self._show_question()

    def _answer(self, typed: str) -> None:
        before, line = self.game, Line(self.game, self.commands)
        try:
            line.play(typed)
        except ZombicideError as error:
            if line.events:
                raise ZombicideError(f"{error}\nNothing in this line was entered.") from None
            raise
        if line.events:
            self._played.append((typed, before))
            self._switch_to(line.game)
        self.screen.print_report(report(before.view(), filter(self.screen.is_shown, line.events), self.screen.words))
        self._show_question()

    def _switch_to(self, game: Game) -> None:
        self.screen.game = game
        self._autosave.save(game)

    def _show_question(self, *, whole: bool = False) -> None:
        super()._show_question(whole=True)
        if self.game.is_over:
            self.console.print("Enter leaves, and 'undo' takes the last entry back.", style="dim")

    def _commands(self) -> list[Command]:
        return [
            Command("undo", "take back the last line", self._undo),
            Command("look", "show the board as the program has it; also 'board'", self._look),
            Command("recap", "tell the last zombies' phase again, and all since", self._recap),
            *self.screen.commands(),
            Command("give up", "end the game, and lose it", self._give_up),
            *super()._commands(),
            Command("help", "show this", self._help),
        ]

    def _undo(self, _: str) -> None:
        if self._played:
            undone, game = self._played.pop()
        else:  # A save knows the edits and answers, but not how they were grouped into lines.
            game = copy.copy(self.game)
            game.undo(force=True)
            first = self.game.events(len(game.events()))[0]
            undone = first.action if isinstance(first, Answered) else self.screen.say(first)
        self._switch_to(game)
        self.console.print(terminal_safe(f"Taken back: {undone}"), style="green")
        self._show_question()

    def _give_up(self, _: str) -> None:
        game = copy.copy(self.game)
        game.give_up()
        self._played.append(("give up", self.game))
        self._switch_to(game)
        self._show_question()

    def _look(self, _: str) -> None:
        self.console.print(self.screen.table())
        self._show_question()

    def _recap(self, _: str) -> None:
        self.screen.print_report(self._latest_rows())
        self._show_question()

    def _help(self, _: str) -> None:
        self.console.print(
            "Commas join entries, and later ones are about the survivor named last: 'amy b3, kills 2w, noise'. "
            "Names can be cut short, and a zone left out is where the survivor stands."
        )
        self._print_usages(
            [
                *((verb.example, verb.help) for verb in VERBS),
                ("go", "play the zombies, and end the round"),
                ("amy 2 ned", "after 'go': who takes the bites; 'none' if the rest wound nobody"),
                ("2w 1r nothing", "real zombie cards; also '3w rush', '1f manhole' and 'r extra'"),
                *((command.usage, command.help) for command in self.commands.values()),
            ]
        )
