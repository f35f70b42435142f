"""The standard output and error, which may be closed, full or without a reader."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any


class Stream:
    """Stands in for a standard stream, and remembers its first failure."""

    def __init__(self, stream: Any, name: str, *, raises: bool) -> None:
        self._stream, self._name, self._raises = stream, name, raises
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._call(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._call(self._stream.flush)

    def write_utf8(self, text: str) -> None:
        """Writes a file's content, whatever the terminal's encoding is."""
        self.flush()
        unwritten = memoryview(text.encode())
        while unwritten:  # Under `python -u`, one call may take only a part.
            unwritten = unwritten[self._call(self._stream.buffer.write, unwritten) :]
        self.flush()

    def _call(self, method: Any, *arguments: object) -> Any:
        if self.failure is None:
            try:
                return method(*arguments)
            except OSError as error:
                self.failure = OSError(error.errno, error.strerror or str(error), self._name)
                # What is left in the buffer would fail again when Python exits.
                with suppress(OSError), open(os.devnull, "wb") as nowhere:
                    os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._raises:
            raise self.failure
        return None


def standard_output() -> Stream:
    """``sys.stdout``, as a command sees it."""
    return sys.stdout if isinstance(sys.stdout, Stream) else Stream(sys.stdout, "the standard output", raises=True)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Names the standard output in its errors. A failure of the standard error only changes the exit status."""
    before = sys.stdout, sys.stderr
    sys.stdout = sys.stdout or _unwritable()
    sys.stdout = standard_output()
    sys.stderr = errors = Stream(sys.stderr or _unwritable(), "the standard error", raises=False)
    try:
        yield
    except SystemExit as leaving:
        if errors.failure and not leaving.code:
            raise SystemExit(2) from None
        raise
    finally:
        sys.stdout, sys.stderr = before


def _unwritable() -> Any:
    """For a closed stream: it fails when written to, and holds the descriptor that a file would otherwise be given."""
    return open(os.open(os.devnull, os.O_RDONLY), "w", encoding="utf-8", errors="backslashreplace", closefd=False)
