"""Reaching a Dask scheduler by its address."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from zombicide.errors import ZombicideError
from zombicide.files import printable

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
        client = Client(address.strip(), timeout=_PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        raise ZombicideError(f"cannot reach {where}: no answer in {_PATIENCE} seconds") from None
    except (ValueError, TypeError, RuntimeError, AssertionError, OverflowError) as error:
        raise ZombicideError(f"cannot reach {where}: {printable(str(error), 200)}") from None
    with client:
        try:
            yield client
        except (ZombicideError, OSError):
            raise
        except Exception as error:  # Dask's own errors share no base, and a worker can raise anything
            cause = printable(f"{type(error).__name__}: {error}", 400)
            raise ZombicideError(f"the work failed on {where}: {cause}") from error
