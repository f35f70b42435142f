"""Reaching a Dask scheduler by its address."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any

from zombicide._support.names import printable
from zombicide.errors import ZombicideError

_PATIENCE = 4  # seconds; Dask's own is 30


@contextmanager
def connect(address: str) -> Iterator[Any]:
    """A client of the scheduler at this address, for the length of the block."""
    # Given no address, Dask would start a cluster of its own.
    if not address.strip():
        raise ZombicideError("the scheduler's address is empty; it should read like tcp://HOST:8786")
    try:
        from distributed import Client
    except ImportError:
        raise ZombicideError("running on a cluster needs the dask extra: pip install 'zombicide[dask]'") from None
    where = f"the Dask scheduler at {printable(address, 200)}"
    try:
        client = _open(Client, address.strip())
    except Exception as error:  # Dask's own errors share no base
        cause = "no scheduler answers" if isinstance(error, OSError) else printable(str(error), 200)
        raise ZombicideError(f"cannot reach {where}: {cause}") from None
    with client:
        try:
            yield client
        except (ZombicideError, OSError):
            raise
        except Exception as error:  # a worker can raise anything
            cause = printable(f"{type(error).__name__}: {error}", 400)
            raise ZombicideError(f"the work failed on {where}: {cause}") from error


def _open(client_type: Any, address: str) -> Any:
    """Connects in a thread, since Dask's timeout leaves out the handshake: a silent port would hold us for ever."""
    opened: Future[Any] = Future()

    def attempt() -> None:
        # In two steps, so that a client that fails can be closed. Left open, it delays the exit and prints a traceback.
        client = client_type.__new__(client_type)
        try:
            client.__init__(address, timeout=_PATIENCE, set_as_default=False)
        except Exception as error:
            with suppress(Exception):
                client.close()
            opened.set_exception(error)
        else:
            opened.set_result(client)

    threading.Thread(target=attempt, daemon=True).start()
    return opened.result(2 * _PATIENCE)
