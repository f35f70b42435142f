"""Lays out what has happened as paragraphs, lists and framed texts."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from zombicide._cli.terminal import terminal_safe
from zombicide._text.messages import Message, Worded

#: ``paragraph``, ``item`` and ``frame`` each begin a new block. ``text`` goes on with a paragraph, and ``detail`` with
#: a paragraph or an item of a list.
Place = Literal["paragraph", "item", "frame", "text", "detail"]


class Sentence(NamedTuple):
    said: Worded | Message
    #: The kind of event that it tells, which gives its style.
    kind: str
    place: Place


def draw_story(
    sentences: Iterable[Sentence], say: Callable[[Worded | Message], str], styles: Mapping[str, str]
) -> Iterator[RenderableType]:
    for block in _blocks(sentences):
        text = Text(" ").join(Text(say(sentence.said), styles.get(sentence.kind, "")) for sentence in block)
        if block[0].place == "frame":
            yield story_panel(text.plain)
        elif block[0].place == "item":
            item = Table.grid(padding=(0, 1))
            item.add_column(style="dim", no_wrap=True)
            item.add_column(overflow="fold")
            item.add_row("  -", text)
            yield item
        else:
            yield text


def _blocks(sentences: Iterable[Sentence]) -> list[list[Sentence]]:
    blocks: list[list[Sentence]] = []
    for sentence in sentences:
        if blocks and _continues_block(blocks[-1][0].place, sentence.place):
            blocks[-1].append(sentence)
        else:
            blocks.append([sentence])
    return blocks


def _continues_block(block: Place, place: Place) -> bool:
    return block != "frame" and (place == "detail" or (place == "text" and block != "item"))


def story_panel(text: str) -> Panel:
    """A mission's story text. The frame makes it stand out, and keeps it from passing for the program's own words."""
    paragraphs = [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text.strip())]
    return Panel(Text(terminal_safe("\n\n".join(paragraphs)), "bold"), border_style="magenta", expand=False)
