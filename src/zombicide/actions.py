"""The actions of Zombicide. Each prints as its notation: the class's name in lower case, then the fields."""

from zombicide._board.actions import *  # noqa: F403
from zombicide._board.actions import __all__ as __all__
