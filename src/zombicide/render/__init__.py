"""Pictures of a game, or of a mission's opening layout."""

from zombicide.render.picture import svg
from zombicide.render.terminal import text

__all__ = ["svg", "text"]
