"""A table of the second edition."""

from support.table import Table


def second(layout, **keys):
    return Table(layout, edition=2, **keys)


def card(table, zombie, count, rush=False, level="blue"):
    """The notation of a zombie card that places so many."""
    cards = table.game.mission.content.zombie_cards
    lines = {number: getattr(each, level).counts for number, each in cards.items() if each.rush == rush}
    return f"card {min(number for number, line in lines.items() if line == {zombie: count})}"
