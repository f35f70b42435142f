"""Writing a file whole or not at all.

The text goes to a hidden draft in the same folder, which then takes the file's name in one move. Each writer has its
own draft. One that a killed process leaves behind is removed by the next write to that folder.
"""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

if sys.platform != "win32":
    import fcntl

FilePath = str | os.PathLike[str]

_DRAFT_NAME = re.compile(r"\.zombicide-[0-9a-f]{16}\.tmp")
_DESCRIPTOR_FOLDER = re.compile(r"/dev/fd|/proc/.+/fd")
_RETRY_SECONDS = (0.001, 0.002, 0.005, 0.01, 0.02, *[0.05] * 20)
_ABANDONED_SECONDS = 10  # well over all the retries
_LARGE_FOLDER = 1000  # files

#: By process id and name. Listing a large folder for every file written to it would take quadratic time.
_large_folders_cleaned: set[tuple[int, str]] = set()


def write(path: FilePath, text: str, *, overwrite: bool = True) -> None:
    """Writes a regular file. A failure leaves the old one whole, and raises an ``OSError`` with its name."""
    with _naming(path), _replacing(path, overwrite=overwrite) as file:
        file.write(text)


def write_output(path: FilePath, text: str) -> None:
    """As :func:`write`, but the path may be anything that :func:`open_output` takes."""
    with _naming(path), open_output(path) as file:
        file.write(text)


@contextmanager
def open_output(path: FilePath) -> Iterator[TextIO]:
    """A file that is written as by :func:`write` when the block ends, unless the block raises.

    What cannot be replaced is written directly: a pipe, a device, ``/dev/stdout`` or a file in a read-only folder.
    """
    with ExitStack() as opened:
        with _naming(path):
            file = opened.enter_context(_open_directly(path) or _replacing(path, overwrite=True))
        yield file  # The block's own errors may have nothing to do with this file.
        with _naming(path):
            opened.close()


def standard_stream(status: os.stat_result) -> int | None:
    """The descriptor of the standard output or error, if it has been sent to the file that has this status."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _naming(path: FilePath) -> Iterator[None]:
    """An error would otherwise name the draft, or no file at all."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error


def _open_directly(path: FilePath) -> TextIO | None:
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return None
    if stat.S_ISREG(status.st_mode):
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
    mode = _mode_to_keep(target)
    _remove_abandoned_drafts(os.path.dirname(target))
    with _new_draft(os.path.dirname(target)) as file:
        if mode is not None:
            os.chmod(file.name, mode)
        yield file
        file.flush()
        os.fsync(file.fileno())
        if sys.platform == "win32":
            file.close()  # Windows cannot move an open file. Elsewhere, closing would give up the lock.
        if overwrite:
            _replace(file.name, target)
        else:
            _create(file.name, target)


def _mode_to_keep(target: str) -> int | None:
    """The permissions of the file to replace; None if there is none yet."""
    try:
        mode = os.stat(target).st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "it is not a regular file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    return stat.S_IMODE(mode)


def _replace(draft: str, target: str) -> None:
    # Windows refuses while a reader, such as a virus scanner, has the file open.
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(seconds)
    return os.replace(draft, target)


def _create(draft: str, target: str) -> None:
    """Of two writers that want the same new name, one gets ``FileExistsError``."""
    try:
        os.link(draft, target)
    except OSError:  # Either the name is taken, or the disk has no hard links.
        open(target, "x").close()
        try:
            _replace(draft, target)
        except OSError:
            os.unlink(target)
            raise


@contextmanager
def _new_draft(folder: str) -> Iterator[TextIO]:
    """An open file that other writers leave alone, and that is gone after the block."""
    while True:
        draft = os.path.join(folder, f".zombicide-{os.urandom(8).hex()}.tmp")
        with ExitStack() as cleanup:
            cleanup.callback(_remove, draft)
            file = cleanup.enter_context(open(draft, "x", encoding="utf-8", newline=""))
            if sys.platform != "win32":
                with suppress(OSError):  # On a disk without locks, no draft is ever taken for abandoned.
                    fcntl.flock(file, fcntl.LOCK_EX)
            if os.path.exists(draft):  # Another writer may have removed it before it was locked.
                yield file
                return


def _remove(draft: str) -> None:
    with suppress(OSError):
        os.unlink(draft)


def _remove_abandoned_drafts(folder: str) -> None:
    if (os.getpid(), folder) in _large_folders_cleaned:
        return
    try:
        names = os.listdir(folder)
    except OSError:
        return
    if len(names) > _LARGE_FOLDER:
        _large_folders_cleaned.add((os.getpid(), folder))
    for name in filter(_DRAFT_NAME.fullmatch, names):
        with suppress(OSError):
            _remove_if_abandoned(os.path.join(folder, name))


def _remove_if_abandoned(draft: str) -> None:
    if sys.platform == "win32":
        # Windows refuses to remove an open file. The age protects one that is closed and about to be moved.
        if time.time() - os.path.getmtime(draft) > _ABANDONED_SECONDS:
            os.unlink(draft)
    else:
        descriptor = os.open(draft, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)  # fails while its writer lives
            os.unlink(draft)
        finally:
            os.close(descriptor)
