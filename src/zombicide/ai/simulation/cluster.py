"""Connecting to a Dask scheduler by its address."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from zombicide._util.names import printable
from zombicide.errors import ZombicideError

_TIMEOUT = 4  # seconds; Dask's default is 30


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
        open_client = partial(Client, address.strip(), timeout=_TIMEOUT, set_as_default=False)
        asyncio.run(_try_connecting(open_client))
        client = open_client()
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


async def _try_connecting(open_client: Any) -> None:
    """Only an asynchronous client can be closed after it fails, or stopped when a port accepts but never answers."""
    client = open_client(asynchronous=True)
    try:
        await asyncio.wait_for(client, 2 * _TIMEOUT)
    finally:
        await client.close()
