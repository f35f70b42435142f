"""The numbered list of answers, and the reading of what a player types."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from zombicide._engine.records import Action
from zombicide._engine.typed import match_action, split_line
from zombicide._text.messages import message
from zombicide._util.names import printable
from zombicide._words import Words
from zombicide.errors import ZombicideError
from zombicide.render.translator import meaning_of

_SHORT_NOTE = 16  # Longer notes get a line for each choice.
_GAP = 3


class Choice(NamedTuple):
    action: Action
    #: The heading that it stands under.
    group: str = ""
    #: The action in words, where its notation needs them.
    meaning: str = ""
    #: What it costs or does.
    note: str = ""
    #: Whether it can harm a survivor.
    risky: bool = False


def choice_of(action: Action, words: Words, note: str = "", *, risky: bool = False) -> Choice:
    return Choice(action, "", meaning_of(action, words.say(action)), " ".join(note.split()), risky)


def draw_menu(choices: Sequence[Choice], width: int, most: int, words: Words) -> Table:
    """The choices, numbered from 1, under their headings. A long group is cut to ``most``, keeping its last."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    room = width - max(cell_len(choice.group) for choice in choices) - 2
    labels = [_label(number, len(str(len(choices))), choice) for number, choice in enumerate(choices, 1)]
    longest = max((label.cell_len for label, each in zip(labels, choices, strict=True) if _is_long(each)), default=0)
    for group, members in groupby(zip(labels, choices, strict=True), key=lambda entry: entry[1].group):
        entries = list(members)
        shown = entries if len(entries) <= most else [*entries[: most - 1], entries[-1]]
        if any(_is_long(choice) for _, choice in shown):
            table.add_row(group, _one_per_line(shown, longest, room))
        else:
            table.add_row(group, Text("\n").join(_several_per_line(shown, room)))
        if more := len(entries) - len(shown):
            table.add_row("", Text(words.say(message("and {more} more: type 'actions'", more=more)), "dim"))
    return table


def _is_long(choice: Choice) -> bool:
    return cell_len(choice.note) > _SHORT_NOTE


def _label(number: int, digits: int, choice: Choice) -> Text:
    label = Text.assemble((f"{number:>{digits}}", "bold cyan"), f" {choice.action}")
    return label.append(f" [{choice.meaning}]", "dim") if choice.meaning else label


def _one_per_line(entries: Sequence[tuple[Text, Choice]], label_width: int, room: int) -> Table:
    label_width = min(max(label_width, *(label.cell_len for label, _ in entries)), room // 2)
    table = Table.grid()
    table.add_column(width=label_width, overflow="fold")
    table.add_column(width=2)
    table.add_column(max_width=room - label_width - 2, overflow="fold")
    for label, choice in entries:
        table.add_row(label, "", Text(f"! {choice.note}", "red") if choice.risky else Text(choice.note, "green"))
    return table


def _several_per_line(entries: Sequence[tuple[Text, Choice]], room: int) -> Iterator[Text]:
    """Lines that break between choices, never inside one."""
    line = Text()
    for label, choice in entries:
        entry = label + Text(f" ({choice.note})", "green") if choice.note else label
        if line and line.cell_len + _GAP + entry.cell_len > room:
            yield line
            line = Text()
        line += Text(" " * _GAP) + entry if line else entry
    yield line


def match_choice(typed: str, legal: Sequence[Action]) -> Action | str:
    """The action that is meant by its number in the menu, or as :func:`match_action` reads it."""
    if typed.isdecimal():
        if len(typed) > 9 or not 1 <= int(typed) <= len(legal):
            cause = message("there is no choice {given}; the numbers go from 1 to {last}", last=len(legal))
            raise ZombicideError(cause.filled(given=printable(typed)))
        return legal[int(typed) - 1]
    return match_action(typed, legal)


def spell_numbers(line: str, listed: Sequence[Action]) -> str:
    """The line with the notation in place of the menu's numbers that it begins with, as in ``2 2 5`` or ``2, done``."""
    entries, actions = split_line(line), list[str]()
    while listed and entries and entries[0].replace(" ", "").isdecimal():
        actions += [str(match_choice(number, listed)) for number in entries.pop(0).split()]
    return ", ".join([*actions, *entries]) if actions else line
