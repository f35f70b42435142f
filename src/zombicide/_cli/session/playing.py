"""The loop of a game at the terminal, the same for both games."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.console import Group
from rich.text import Text

from zombicide import ai
from zombicide._cli.agents import reporting_failure
from zombicide._cli.console import is_interactive
from zombicide._cli.screens import layout
from zombicide._cli.screens.drawing import height_of
from zombicide._cli.screens.explaining import explanation
from zombicide._cli.screens.menu import spell_numbers
from zombicide._cli.screens.screen import Command, Screen
from zombicide._cli.session.base import BaseSession, split_command
from zombicide._cli.session.save_file import SaveFile
from zombicide._cli.terminal import error_message
from zombicide._engine.records import Action, Event
from zombicide._engine.state import State
from zombicide._engine.typed import split_line
from zombicide._text.english import percent
from zombicide._text.messages import Message, message
from zombicide._util.names import Names, fold, nearest, printable
from zombicide.errors import IllegalAction, Refusal, ZombicideError

_RECAP = 12  # Sentences of the story to remind a player who comes back to a game.
_STORY_LENGTH = 30  # Sentences that 'story' tells by default.
_HINTS = 5


class Session(BaseSession):
    """Asks people and bots in turn, and shows each person what their seat may know."""

    def __init__(self, screen: Screen, bots: Mapping[int, ai.Agent], save_file: SaveFile, adviser: Any) -> None:
        super().__init__(screen, save_file)
        self.bots, self.adviser = bots, adviser
        self.people = [seat for seat in range(self.game.players) if seat not in bots]
        self.passes_keyboard = screen.kind.has_secrets and len(self.people) > 1
        screen.seat = self.people[0] if len(self.people) == 1 else None
        #: How many events each seat has been told.
        self._told: dict[int | None, int] = {}
        self._table_is_stale = True
        self._at_terminal = is_interactive(self.console)
        #: The rows of the briefing, until the first table has been fitted in below it.
        self._rows_above = 0
        #: Why the last line was not played to its end. It is shown below the next question.
        self._notice: Message | None = None
        #: The lengths that the story had between the answers of one line.
        self._inside_lines: set[int] = set()

    def run(self) -> None:
        self._told = dict.fromkeys([None, *self.people], self._start_of_recap())
        self._introduce()
        while True:
            if self.game.is_over:
                if not self._finish():
                    return
            elif self.game.prompt.player in self.bots:
                self._let_bots_play()
            elif answer := self._forced_answer(self.game):
                game = copy.copy(self.game)
                game.apply(answer)
                self._switch_to(game)
            elif self.passes_keyboard and self.screen.keyboard_seat() not in (None, self.screen.seat, *self.bots):
                self._pass_keyboard()
            else:
                self._ask()

    def hide_secrets(self) -> None:
        if self.passes_keyboard and self.screen.seat is not None:
            self.keyboard.wipe()

    # Turns.

    def _start_of_recap(self) -> int:
        """The index of the first event to retell on resuming: the start of a recent turn or phase."""
        events = self.game.events()
        story = [number for number, event in enumerate(events) if self.screen.is_in_story(event)]
        earlier = story[: 1 - _RECAP] if len(story) > 2 * _RECAP else []
        return max((number for number in earlier if events[number].kind in self.screen.headings), default=0)

    def _introduce(self) -> None:
        advice = message("Answer with a number or an action. 'help' lists the commands.")
        opening = Group(self.screen.briefing(), *([Text(self.screen.say(advice), "dim")] if self.people else []))
        self.console.print(opening)
        if not (self.screen.guide and self.people and self._at_terminal and self.game.revision == 0):
            self._rows_above = height_of(self.console, opening)
            return
        self.screen.print_guide()
        self.console.print()
        self._wait_for_enter(message("Press Enter to begin:"))

    def _forced_answer(self, game: Any) -> Action | None:
        # Piped input expects every question, so none is skipped for it.
        return self.screen.forced_answer(game) if self._at_terminal else None

    def _let_bots_play(self) -> None:
        # At a terminal, the bots' moves are printed after the next table, so that it does not scroll them away.
        tells_at_once = not self.passes_keyboard and not (self.people and self._at_terminal)
        with self.console.status(Text(self.screen.say(message("The bots are playing"))), spinner="line"):
            while (prompt := self.game.prompt) and prompt.player in self.bots:
                if tells_at_once:
                    self.console.print(self._news(whole_turns=True))
                game = copy.copy(self.game)
                with reporting_failure(f"the agent in seat {prompt.player}"):
                    game.play(self.bots[prompt.player])
                self._switch_to(game)
                if not self.people:
                    self._show_save_status()
        self._table_is_stale = True

    def _ask(self) -> None:
        if self._table_is_stale or self.game.prompt.kind not in self.screen.quick_prompts:
            self._show_decision()
        else:
            self.console.print(self._news())
            self._show_question()
        asked = self.game
        completions = [*(str(choice.action) for choice in self.screen.choices()), *self.commands]
        while self.game is asked:
            self._handle_line(self._read("> ", completions))

    def _read(self, prompt: str, completions: Sequence[str] = ()) -> str:
        if self._notice:
            self.screen.print(self._notice, "yellow")
            self._notice = None
        return super()._read(prompt, completions)

    def _pass_keyboard(self) -> None:
        if self._notice and not self._wait_for_enter(message("Press Enter to go on:")):  # It may name hidden cards.
            return
        seat = self.screen.keyboard_seat()
        if self.screen.seat is not None:
            self.keyboard.wipe()
        self.screen.seat, self._table_is_stale = None, True
        self.console.print(Group(self._news(), Text()))
        self.screen.print(message("Pass the keyboard to {player}.", player=seat), "bold")
        if self._wait_for_enter(message("{player}, press Enter when nobody else is looking:", player=seat)):
            self.keyboard.wipe()
            self.screen.seat = seat

    def _wait_for_enter(self, request: Message) -> bool:
        """Waits for Enter. Returns False if the player undid a decision instead."""
        asked, self._rows_above = self.game, 0
        while typed := self._read(f"{self.screen.say(request)} "):
            if split_command(typed)[0] in ("save", "quit", "help", "undo"):
                self._handle_line(typed)
            else:
                self.screen.print(message("Only Enter, save, undo, quit and help work here."), "yellow")
            if self.game is not asked:
                return False
        return True

    def _finish(self) -> bool:
        """Shows the ending, and says whether the players took it back."""
        if self.passes_keyboard:
            self.keyboard.wipe()
            self.screen.seat = None
        self._show_decision()
        ended = self.game
        if self.people and self._at_terminal:
            self.screen.print(message("Type 'save' to keep the game for a replay, 'undo', or Enter to leave."), "dim")
            while self.game is ended and (typed := self._read("> ")):
                self._handle_line(typed)
        return self.game is not ended

    def _switch_to(self, game: Any) -> None:
        # Every change is made on a copy, which leaves a whole game to save wherever Ctrl-C strikes.
        self.screen.game = game
        self._autosave.save(game)

    def _answer(self, typed: str) -> None:
        listed = [choice.action for choice in self.screen.choices()]
        game, line = copy.copy(self.game), spell_numbers(typed, listed)
        try:
            game.apply_line(line)
        except IllegalAction as refusal:
            if not refusal.applied:
                raise self._with_guess(refusal, line, listed) from None
            self._notice = error_message(refusal)
        start, end = len(self.game._now.story), len(game._now.story)
        if start == end:
            raise ZombicideError(message("that plays nothing here; name a card, or type 'done'"))
        self._inside_lines = {length for length in self._inside_lines if length < start} | {*range(start + 1, end)}
        self._switch_to(game)

    def _with_guess(self, refusal: IllegalAction, typed: str, listed: Sequence[Action]) -> ZombicideError:
        """An unknown word may be a misspelt command, which the game does not know."""
        if refusal.code != Refusal.MALFORMED or not str(refusal).startswith("unknown"):
            return refusal
        entry = next(iter(split_line(typed)), typed)
        if guess := nearest(fold(entry.split()[0]), [*self.commands, *(action.kind for action in listed)]):
            cause = message("unknown action '{given}'; did you mean '{guess}'?", guess=guess)
        else:
            cause = message("unknown action '{given}'; type one of the choices, or 'help'")
        return ZombicideError(cause.filled(given=printable(entry)))

    # Showing.

    def _news(self, *, whole_turns: bool = False) -> Group:
        """The events that the seat at the keyboard has not seen yet. Marks them as seen."""
        seat = self.screen.seat
        events = self.game.events(self._told[seat], seat)
        if whole_turns:
            begun = [number for number, event in enumerate(events) if event.kind in self.screen.headings]
            events = events[: max(begun, default=0)]
        self._told[seat] += len(events)
        story, deaths = self.screen.story(events), [event for event in events if event.kind == "survivor_died"]
        if deaths and self.people and not self.game.is_over and self.game.unused_survivors:
            offer = message("As a house rule, 'replace' brings in an unused survivor.")
            story.renderables.append(Text(self.screen.say(offer), "dim"))
        return story

    def _show_decision(self) -> None:
        self.console.print(layout.decision(self.screen, self._news(), self._rows_above))
        self._table_is_stale, self._rows_above = False, 0

    def _on_empty_line(self) -> None:
        if self._at_terminal:
            self._show_decision()
        else:
            self._show_question()

    # Commands.

    def _commands(self) -> list[Command]:
        story = message("tell the last N things that happened, {usual} by default", usual=_STORY_LENGTH)
        newcomer = message("a house rule: bring in an unused survivor for a dead one")
        replace = Command("replace DEAD NEW [ZONE]", newcomer, self._replace)
        if self.screen.kind.has_missions:
            look = Command("look [ZONE]", message("show the whole table, or the map around a zone"), self._look)
        else:
            look = Command("look", message("show the table again"), self._look)
        give_up = "give up" if self.screen.kind.cooperative else "give up [SEAT]"
        return [
            look,
            Command("actions", message("list every choice"), lambda _: self._show_question(whole=True)),
            *self.screen.commands(),
            Command("hint", message("ask the search for the best choices"), self._hint),
            Command("story [N]", story, self._story),
            Command("undo [force]", message("take back a decision; with force, past dice and cards too"), self._undo),
            *([replace] if self.screen.kind.has_missions else []),
            Command(give_up, message("end the game, and lose it"), self._give_up),
            *super()._commands(),
            Command("help [NAME]", message("show this, or explain a card, a skill or a zombie"), self._help),
        ]

    def _look(self, place: str) -> None:
        question = layout.question(self.screen, below_news=False)
        if place:
            table = self.screen.look_at(place, layout.free_rows(self.screen, question) or self.console.height)
        else:
            table = Group(Text(), self.screen.table(), Text())
        self.console.print(Group(table, question))

    def _help(self, name: str) -> None:
        if name and name.lower() not in self.commands:
            self.console.print(explanation(self.screen, name))
            return
        if not name:
            advice = message(
                "Type a choice's number, or the action itself: {examples}. "
                "Part of it will do if only one choice fits. Commas join several, and a count after one repeats it. "
                "An action that is not listed gets the reason why."
            )
            self.screen.print(advice.filled(examples=self.screen.examples))
        commands = [self.commands[name.lower()]] if name else self.commands.values()
        self._print_usages((command.usage, command.help) for command in commands)

    def _hint(self, _: str) -> None:
        if self.game.is_over or self.game.prompt.player is None:
            raise ZombicideError(message("there is no decision to give a hint on"))
        seat, state = self.game.prompt.player, self.game.state
        numbers = {choice.action: number for number, choice in enumerate(self.screen.choices(), 1)}
        with (
            self.console.status(Text(self.screen.say(message("Thinking"))), spinner="line"),
            reporting_failure("the agent that gives hints"),
        ):
            headings, rows = self._advice(state.determinize(seat, state.info_key(seat)))
            table = self.screen.new_table("", message("Hint"), *headings)
            for id, *cells in rows:
                state.copy().step(id)  # Refuses an illegal choice, with the reason.
                action = state.action(id)
                table.add_row(Text(str(numbers[action]), "bold cyan", justify="right"), str(action), *cells)
        self.console.print(table)

    def _advice(self, state: State) -> tuple[list[Message], list[tuple[Any, ...]]]:
        """The hint's further headings, and its rows, each of which begins with an id."""
        # A copy of a shipped agent starts from the same seed, so asking again gives the same hint.
        adviser = copy.copy(self.adviser) if isinstance(self.adviser, ai.MCTSAgent | ai.SearchAgent) else self.adviser
        if not hasattr(adviser, "analyse"):
            return [], [(adviser.choose(state),)]
        ranking, not_tried = adviser.analyse(state), self.screen.say(message("not tried"))
        visits = max(1, sum(entry.visits for entry in ranking))
        return [message("Chance of a win"), message("Share of search")], [
            (each.id, not_tried if each.win_chance is None else percent(each.win_chance), percent(each.visits / visits))
            for each in ranking[:_HINTS]
        ]

    def _story(self, argument: str) -> None:
        if argument and not (argument.isdecimal() and len(argument) < 10 and int(argument)):
            raise ZombicideError(message("story takes a number from 1 up, not '{given}'", given=printable(argument)))
        count = int(argument or _STORY_LENGTH)
        for _, events in self._story_tails(self.game):
            told = [place for place, event in enumerate(events) if self.screen.is_in_story(event)]
            if len(told) >= count:
                break
        self.console.print(self.screen.story(events[min(told[-count:], default=0) :]))

    def _story_tails(self, game: Any) -> Iterator[tuple[int, tuple[Event, ...]]]:
        """Ever longer tails of the story, up to all of it, each with the number of events before it."""
        since, step = max(self._told.values()), 16
        while since > 0:
            yield since, game.events(since, self.screen.seat)
            since, step = since - step, 2 * step
        yield 0, game.events(0, self.screen.seat)

    def _replace(self, argument: str) -> None:
        game, names = copy.copy(self.game), [word for word in argument.split() if word.lower() != "with"]
        if not game.unused_survivors:
            raise ZombicideError(message("no unused survivor is left"))
        if len(names) not in (2, 3) or fold(names[1]) not in game.unused_survivors:
            usage = message("type 'replace DEAD NEW', where NEW is one of these: {choices}")
            raise ZombicideError(usage.filled(choices=game.unused_survivors))
        zone = Names("zone", game.mission.board.zones)(names[2]) if names[2:] else None
        game.replace_survivor(names[0], fold(names[1]), zone=zone)
        self._table_is_stale = True
        self._switch_to(game)

    def _give_up(self, who: str) -> None:
        seats = {fold(self.screen.words.seat(seat)): seat for seat in self.people}
        seats |= {str(seat): seat for seat in self.people}
        seat = seats.get(fold(who)) if who else self.screen.seat
        if seat is None and not self.screen.kind.cooperative and not self.game.is_over:
            usage = message("type 'give up SEAT', where SEAT is one of these: {choices}")
            raise ZombicideError(usage.filled(choices=list(map(str, self.people))))
        game = copy.copy(self.game)
        game.give_up(player=seat)
        self._switch_to(game)

    def _undo(self, argument: str) -> None:
        if fold(argument) not in ("", "force"):
            raise ZombicideError(message("type 'undo' or 'undo force'"))
        game, past_chance = copy.copy(self.game), False
        while True:
            past_chance |= not game.can_undo
            game.undo(force=True)
            in_line = len(game._now.story) in self._inside_lines and (argument or game.can_undo)
            if game.prompt.player not in self.bots and not self._forced_answer(game) and not in_line:
                break
        if (
            self.passes_keyboard
            and self.screen.seat not in (None, game.prompt.player)
            and game.prompt.player is not None
        ):
            raise ZombicideError(message("the last decision was {player}'s", player=game.prompt.player))
        # A roll or a card that was typed in by hand may simply have been mistyped.
        if past_chance and game.prompt.player is not None:
            if self.passes_keyboard:
                raise ZombicideError(message("cards have been drawn since, so that cannot be taken back"))
            if not argument:
                raise ZombicideError(message("dice were rolled or cards drawn since; 'undo force' takes that back too"))
        remaining = game._now.story.event_count
        self._told = {seat: min(told, remaining) for seat, told in self._told.items()}
        self._table_is_stale = True
        self._switch_to(game)
        self.screen.print(message("Taken back."), "green")
