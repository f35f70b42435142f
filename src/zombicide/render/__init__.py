"""Pictures and descriptions of a game, or of a mission's opening layout."""

from zombicide.render.description import describe
from zombicide.render.picture import svg
from zombicide.render.terminal import text

__all__ = ["describe", "svg", "text"]
