"""The actions of Eaten by Zombies!. Each prints as its notation: the class's name in lower case, then the fields."""

from zombicide._eaten.actions import *  # noqa: F403
from zombicide._eaten.actions import __all__ as __all__
