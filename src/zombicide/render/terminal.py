"""Draws either game as text."""

from zombicide import eaten
from zombicide._board.game import Game
from zombicide._engine.arguments import whole_number
from zombicide.missions import Mission
from zombicide.render.card_table import card_table
from zombicide.render.lines import MIN_WIDTH, printed
from zombicide.render.scene import Scene, onlooker
from zombicide.render.text_map import text_map
from zombicide.render.translator import Language


def text(
    subject: Game | Mission | eaten.Game,
    *,
    color: bool = False,
    width: int = 100,
    language: Language = "en",
    player: int | None = None,
) -> str:
    """For a terminal: the board's map, with a heading and a legend, or the card game's table.

    :param subject: A game of either kind, or a mission to show as it is laid out.
    :param color: Whether to use ANSI colors. The characters are the same either way.
    :param width: The most columns that a line takes, though never fewer than 20. Crowded zones grow downward, and a
        map that cannot be squeezed in is cut into strips, one below the other.
    :param language: A language as :class:`~zombicide.Words` takes it, or a ``Words``, whose seat names are then used.
    :param player: The seat that looks on, and whose hand of the card game is shown. By default a spectator, who sees
        no hand. The board looks the same from every seat.
    """
    width = max(whole_number("width", width, 0, 2**31 - 1), MIN_WIDTH)
    if isinstance(subject, eaten.Game):
        lines = card_table(subject, player, language, width)
    else:
        scene = Scene(subject, language)
        onlooker(subject, player)
        lines = text_map(scene, width).lines()
    return "\n".join(printed(line, color) for line in lines)
