"""The threads that help a batch or a search."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from zombicide._support.arguments import whole_number

_MOST_THREADS = 1024


class Threads:
    """``count`` threads in all, the caller's included. The others start on first use."""

    def __init__(self, threads: object, games: int) -> None:
        self.count = min(whole_number("threads", threads, 1, _MOST_THREADS), games)
        self._pool: tuple[int, ThreadPoolExecutor] | None = None

    def submit(self, work: Callable[[], None]) -> None:
        """Has each of the others call this."""
        for _ in range(self.count - 1):
            if self._pool is None or self._pool[0] != os.getpid():  # threads do not survive a fork
                self._pool = os.getpid(), ThreadPoolExecutor(self.count - 1, "zombicide-batch")
            self._pool[1].submit(work)

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None and pool[0] == os.getpid():
            pool[1].shutdown()
