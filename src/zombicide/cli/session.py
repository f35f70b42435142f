"""The loop of a game at the terminal, the same for both games."""

import copy
from collections.abc import Iterator, Mapping
from typing import Any

from rich.table import Table
from rich.text import Text

from zombicide import ai
from zombicide._support.english import percent
from zombicide._support.names import fold, nearest, printable
from zombicide._support.records import Event
from zombicide.cli.base_session import BaseSession, split_command
from zombicide.cli.menu import match_choice
from zombicide.cli.save_file import SaveFile
from zombicide.cli.screen import Command, Screen
from zombicide.cli.terminal import is_interactive
from zombicide.errors import IllegalAction, Refusal, ZombicideError

_RECAP = 12  # Sentences of the story to remind a player who comes back to a game.
_STORY_LENGTH = 30  # Sentences that 'story' tells by default.
_HINTS = 5


class Session(BaseSession):
    """Asks people and bots in turn, and shows each person what their seat may know."""

    def __init__(self, screen: Screen, bots: Mapping[int, Any], save_file: SaveFile, budget: int) -> None:
        super().__init__(screen, save_file)
        self.bots, self.budget = bots, budget
        self.people = [seat for seat in range(self.game.players) if seat not in bots]
        self.passes_keyboard = screen.kind.has_secrets and len(self.people) > 1
        screen.seat = self.people[0] if len(self.people) == 1 else None
        #: How many events each seat has been told.
        self._told: dict[int | None, int] = {}
        self._table_is_stale = True

    def run(self) -> None:
        self.console.print(self.screen.briefing())
        if self.people:
            self.console.print("Answer with a number or an action. 'help' lists the commands.\n", style="dim")
        story = [number for number, event in enumerate(self.game.events()) if self.screen.is_told(event)]
        start = story[-_RECAP] if len(story) > 2 * _RECAP else 0
        self._told = dict.fromkeys([None, *self.people], start)
        while True:
            if self.game.is_over:
                if not self._finish():
                    return
            elif self.game.prompt.player in self.bots:
                self._let_bots_play()
            elif self.passes_keyboard and self.screen.keyboard_seat() not in (None, self.screen.seat, *self.bots):
                self._pass_keyboard()
            else:
                self._ask()

    def hide_secrets(self) -> None:
        if self.passes_keyboard and self.screen.seat is not None:
            self.keyboard.wipe()

    # Turns.

    def _let_bots_play(self) -> None:
        with self.console.status("The bots are playing", spinner="line"):
            while (state := self.game.state).to_act in self.bots and not state.is_over:
                if not self.passes_keyboard:
                    self._catch_up(whole_turns=True)
                self._apply(state.action(self.bots[state.to_act].choose(state)))
                if not self.people:
                    self._show_save_status()
        self._table_is_stale = True

    def _ask(self) -> None:
        if self._table_is_stale or self.game.prompt.kind not in self.screen.quick_prompts:
            self._look()
        else:
            self._catch_up()
            self._show_question()
        asked = self.game
        completions = [*(str(choice.action) for choice in self.screen.choices()), *self.commands]
        while self.game is asked:
            self._handle_line(self._read("> ", completions))

    def _pass_keyboard(self) -> None:
        seat = self.screen.keyboard_seat()
        if self.screen.seat is not None:
            self.keyboard.wipe()
        self.screen.seat, self._table_is_stale = None, True
        self._catch_up()
        self.console.print(f"\nPass the keyboard to player {seat}.", style="bold")
        asked = self.game
        while typed := self._read(f"Player {seat}, press Enter when nobody else is looking: "):
            if split_command(typed)[0] in ("save", "quit", "help", "undo"):
                self._handle_line(typed)
            else:
                self.console.print("Only Enter, save, undo, quit and help work here.", style="yellow")
            if self.game is not asked:
                return
        self.keyboard.wipe()
        self.screen.seat = seat

    def _finish(self) -> bool:
        """Shows the ending, and says whether the players took it back."""
        if self.passes_keyboard:
            self.keyboard.wipe()
            self.screen.seat = None
        self._look()
        ended = self.game
        if self.people and is_interactive(self.console):
            self.console.print("Type 'save' to keep the game for a replay, 'undo', or Enter to leave.", style="dim")
            while self.game is ended and (typed := self._read("> ")):
                self._handle_line(typed)
        return self.game is not ended

    def _apply(self, action: object) -> None:
        # Playing on a copy leaves a whole game to save, wherever Ctrl-C strikes.
        game = copy.copy(self.game)
        game.apply(action)
        self._go_on_with(game)

    def _go_on_with(self, game: Any) -> None:
        self.screen.game = game
        self._autosave.save(game, bot_is_next=not game.is_over and game.state.to_act in self.bots)

    def _answer(self, typed: str) -> None:
        listed = [choice.action for choice in self.screen.choices()]
        typed = self.screen.expand_shorthand(typed)
        try:
            self._apply(match_choice(typed, listed) if listed else typed)
        except IllegalAction as refusal:
            verb = fold(typed.split()[0])
            guess = nearest(verb, [*self.commands, *(action.kind for action in listed)])
            if refusal.code == Refusal.MALFORMED and str(refusal).startswith("unknown"):
                advice = f"did you mean '{guess}'?" if guess else "type one of the choices, or 'help'"
                raise ZombicideError(f"unknown action '{printable(typed)}'; {advice}") from None
            raise

    # Showing.

    def _catch_up(self, *, whole_turns: bool = False) -> None:
        """Tells the seat at the keyboard what it has not heard yet."""
        seat = self.screen.seat
        events = self.game.events(self._told[seat], seat)
        if whole_turns:
            begun = [number for number, event in enumerate(events) if event.kind in self.screen.headings]
            events = events[: max(begun, default=0)]
        self.screen.tell(events)
        self._told[seat] += len(events)

    def _look(self, _: str = "") -> None:
        # The story comes below the table, where a short terminal still shows it.
        self.console.print()
        self.console.print(self.screen.table())
        self.console.print()
        self._table_is_stale = False
        self._catch_up()
        self._show_question()

    # Commands.

    def _commands(self) -> list[Command]:
        return [
            Command("look", "show the table again", self._look),
            Command("actions", "list every choice", lambda _: self._show_question(whole=True)),
            *self.screen.commands(),
            Command("hint", "ask the search for the best choices", self._hint),
            Command("story [N]", f"tell the last N things that happened, {_STORY_LENGTH} by default", self._story),
            Command("undo [force]", "take back a decision; with force, past dice and cards too", self._undo),
            *super()._commands(),
        ]

    def _help(self, _: str) -> None:
        self.console.print(
            f"Type a choice's number, or the action itself: {self.screen.examples}. "
            "Part of it will do if only one choice fits. An action that is not listed gets the reason why."
        )
        self._print_usages((command.usage, command.help) for command in self.commands.values())

    def _hint(self, _: str) -> None:
        if self.game.is_over or self.game.prompt.player is None:
            raise ZombicideError("there is no decision to give a hint on")
        with self.console.status("Thinking", spinner="line"):
            ranking = ai.MCTSAgent(budget=self.budget, seed=0).analyse(self.game.state)
        numbers = {choice.action: number for number, choice in enumerate(self.screen.choices(), 1)}
        visits = max(1, sum(entry.visits for entry in ranking))
        table = Table("", "Hint", "Chance of a win", "Share of search", box=None, pad_edge=False, header_style="dim")
        for entry in ranking[:_HINTS]:
            number = Text(str(numbers[entry.action]), "bold cyan", justify="right")
            chance = "not tried" if entry.win_chance is None else percent(entry.win_chance)
            table.add_row(number, str(entry.action), chance, percent(entry.visits / visits))
        self.console.print(table)

    def _story(self, argument: str) -> None:
        if argument and not (argument.isdecimal() and len(argument) < 10 and int(argument)):
            raise ZombicideError(f"story takes a number from 1 up, not '{printable(argument)}'")
        count = int(argument or _STORY_LENGTH)
        for _, events in self._story_tails(self.game):
            story = [event for event in events if self.screen.is_told(event)]
            if len(story) >= count:
                break
        self.screen.tell(story[-count:])

    def _story_tails(self, game: Any) -> Iterator[tuple[int, tuple[Event, ...]]]:
        """Ever longer tails of the story, up to all of it, each with the number of events before it."""
        since, step = max(self._told.values()), 16
        while since > 0:
            yield since, game.events(since, self.screen.seat)
            since, step = since - step, 2 * step
        yield 0, game.events(0, self.screen.seat)

    def _undo(self, argument: str) -> None:
        if fold(argument) not in ("", "force"):
            raise ZombicideError("type 'undo' or 'undo force'")
        game, past_chance = copy.copy(self.game), False
        while True:
            past_chance |= not game.can_undo
            game.undo(force=True)
            if game.prompt.player not in self.bots:
                break
        if (
            self.passes_keyboard
            and self.screen.seat not in (None, game.prompt.player)
            and game.prompt.player is not None
        ):
            raise ZombicideError(f"the last decision was player {game.prompt.player}'s")
        # A roll or a card that was typed in by hand may simply have been mistyped.
        if past_chance and game.prompt.player is not None:
            if self.passes_keyboard:
                raise ZombicideError("cards have been drawn since, so that cannot be taken back")
            if not argument:
                raise ZombicideError("dice were rolled or cards drawn since; 'undo force' takes that back too")
        remaining = next((since + len(events) for since, events in self._story_tails(game) if events), 0)
        self._told = {seat: min(told, remaining) for seat, told in self._told.items()}
        self._table_is_stale = True
        self._go_on_with(game)
        self.console.print("Taken back.", style="green")
