"""The numbered list of answers, and the reading of what a player types."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.table import Table
from rich.text import Text

from zombicide._support.names import fold, printable
from zombicide._support.records import Action
from zombicide.errors import ZombicideError

#: A risk is written in capitals, and turns its note red.
_RISK = re.compile(r"% to [A-Z]{2}")

_MOST_IN_A_GROUP = 24
_SHORT_NOTE = 16  # Longer notes get a line for each choice.
_GAP = 3
_MOST_SUGGESTIONS = 8


class Choice(NamedTuple):
    action: Action
    #: The heading that it stands under.
    group: str = ""
    #: What it costs or does.
    note: str = ""


def draw_menu(choices: Sequence[Choice], width: int, *, whole: bool = False) -> Table:
    """The choices, numbered from 1, under their headings. A very long group is cut short unless ``whole``."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    room = width - max(len(choice.group) for choice in choices) - 2
    digits = len(str(len(choices)))
    longest = max((len(str(choice.action)) for choice in choices if len(choice.note) > _SHORT_NOTE), default=0)
    for group, members in groupby(enumerate(choices, 1), key=lambda entry: entry[1].group):
        entries = list(members)
        shown = entries if whole else entries[:_MOST_IN_A_GROUP]
        labels = [Text.assemble((f"{n:>{digits}}", "bold cyan"), f" {choice.action}") for n, choice in shown]
        notes = [choice.note for _, choice in shown]
        if max(map(len, notes)) > _SHORT_NOTE:
            table.add_row(group, _listed(labels, notes, min(digits + 1 + longest, room // 2)))
        else:
            table.add_row(group, Text("\n").join(_flowed(labels, notes, room)))
        if len(shown) < len(entries):
            table.add_row("", Text(f"and {len(entries) - len(shown)} more: type 'actions'", "dim"))
    return table


def _listed(labels: Sequence[Text], notes: Sequence[str], label_width: int) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(min_width=label_width, overflow="fold")
    table.add_column()
    for label, note in zip(labels, notes, strict=True):
        table.add_row(label, Text(note, "red" if _RISK.search(note) else "green"))
    return table


def _flowed(labels: Sequence[Text], notes: Sequence[str], room: int) -> Iterator[Text]:
    """Lines that break between choices, never inside one."""
    line = Text()
    for label, note in zip(labels, notes, strict=True):
        entry = label + Text(f" ({note})", "green") if note else label
        if line and line.cell_len + _GAP + entry.cell_len > room:
            yield line
            line = Text()
        line += Text(" " * _GAP) + entry if line else entry
    yield line


def match_choice(typed: str, legal: Sequence[Action]) -> Action | str:
    """The action that a line means: by its number, its notation, its first words, or its last.

    A line that fits none comes back as it is, for the game to read or to refuse with the reason.
    """
    if typed.isdecimal():
        if len(typed) > 9 or not 1 <= int(typed) <= len(legal):
            raise ZombicideError(f"there is no choice {printable(typed)}; the numbers go from 1 to {len(legal)}")
        return legal[int(typed) - 1]
    if any(word.startswith("-") for word in typed.split()):
        return typed  # Folding would drop the sign.
    key = fold(typed)
    spelt = {action: str(action).split() for action in legal}
    exact = [action for action, words in spelt.items() if key == _joined(words)]
    near = [
        action
        for action, words in spelt.items()
        if len(words) > 1 and key in map(_joined, (words[:1], words[:2], words[1:], words[-1:]))
    ]
    match exact or near:
        case []:
            return typed
        case [action]:
            return action
        case several:
            more = ", ..." if len(several) > _MOST_SUGGESTIONS else ""
            raise ZombicideError(f"which one? {', '.join(map(str, several[:_MOST_SUGGESTIONS]))}{more}")


def _joined(words: Sequence[str]) -> str:
    return fold(" ".join(words))
