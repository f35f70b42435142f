"""Handing out chunks of games, with a bound on the work in flight, and taking them back in order."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from zombicide.ai.simulation.chunks import Chunk
from zombicide.errors import ZombicideError

#: Takes the number of a first game and a count, and returns the call that plays those games.
MakeTask = Callable[[int, int], Callable[..., Chunk]]

# A chunk should take much longer than handing it out: microseconds for a thread, tens of milliseconds on a cluster.
_THREAD_CHUNK_SECONDS = 0.05
_REMOTE_CHUNK_SECONDS = 1.0
_MAX_CHUNK_GAMES = 50_000
_MAX_GROWTH = 32  # a chunk is at most this many times the games finished, since a few games say little about the rest
_CHUNKS_PER_WORKER = 3


class _Splitter:
    """Splits the games into chunks of about ``seconds`` each, judging by the chunks that have finished."""

    def __init__(self, games: range, seconds: float) -> None:
        self.left, self._target, self._began = games, seconds, time.perf_counter()
        self._games, self._seconds = 0, 1e-9

    def next_chunk(self, workers: int) -> tuple[int, int]:
        in_time = int(self._target * self._games / self._seconds)
        size = max(1, min(in_time, _MAX_GROWTH * self._games, _MAX_CHUNK_GAMES, len(self.left) // workers))
        start, self.left = self.left.start, self.left[size:]
        return start, size

    def record(self, chunk: Chunk) -> Chunk:
        self._games += chunk.totals.games
        self._seconds += chunk.seconds
        return chunk

    def busy_workers(self) -> int:
        """How many chunks have run at once, on average."""
        return round(self._seconds / (time.perf_counter() - self._began + self._target))


def cores() -> int:
    """The number of processors that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_here(make_task: MakeTask, games: range, jobs: int) -> Generator[Chunk, None, None]:
    """The chunks in order, from this thread or from several."""
    if jobs == 1:
        splitter = _Splitter(games, _THREAD_CHUNK_SECONDS)
        while splitter.left:
            yield splitter.record(make_task(*splitter.next_chunk(1))())
        return
    threads = ThreadPoolExecutor(jobs, "zombicide")
    try:
        yield from play_on(threads, make_task, games, jobs)
    finally:
        threads.shutdown(wait=False)  # after Ctrl-C, a slow agent must not hold up the report


def play_on(executor: Any, make_task: MakeTask, games: range, jobs: int | None) -> Generator[Chunk, None, None]:
    """The chunks in order, from an executor or a Dask client. Closing the generator cancels those that are left."""
    workers = jobs or cores()
    if hasattr(executor, "get_executor"):
        workers = jobs or max(workers, sum(executor.nthreads().values()))
        executor = executor.get_executor(pure=False)
    threaded = isinstance(executor, ThreadPoolExecutor)
    splitter = _Splitter(games, _THREAD_CHUNK_SECONDS if threaded else _REMOTE_CHUNK_SECONDS)
    stop = threading.Event()
    pending: deque[Future[Chunk]] = deque()
    try:
        while splitter.left or pending:
            while splitter.left and len(pending) < workers * _CHUNKS_PER_WORKER:
                call = make_task(*splitter.next_chunk(workers))
                pending.append(executor.submit(partial(call, stop.is_set) if threaded else call))
            while not pending[0].done():
                wait([pending[0]], 0.25)  # on Windows, Ctrl-C cannot break a wait
            yield splitter.record(pending.popleft().result())
            workers = jobs or max(workers, splitter.busy_workers())  # an executor does not say how many it has
    except (CancelledError, BrokenExecutor) as error:
        raise ZombicideError(f"the executor gave up its work: {str(error) or 'it was cancelled'}") from error
    finally:
        stop.set()
        for future in pending:
            future.cancel()
