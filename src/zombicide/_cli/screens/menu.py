"""The numbered list of answers, and the reading of what a player types."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from zombicide._engine.notation import first_few
from zombicide._engine.records import Action
from zombicide._text.messages import message
from zombicide._util.names import fold, printable
from zombicide._words import Words
from zombicide.errors import ZombicideError
from zombicide.render.translator import meaning_of

_SHORT_NOTE = 16  # Longer notes get a line for each choice.
_GAP = 3
_MOST_SUGGESTIONS = 8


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
    """The action that a line means: by its number, its notation, its first words, or its last.

    A line that fits none comes back as it is, for the game to read or to refuse with the reason.
    """
    if typed.isdecimal():
        if len(typed) > 9 or not 1 <= int(typed) <= len(legal):
            cause = message("there is no choice {given}; the numbers go from 1 to {last}", last=len(legal))
            raise ZombicideError(cause.filled(given=printable(typed)))
        return legal[int(typed) - 1]
    if any(word.startswith("-") for word in typed.split()):
        return typed  # Folding would drop the sign.
    key = fold(typed)
    spelt = {action: str(action).split() for action in legal}
    exact = [action for action, words in spelt.items() if key == _folded(words)]
    near = [
        action
        for action, words in spelt.items()
        if len(words) > 1 and key in map(_folded, (words[:1], words[:2], words[1:], words[-1:]))
    ]
    match exact or near:
        case []:
            return typed
        case [action]:
            return action
        case several:
            choices = first_few(list(map(str, several)), _MOST_SUGGESTIONS)
            raise ZombicideError(message("which one? {choices}", choices=choices))


def _folded(words: Sequence[str]) -> str:
    return fold(" ".join(words))
