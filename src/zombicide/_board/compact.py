"""The arrays of the compact encoding. zcore/board/bot/features.pxd declares their features."""

from functools import cache

from zombicide._engine.setups import ArrayRow

#: Rises when a feature is added, dropped or changed in meaning, so that older networks are refused.
VERSION = 3
#: An action's first features, which a network does not weigh: its verb, and whether it is pointless.
LEADING = 2
#: The arrays that a network reads.
READ = ("situation", "actions", "legal_ids")


@cache
def feature_names() -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those of a situation, and those of an action."""
    from zcore.board.bot import features  # A game with no bot in it never loads the bot's code.

    return features.feature_names()


def arrays() -> list[ArrayRow]:
    """As a setup's ``graph_arrays``."""
    situation, action = (dict.fromkeys(names, 0) for names in feature_names())
    return [
        ("legal_ids", "int32", ("actions",), None, "The legal ids, ascending"),
        ("actions", "uint8", ("actions",), action, "What each of them would do"),
        ("situation", "uint8", (), situation, "The goals, the threat and the team, as the survivor concerned has them"),
    ]
