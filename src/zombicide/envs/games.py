"""Either game, by name."""

import copy
import os
from typing import Any, Self

from zombicide import eaten
from zombicide._support.arguments import is_card_game
from zombicide.board.game import Game
from zombicide.missions import Mission
from zombicide.state import State

#: A mission, its name or its path; or "eaten" for the card game.
Playable = Mission | str | os.PathLike[str]


class CopiedWhole:
    """Makes ``copy.copy`` deep: two environments that shared their games would spoil each other."""

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


def opening(mission: Playable, **options: Any) -> State:
    """The first position of a game with these arguments."""
    return (eaten.Game(**options) if is_card_game(mission) else Game(mission, **options)).state
