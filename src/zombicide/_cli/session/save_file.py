"""Where a game at the terminal is kept."""

import itertools
import os
import re
import tempfile
from pathlib import Path
from typing import Any

from zombicide._files import writing
from zombicide._text.messages import message
from zombicide._util.names import fold, printable
from zombicide.errors import ZombicideError


class SaveFile:
    """Saves a game repeatedly. It overwrites a file only if that still holds this game."""

    def __init__(self, title: str, path: Path | None = None) -> None:
        #: Where the next save goes; None until a name is chosen.
        self.path = path
        self._stem = "zombicide-" + (re.sub(r"[^a-z0-9]+", "-", fold(title))[:40].strip("-") or "game")
        #: What each file may hold and still be this game's.
        self._ours: dict[Path, tuple[bytes, ...]] = {}

    def adopt(self, path: Path) -> None:
        """Notes that this file holds the game."""
        self._ours[path.resolve()] = (path.read_bytes(),)
        self.path = path

    def write(self, game: Any, path: Path | None = None) -> Path:
        """Saves under that name, or else the last one, or else a new one in the working directory."""
        path = path or self.path
        if path is None:
            return self._write_new(game, Path())
        try:
            return self._write(game.dumps(), path)
        except FileExistsError:
            cause = message("{path} is there already and holds something else; choose another name", path=path)
            raise ZombicideError(cause) from None

    def write_anywhere(self, game: Any) -> Path:
        """Saves wherever that can be done, for when there is nobody left to ask."""
        try:
            return self.write(game)
        except (ZombicideError, OSError):
            pass
        for folder in (".", os.path.expanduser("~")):
            try:
                return self._write_new(game, Path(folder))
            except (ZombicideError, OSError):
                continue
        return self._write_new(game, Path(tempfile.gettempdir()))

    def _write_new(self, game: Any, folder: Path) -> Path:
        text, numbers = game.dumps(), itertools.count(2)
        path = folder / f"{self._stem}.json"
        while True:
            try:
                return self._write(text, path)
            except FileExistsError:
                path = folder / f"{self._stem}-{next(numbers)}.json"

    def _write(self, text: str, path: Path) -> Path:
        """Raises ``FileExistsError`` if the file holds anything but this game."""
        real, new = Path(os.path.realpath(path)), text.encode()
        old = path.read_bytes() if real in self._ours and path.is_file() else None
        if old is not None and old not in self._ours[real]:
            raise FileExistsError
        if old != new:
            if old is not None:
                self._ours[real] = (old, new)  # Ctrl-C during the write can leave either.
            writing.write(path, text, overwrite=old is not None)
        self._ours[real], self.path = (new,), path
        return path


def typed_path(text: str) -> Path:
    """A file name as people type it at a prompt, where no shell takes off quotes or expands ``~``."""
    name = text[1:-1] if len(text) > 2 and text[0] == text[-1] and text[0] in "'\"" else text
    if not name.isprintable():
        raise ZombicideError(message("'{given}' is no name for a file", given=printable(name)))
    return Path(os.path.expanduser(name))
