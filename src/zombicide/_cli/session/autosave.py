"""Saving after every answer, without letting a failure get in the way of the game."""

from typing import Any

from zombicide._cli.session.save_file import SaveFile
from zombicide._cli.terminal import error_message
from zombicide._text.messages import Message, message
from zombicide.errors import ZombicideError


class Autosave:
    def __init__(self, save_file: SaveFile) -> None:
        self._save_file = save_file
        #: Why the last save failed; None if it worked.
        self._failure: Message | None = None
        self._warned = False

    def save(self, game: Any) -> None:
        """Saves the game if it has a file."""
        if self._save_file.path is None:
            return
        try:
            self._save_file.write(game)
            self._failure = None
        except (ZombicideError, OSError) as error:
            self._failure = error_message(error)

    def status_change(self) -> Message | None:
        """What to tell the players: once when saving starts to fail, and once when it works again."""
        if self._warned == bool(self._failure):
            return None
        self._warned = not self._warned
        if self._failure:
            return message(
                "Warning: the game is not being saved: {cause}. 'save FILE' keeps it elsewhere.", cause=self._failure
            )
        return message("The game is being saved to {path} again.", path=self._save_file.path)
