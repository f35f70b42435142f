"""What each game shows at the terminal. Playing and replaying are written against this."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from rich.console import Console, RenderableType
from rich.panel import Panel
from rich.text import Text

from zombicide._support import registry
from zombicide._support.records import Event
from zombicide.cli.menu import Choice
from zombicide.cli.terminal import harmless


class Command(NamedTuple):
    """Something to type that is no action of the game."""

    usage: str
    help: str
    #: Takes the rest of the line.
    run: Callable[[str], object]


class Screen:
    """Draws one game for one seat, or with None for a spectator."""

    #: The style of each kind of event.
    styles: ClassVar[Mapping[str, str]] = {}
    #: The kinds of event that begin a new paragraph of the story.
    headings: ClassVar[tuple[str, ...]] = ()
    #: The kinds of prompt that can be answered without another look at the table.
    quick_prompts: ClassVar[tuple[str, ...]] = ()
    #: Typed actions, for the help.
    examples: ClassVar[str]

    #: Replaced at each step.
    game: Any
    seat: int | None = None

    def __init__(self, game: Any, console: Console) -> None:
        self.game, self.console, self.kind = game, console, registry.for_game(game)
        self._listed: tuple[object, list[Choice]] = None, []

    @property
    def title(self) -> str:
        return self.kind.title

    def briefing(self) -> RenderableType:
        """What to know before the first move."""
        raise NotImplementedError

    def table(self) -> RenderableType:
        """All that lies on the table now."""
        raise NotImplementedError

    def keyboard_seat(self) -> int | None:
        """The seat that should have the keyboard for this prompt; None if anyone may."""
        seat: int | None = self.game.prompt.player
        return seat

    def question(self) -> str:
        return str(self.game.prompt)

    def choices(self) -> list[Choice]:
        """The answers to list, group by group. Empty if :meth:`question` says what to type."""
        # Odds can be slow to work out, and a game is replaced, never changed.
        if self._listed[0] is not self.game:
            self._listed = self.game, [] if self.game.is_over else self._list_choices()
        return self._listed[1]

    def _list_choices(self) -> list[Choice]:
        raise NotImplementedError

    def hides_menu(self) -> bool:
        """Whether the choices are so many, and so easily named, that they are listed only on request."""
        return False

    def expand_shorthand(self, typed: str) -> str:
        """The notation for a shorthand of this game."""
        return typed

    def commands(self) -> list[Command]:
        """This game's own ways to look at the table."""
        raise NotImplementedError

    def is_told(self, event: Event) -> bool:
        """Whether it belongs in the story. An edit does, since nothing else explains what follows it."""
        return not event.minor or event.kind == "edited"

    def tell(self, events: Iterable[Event]) -> None:
        """Prints the story, a paragraph for each turn."""
        for paragraph in self._paragraphs(events):
            self.console.print(paragraph)

    def _merged(self, events: Iterable[Event]) -> Iterable[Event]:
        return events

    def _paragraphs(self, events: Iterable[Event]) -> Iterator[RenderableType]:
        sentences: list[Text] = []
        for event in self._merged(event for event in events if self.is_told(event) and event.kind != "game_ended"):
            if sentences and event.kind in (*self.headings, "told"):
                yield Text(" ").join(sentences)
                sentences = []
            if event.kind == "told":
                yield story_panel(str(event))
                continue
            style = self.styles.get(event.kind, "bold" if event.kind in self.headings else "")
            sentences.append(Text(harmless(event), style))
        if sentences:
            yield Text(" ").join(sentences)


def story_panel(text: str) -> Panel:
    """A mission's story text. The frame makes it stand out, and keeps it from passing for the program's own words."""
    paragraphs = [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text.strip())]
    return Panel(Text(harmless("\n\n".join(paragraphs)), "bold"), border_style="magenta", expand=False)
