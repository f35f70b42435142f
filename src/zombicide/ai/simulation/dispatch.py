"""Handing out chunks of games, with a bound on the work in flight, and taking them back in order."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

from zombicide._engine.arguments import safe_repr, whole_number
from zombicide.ai.simulation.seats import Seat, batch_size, in_python
from zombicide.errors import ZombicideError


class Timed(Protocol):
    """What a task returns."""

    @property
    def games(self) -> int: ...
    @property
    def seconds(self) -> float: ...


C = TypeVar("C", bound=Timed)
#: Takes the number of a first game and a count, and returns the call that plays those games.
MakeTask = Callable[[int, int], Callable[..., C]]

# A chunk should take much longer than handing it out: microseconds for a thread, tens of milliseconds on a cluster.
_THREAD_CHUNK_SECONDS = 0.05
_REMOTE_CHUNK_SECONDS = 1.0
_MAX_CHUNK_GAMES = 50_000
_MAX_GROWTH = 32  # a chunk is at most this many times the games finished, since a few games say little about the rest
_CHUNKS_PER_WORKER = 3
_BATCHES_IN_A_CHUNK = 4  # The batch empties at the end of a chunk, so that should be a small part of it.
_MOST_THREADS, _MOST_WORKERS = 1024, 100_000


class _Splitter:
    """Splits the games into chunks of about ``seconds`` each, judging by the chunks that have finished."""

    def __init__(self, games: range, seconds: float, least: int = 1) -> None:
        self.left, self._target, self._least, self._began = games, seconds, least, time.perf_counter()
        self._games, self._seconds = 0, 1e-9

    def next_chunk(self, workers: int) -> tuple[int, int]:
        in_time = int(self._target * self._games / self._seconds)
        size = min(in_time, _MAX_GROWTH * self._games, _MAX_CHUNK_GAMES, len(self.left) // workers)
        size = min(max(size, self._least), len(self.left))
        start, self.left = self.left.start, self.left[size:]
        return start, size

    def record(self, chunk: C) -> C:
        self._games += chunk.games
        self._seconds += chunk.seconds
        return chunk

    def busy_workers(self) -> int:
        """How many chunks have run at once, on average."""
        return round(self._seconds / (time.perf_counter() - self._began + self._target))


def cores() -> int:
    """The number of processors that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Dispatcher:
    """The loop of ``simulate`` and ``compare``. Their arguments are checked here, before any file is opened."""

    def __init__(
        self, jobs: int | None, executor: object, progress: Callable[[int], object] | None, seats: Sequence[Seat]
    ) -> None:
        if not (progress is None or callable(progress)):
            raise ZombicideError(f"progress must be a function, not {safe_repr(progress)}")
        if jobs is not None:
            jobs = whole_number("jobs", jobs, 1, _MOST_THREADS if executor is None else _MOST_WORKERS)
        if executor is not None and (isinstance(executor, type) or not callable(getattr(executor, "submit", None))):
            raise ZombicideError(
                f"executor must be a concurrent.futures.Executor or Dask client, not {safe_repr(executor)}"
            )
        if executor is None and jobs is None:
            jobs = 1 if in_python(seats) else cores()  # An agent in Python holds the GIL, and may not expect threads.
        self._jobs, self._executor, self._progress, self._batch_size = jobs, executor, progress, batch_size(seats)
        #: Whether the calling thread plays all the chunks, in order.
        self.plays_here = executor is None and jobs == 1

    def play(self, games: range, make_task: MakeTask[C], take: Callable[[C], None]) -> bool:
        """Plays the games, and calls ``take`` with each chunk in order. Returns False if Ctrl-C stopped it."""
        if self._executor is None:
            chunks = _play_here(make_task, games, self._jobs or 1, self._batch_size)
        else:
            chunks = _play_on(self._executor, make_task, games, self._jobs, self._batch_size)
        finished = 0
        with closing(chunks):
            try:
                for chunk in chunks:
                    with uninterrupted():
                        take(chunk)
                    finished += chunk.games
                    if self._progress is not None:
                        self._progress(finished)
            except KeyboardInterrupt:
                return False
        return True


def _play_here(make_task: MakeTask[C], games: range, jobs: int, batch: int) -> Generator[C, None, None]:
    """The chunks in order, from this thread or from several."""
    if jobs == 1:
        splitter = _Splitter(games, _THREAD_CHUNK_SECONDS)
        while splitter.left:
            yield splitter.record(make_task(*splitter.next_chunk(1))())
        return
    threads = ThreadPoolExecutor(jobs, "zombicide")
    try:
        yield from _play_on(threads, make_task, games, jobs, batch)
    finally:
        threads.shutdown(wait=False)  # after Ctrl-C, a slow agent must not hold up the report


def _play_on(
    executor: Any, make_task: MakeTask[C], games: range, jobs: int | None, batch: int
) -> Generator[C, None, None]:
    """The chunks in order, from an executor or a Dask client. Closing the generator cancels those that are left."""
    workers = jobs or cores()
    if hasattr(executor, "get_executor"):
        workers = jobs or max(workers, sum(executor.nthreads().values()))
        executor = executor.get_executor(pure=False)
    threaded = isinstance(executor, ThreadPoolExecutor)
    least = max(1, min(_BATCHES_IN_A_CHUNK * batch, -(-len(games) // workers)))
    splitter = _Splitter(games, _THREAD_CHUNK_SECONDS if threaded else _REMOTE_CHUNK_SECONDS, least)
    stop = threading.Event()
    pending: deque[Future[C]] = deque()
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


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds back one Ctrl-C until the block is done, so that the files and the report cover the same games."""
    usual = signal.default_int_handler
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGINT) is not usual:
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, usual))
    try:
        yield
    finally:
        pressed = signal.signal(signal.SIGINT, usual) is usual
    if pressed:
        raise KeyboardInterrupt
