"""Writing a file whole or not at all."""

import os
import stat
from contextlib import suppress


def write(path: str | os.PathLike[str], text: str) -> None:
    """Replaces the file in one move, so that a failure leaves the old one whole."""
    if not os.path.basename(path):
        raise OSError("it names a folder, not a file")
    target, mode = os.path.realpath(path), None
    with suppress(FileNotFoundError):
        mode = stat.S_IMODE(_regular(target).st_mode)
    if mode is not None and not os.access(target, os.W_OK):
        raise OSError("it is read-only")
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, mode)
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _regular(path: str | os.PathLike[str]) -> os.stat_result:
    # A pipe could keep a reader waiting for ever, and a device must not be replaced.
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise OSError("it is not a regular file")
    return status
