"""The events of Zombicide. Played onto the view before them, they give the view after."""

from zombicide._board.events import *  # noqa: F403
from zombicide._board.events import __all__ as __all__
