"""The events of Eaten by Zombies!. Played onto a seat's view before them, they give its view after.

Every seat is told the same events, but a card that it may not see is left out of them.
"""

from zombicide._eaten.events import *  # noqa: F403
from zombicide._eaten.events import __all__ as __all__
