"""Shares a terminal's rows among the table, the latest events and the choices."""

from rich.console import Group, RenderableType
from rich.text import Text

from zombicide._cli.console import is_interactive
from zombicide._cli.screens.drawing import height_of
from zombicide._cli.screens.menu import draw_menu
from zombicide._cli.screens.screen import Screen
from zombicide._text.messages import message

_MOST_IN_A_GROUP, _FEWEST_IN_A_GROUP = 24, 3
# What a long menu must leave free: for the latest events or, when there are none, for a part of the map.
_ROWS_FOR_NEWS, _ROWS_FOR_TABLE = 3, 9


def free_rows(screen: Screen, *others: RenderableType) -> int | None:
    """The rows left after ``others`` and the input line. None if the output is not a terminal, so has no limit."""
    console = screen.console
    return console.height - 1 - height_of(console, *others) if is_interactive(console) else None


def question(screen: Screen, *, whole: bool = False, below_news: bool = True) -> Group:
    """The question and its choices, or the ending. Unless ``whole``, long groups of choices are cut short."""
    if outcome := screen.game.outcome:
        return Group(Text(screen.say(outcome), "bold green" if outcome.won else "bold red"))
    asked, choices = Text(screen.say(screen.question()), "bold cyan"), screen.choices()
    if not choices or (screen.hides_menu() and not whole):
        return Group(asked)
    spare = _ROWS_FOR_NEWS if below_news else _ROWS_FOR_TABLE
    for most in [len(choices)] if whole else range(min(len(choices), _MOST_IN_A_GROUP), 0, -1):
        menu = draw_menu(choices, screen.console.width, most, screen.words)
        if most <= _FEWEST_IN_A_GROUP or (rows := free_rows(screen, asked, menu)) is None or rows >= spare:
            break
    return Group(asked, menu)


def table_above(screen: Screen, *below: RenderableType, rows_above: int = 0) -> tuple[RenderableType, bool]:
    """The table in the rows that are left for it, and whether it is in sight.

    ``rows_above`` have been printed already, and are kept in sight too if the table can spare them.
    """
    whole = Group(Text(), screen.table(), Text())
    rows = free_rows(screen, *below)
    if rows is None or height_of(screen.console, whole) <= rows - rows_above:
        return whole, True
    for room in dict.fromkeys([rows - rows_above, rows]):
        table = screen.short_table(room)
        if height_of(screen.console, table) <= room:
            return table, True
    return table, False


def decision(screen: Screen, news: Group, rows_above: int = 0) -> Group:
    """The table, the latest events and the question. The events come second, so a short terminal shows them."""
    asked = question(screen, below_news=bool(news.renderables))
    table, in_sight = table_above(screen, news, asked, rows_above=rows_above)
    if in_sight or not news.renderables:
        return Group(table, news, asked)
    return Group(table, news, Text(screen.say(message("Enter shows the table.")), "dim"), asked)
