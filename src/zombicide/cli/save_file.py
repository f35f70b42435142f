"""Where a game at the terminal is kept."""

import itertools
import os
import re
import tempfile
from pathlib import Path
from typing import Any

from zombicide.errors import ZombicideError
from zombicide.files import fold, printable


class SaveFile:
    """Saves a game again and again, over no file but one that still holds this same game."""

    def __init__(self, title: str, path: Path | None = None) -> None:
        #: Where the next save goes; None until a name is chosen.
        self.path = path
        self._stem = "zombicide-" + (re.sub(r"[^a-z0-9]+", "-", fold(title))[:40].strip("-") or "game")
        self._ours: dict[Path, bytes] = {}

    def adopt(self, path: Path) -> None:
        """Notes that this file holds the game."""
        self._ours[path.resolve()] = path.read_bytes()
        self.path = path

    def write(self, game: Any, path: Path | None = None) -> Path:
        """Saves under that name, or else the last one, or else a new one in the working directory."""
        path = path or self.path
        if path is None:
            return self._write_new(game, Path())
        if self._is_ours(path):
            game.save(path)
            self.adopt(path)
            return path
        try:
            return self._create(game, path)
        except FileExistsError:
            raise ZombicideError(f"{path} is there already and holds something else; choose another name") from None

    def rescue(self, game: Any) -> Path:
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

    def _is_ours(self, path: Path) -> bool:
        return path.is_file() and path.resolve() in self._ours and path.read_bytes() == self._ours[path.resolve()]

    def _write_new(self, game: Any, folder: Path) -> Path:
        numbers = itertools.count(2)
        path = folder / f"{self._stem}.json"
        while True:
            try:
                return self._create(game, path)
            except FileExistsError:
                path = folder / f"{self._stem}-{next(numbers)}.json"

    def _create(self, game: Any, path: Path) -> Path:
        # Claiming the name first keeps two games that end at once from choosing the same one.
        path.touch(exist_ok=False)
        try:
            game.save(path)
        except BaseException:
            path.unlink()
            raise
        self.adopt(path)
        return path


def typed_path(text: str) -> Path:
    """A file name as people type it at a prompt, where no shell takes off quotes or expands ``~``."""
    name = text[1:-1] if len(text) > 2 and text[0] == text[-1] and text[0] in "'\"" else text
    if not name.isprintable():
        raise ZombicideError(f"'{printable(name)}' is no name for a file")
    return Path(os.path.expanduser(name))
