"""What each game shows at the terminal. Playing and replaying are written against this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, ClassVar, NamedTuple

from rich.console import Console, Group, RenderableType
from rich.table import Table

from zombicide._cli.screens.menu import Choice
from zombicide._cli.screens.story import Sentence, draw_story
from zombicide._cli.terminal import terminal_safe
from zombicide._engine import registry
from zombicide._engine.records import Action, Event
from zombicide._text.messages import Message, Worded
from zombicide._words import Words


class Command(NamedTuple):
    """Something to type that is no action of the game."""

    usage: str
    help: Message | str
    #: Takes the rest of the line.
    run: Callable[[str], object]

    @property
    def name(self) -> str:
        return " ".join(takewhile(lambda word: word.isalpha() and word.islower(), self.usage.split()))


class Screen:
    """Draws one game for one seat, or with None for a spectator."""

    #: The style of each kind of event.
    styles: ClassVar[Mapping[str, str]] = {}
    #: The kinds of event that begin a new paragraph of the story.
    headings: ClassVar[tuple[str, ...]] = ()
    #: The kinds of prompt that can be answered without another look at the table.
    quick_prompts: ClassVar[tuple[str, ...]] = ()
    #: Typed actions, for the help.
    examples: ClassVar[tuple[str, ...]]
    #: How to read the table, if it has no legend.
    guide: ClassVar[tuple[Message, ...]] = ()

    #: Replaced at each step.
    game: Any
    seat: int | None = None

    def __init__(self, game: Any, console: Console, words: Words) -> None:
        self.game, self.console, self.words, self.kind = game, console, words, registry.for_game(game)
        self._listed: tuple[object, list[Choice]] = None, []

    @property
    def title(self) -> str:
        return self.kind.title

    def say(self, thing: Worded | Message | str) -> str:
        """The text in the players' language, made safe to print."""
        return terminal_safe(self.words.say(thing))

    def print(self, thing: Worded | Message | str, style: str | None = None) -> None:
        self.console.print(self.say(thing), style=style)

    def new_table(self, *headings: Message | str) -> Table:
        table = Table(box=None, pad_edge=False, header_style="dim")
        for heading in headings:
            table.add_column(self.say(heading), overflow="fold")
        return table

    def print_guide(self) -> None:
        for paragraph in self.guide:
            self.console.print(f"\n{self.say(paragraph)}")

    def briefing(self) -> RenderableType:
        """What to know before the first move."""
        raise NotImplementedError

    def table(self) -> RenderableType:
        """All that lies on the table now."""
        raise NotImplementedError

    def short_table(self, rows: int) -> RenderableType:
        """The table cut down to this many rows or, if that is too few, to its smallest useful form."""
        raise NotImplementedError

    def look_at(self, place: str, rows: int) -> RenderableType:
        """The part of the table around a place that a player has typed."""
        return self.table()

    def keyboard_seat(self) -> int | None:
        """The seat that should have the keyboard for this prompt; None if anyone may."""
        seat: int | None = self.game.prompt.player
        return seat

    def forced_answer(self, game: Any) -> Action | None:
        """The only answer to the prompt, if every player can tell that there is no other."""
        return None

    def question(self) -> Worded | Message | str:
        prompt: Worded = self.game.prompt
        return prompt

    def choices(self) -> list[Choice]:
        """The answers to list, group by group. Empty if :meth:`question` says what to type."""
        # Cached, because odds are slow. Each step makes a new game object.
        if self._listed[0] is not self.game:
            self._listed = self.game, [] if self.game.is_over else self._list_choices()
        return self._listed[1]

    def _list_choices(self) -> list[Choice]:
        raise NotImplementedError

    def hides_menu(self) -> bool:
        """Whether the choices are so many, and so easily named, that they are listed only on request."""
        return False

    def commands(self) -> list[Command]:
        """This game's own ways to look at the table."""
        raise NotImplementedError

    def is_in_story(self, event: Event) -> bool:
        """Whether the event is shown to the players."""
        return not event.minor

    def story(self, events: Iterable[Event]) -> Group:
        """A paragraph for each turn. The ending is left for whoever shows the question."""
        sentences = self._sentences([event for event in events if event.kind != "game_ended"])
        return Group(*draw_story(sentences, self.say, {**dict.fromkeys(self.headings, "bold"), **self.styles}))

    def _sentences(self, events: Sequence[Event]) -> Iterable[Sentence]:
        raise NotImplementedError
