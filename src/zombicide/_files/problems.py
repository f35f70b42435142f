"""Gathers all that is wrong with a file, so that its author can mend it in one go."""

from collections.abc import Iterator
from contextlib import contextmanager

from zombicide.errors import MissionError, ZombicideError

MAX_PROBLEMS = 50


class Problems:
    """The problems found so far, each worded as ``file: key: cause``."""

    def __init__(self, source: str) -> None:
        #: The file that is being read.
        self.source = source
        self.found: list[str] = []
        self._keys: set[str] = set()

    def add(self, key: str, cause: str, source: str | None = None) -> None:
        """Note a problem, in another file if ``source`` names one. Raises once there are too many to read."""
        self.found.append(": ".join(filter(None, (source or self.source, key, cause))))
        self._keys.add(key.partition(".")[0].partition("[")[0])
        if len(self.found) >= MAX_PROBLEMS:
            raise MissionError(*self.found, f"{self.source}: stopped after {MAX_PROBLEMS} problems")

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Note an error raised in the block as a problem with this key, and carry on after the block."""
        try:
            yield
        except MissionError:
            raise
        except ZombicideError as error:
            self.add(key, str(error))

    def clean(self, *keys: str) -> bool:
        """Whether these top-level keys are sound, so that a check that relies on them would not mislead."""
        return self._keys.isdisjoint(keys)

    def check(self) -> None:
        """Raise :class:`~zombicide.MissionError` if anything was found."""
        if self.found:
            raise MissionError(*self.found)
