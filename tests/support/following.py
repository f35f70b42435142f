"""Plays events onto a view, as a screen would."""

from collections import Counter
from functools import reduce

from support.games import make_move


def after_all(view, events):
    return reduce(type(view).after, events, view)


def follow(game, moves):
    """Checks that the events of each move lead to the next view, and counts them by kind."""
    view, kinds = game.view(), Counter()
    for move in moves:
        events = make_move(game, move)
        view = after_all(view, events)
        assert view == game.view(), events
        kinds.update(event.kind for event in events)
    return kinds
