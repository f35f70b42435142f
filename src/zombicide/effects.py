"""The effects that objectives, triggers and :meth:`Game.edit <zombicide.Game.edit>` apply, as typed records."""

from zombicide.missions.effects import *  # noqa: F403
from zombicide.missions.effects import __all__ as __all__
