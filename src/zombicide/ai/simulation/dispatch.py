"""Handing out chunks of games, with a bound on the work in flight, and taking them back in order."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from zombicide._support.arguments import safe_repr
from zombicide.ai.simulation.chunks import Chunk
from zombicide.errors import ZombicideError

#: Gives the call that plays a number of games from a start.
Order = Callable[[int, int], Callable[..., Chunk]]

# A chunk should outlast its overhead many times: microseconds for a thread, tens of milliseconds on a cluster.
_SECONDS_HERE = 0.05
_SECONDS_ELSEWHERE = 1.0
_MOST_GAMES = 50_000
_CHUNKS_A_WORKER = 3


class _Cutter:
    """Cuts the games into chunks that last about so long, going by those that have come back."""

    def __init__(self, games: range, workers: int, seconds: float) -> None:
        self.left, self._workers, self._aim = games, workers, seconds
        self._games, self._seconds = 0, 1e-9

    def cut(self) -> tuple[int, int]:
        in_time = int(self._aim * self._games / self._seconds)
        # The first games say little about the rest, and the last should be shared by all the workers.
        size = max(1, min(in_time, 32 * self._games, _MOST_GAMES, len(self.left) // self._workers))
        start, self.left = self.left.start, self.left[size:]
        return start, size

    def note(self, chunk: Chunk) -> Chunk:
        self._games += chunk.tally.games
        self._seconds += chunk.seconds
        return chunk


def cores() -> int:
    """The number of processors that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def as_executor(given: Any) -> Executor:
    """Checks the ``executor`` argument, which may also be a Dask client."""
    if not isinstance(given, type):
        if hasattr(given, "get_executor"):
            given = given.get_executor(pure=False)
        if callable(getattr(given, "submit", None)):
            executor: Executor = given
            return executor
    raise ZombicideError(f"executor must be a concurrent.futures.Executor or a Dask client, not {safe_repr(given)}")


def width_of(executor: Any) -> int:
    """How many chunks an executor runs at once. It has no public way to say, so this is a guess."""
    if hasattr(client := getattr(executor, "_client", None), "nthreads"):
        return max(sum(client.nthreads().values()), cores())  # type: ignore[union-attr]
    return getattr(executor, "_max_workers", None) or cores()


def play_here(order: Order, games: range, jobs: int) -> Generator[Chunk, None, None]:
    """The chunks in order, from this thread or from several."""
    if jobs == 1:
        cutter = _Cutter(games, 1, _SECONDS_HERE)
        while cutter.left:
            yield cutter.note(order(*cutter.cut())())
        return
    threads = ThreadPoolExecutor(jobs, "zombicide")
    try:
        yield from play_on(threads, order, games, jobs)
    finally:
        threads.shutdown(wait=False)  # after Ctrl-C, an agent's long think must not hold up the report


def play_on(executor: Executor, order: Order, games: range, workers: int) -> Generator[Chunk, None, None]:
    """The chunks in order, from an executor. Closing the generator calls off those that are left."""
    threaded = isinstance(executor, ThreadPoolExecutor)
    cutter = _Cutter(games, workers, _SECONDS_HERE if threaded else _SECONDS_ELSEWHERE)
    stop = threading.Event()
    flying: deque[Future[Chunk]] = deque()
    try:
        while cutter.left or flying:
            while cutter.left and len(flying) < workers * _CHUNKS_A_WORKER:
                call = order(*cutter.cut())
                flying.append(executor.submit(partial(call, stop.is_set) if threaded else call))
            while not flying[0].done():
                wait([flying[0]], 0.25)  # on Windows, Ctrl-C cannot break a wait
            yield cutter.note(flying.popleft().result())
    except (CancelledError, BrokenExecutor) as error:
        raise ZombicideError(f"the executor gave up its work: {str(error) or 'it was cancelled'}") from error
    finally:
        stop.set()
        for future in flying:
            future.cancel()
