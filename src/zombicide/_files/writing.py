"""Writes a file whole or not at all: the text goes to a temporary file, which is then renamed."""

import errno
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

FilePath = str | os.PathLike[str]

_DESCRIPTOR_FOLDER = re.compile(r"/dev/fd|/proc/.+/fd")


def write(path: FilePath, text: str | bytes, *, overwrite: bool = True) -> None:
    """Writes a regular file. A failure leaves the old one whole, and raises an ``OSError`` with its name."""
    with _errors_naming(path), _replacing(path, overwrite=overwrite) as file:
        _ = file.write(text) if isinstance(text, str) else file.buffer.write(text)


def write_output(path: FilePath, text: str) -> None:
    """As :func:`write`, but the path may be anything that :func:`open_output` takes."""
    with _errors_naming(path), open_output(path) as file:
        file.write(text)


@contextmanager
def open_output(path: FilePath) -> Iterator[TextIO]:
    """A file that is written as by :func:`write` when the block ends, unless the block raises.

    What cannot be replaced is written directly: a pipe, a device, ``/dev/stdout`` or a file in a read-only folder.
    """
    with ExitStack() as opened:
        with _errors_naming(path):
            file = opened.enter_context(_open_directly(path) or _replacing(path, overwrite=True))
        yield file  # The block's own errors may have nothing to do with this file.
        with _errors_naming(path):
            opened.close()


def standard_stream(status: os.stat_result) -> int | None:
    """The descriptor of the standard output or error, if it has been sent to the file that has this status."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _errors_naming(path: FilePath) -> Iterator[None]:
    """Puts the path into any ``OSError``, which would otherwise name the temporary file, or none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error


def _open_directly(path: FilePath) -> TextIO | None:
    """The opened file, or None if it can be replaced instead."""
    if not os.path.exists(path):
        return None
    if stat.S_ISREG((status := os.stat(path)).st_mode):
        if descriptor := standard_stream(status):
            # The copy shares the stream's position, so neither writes over the other.
            return open(os.dup(descriptor), "w", encoding="utf-8", newline="")
        is_descriptor = _DESCRIPTOR_FOLDER.fullmatch(os.path.realpath(os.path.dirname(path)))
        if not is_descriptor and os.access(os.path.dirname(os.path.realpath(path)), os.W_OK):
            return None
    return open(path, "w", encoding="utf-8", newline="")


@contextmanager
def _replacing(path: FilePath, *, overwrite: bool) -> Iterator[TextIO]:
    if not os.path.basename(path):
        raise OSError(errno.EISDIR, "it names a folder, not a file")
    if not overwrite and os.path.lexists(path):
        raise OSError(errno.EEXIST, "it is there already")
    target = os.path.realpath(path)
    if (exists := os.path.lexists(target)) and not os.path.isfile(target):
        raise OSError(errno.EINVAL, "it is not a regular file")
    if exists and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    # A file from mkstemp would be private. One that is opened in a temporary folder gets the usual permissions.
    with tempfile.TemporaryDirectory(".tmp", ".zombicide-", os.path.dirname(target)) as folder:
        with open(os.path.join(folder, "new"), "w", encoding="utf-8", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            open(target, "x").close()  # Raises if another writer has taken the name meanwhile.
        elif exists:
            shutil.copymode(target, file.name)
        os.replace(file.name, target)
