"""Threads that share passes over many games.

A pass can take less time than waking a thread, so an idle worker spins for a moment before it sleeps. A pass never
waits for a worker to arrive: its parts go to whichever threads are there. So a worker that has had nothing to do for
some milliseconds simply leaves, until the next `start`.
"""

import os
from concurrent.futures import ThreadPoolExecutor

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.pythread cimport WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock

cdef extern from "pythread.h":
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int interruptible) noexcept nogil

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    #define zcore_load(at) _InterlockedOr(at, 0)
    #define zcore_store(at, value) _InterlockedExchange(at, value)
    #define zcore_add(at, value) _InterlockedExchangeAdd(at, value)
    #define zcore_replace(at, old, value) (_InterlockedCompareExchange(at, value, old) == (old))
    #else
    #define zcore_load(at) __atomic_load_n(at, __ATOMIC_ACQUIRE)
    #define zcore_store(at, value) __atomic_store_n(at, value, __ATOMIC_RELEASE)
    #define zcore_add(at, value) __atomic_fetch_add(at, value, __ATOMIC_ACQ_REL)
    #define zcore_replace(at, old, value) __sync_bool_compare_and_swap(at, old, value)
    #endif
    #if defined(__x86_64__)
    #define zcore_pause() __builtin_ia32_pause()
    #elif defined(_M_X64)
    #define zcore_pause() _mm_pause()
    #else
    #define zcore_pause()
    #endif
    """
    long load "zcore_load"(long* at) noexcept nogil
    void store "zcore_store"(long* at, long value) noexcept nogil
    void add "zcore_add"(long* at, long value) noexcept nogil
    bint replace "zcore_replace"(long* at, long old, long value) noexcept nogil
    void pause "zcore_pause"() noexcept nogil

cdef enum:
    PARTS = 8  # for each thread
    COUNTER_MASK = 0x3FFFFFFF  # counters wrap around, since a long may have only 32 bits
    SPINS = 2000  # some tens of microseconds
    SHORTEST_SLEEP = 20  # in microseconds
    LONGEST_SLEEP = 500
    MOST_WAITS = SPINS + LONGEST_SLEEP // SHORTEST_SLEEP


@cython.final
cdef class Workers:
    """The other threads take part in passes from `start` until `stop` or a long pause. Otherwise they block."""

    def __cinit__(self, int threads):
        self.threads, self.serving = max(threads, 1), {}
        if self.threads > 1:
            self.taken = <Shared*>PyMem_Calloc(self.threads * PARTS, sizeof(Shared))
            self.never_free = PyThread_allocate_lock()
            if self.taken == NULL or self.never_free == NULL:
                raise MemoryError
            PyThread_acquire_lock(self.never_free, WAIT_LOCK)

    def __dealloc__(self):
        PyMem_Free(self.taken)
        if self.never_free != NULL:
            PyThread_free_lock(self.never_free)

    def start(self):
        """Calls in the threads that are not there."""
        for thread in range(1, self.threads):
            if self.pool is None or self.pool_pid != os.getpid():  # threads do not survive a fork
                self.pool, self.pool_pid = ThreadPoolExecutor(self.threads - 1, "zombicide-batch"), os.getpid()
                self.serving.clear()
            if thread not in self.serving or self.serving[thread].done():
                self.serving[thread] = self.pool.submit(self._serve, thread, self.stops.value)

    def stop(self):
        self.serving.clear()
        store(&self.stops.value, (self.stops.value + 1) & COUNTER_MASK)

    def close(self):
        """Ends the threads. A later `start` makes new ones."""
        pool, self.pool = self.pool, None
        if pool is not None and self.pool_pid == os.getpid():
            pool.shutdown()

    def _serve(self, int thread, long stops):
        cdef long seen = -1
        cdef long number
        cdef int waits = 0
        with nogil:
            while load(&self.stops.value) == stops and waits < MOST_WAITS:
                number = load(&self.current.value)
                if number == seen:
                    self.idle(&waits)
                else:
                    self.take_parts(thread, number)
                    seen, waits = number, 0

    cdef void idle(self, int* waits) noexcept nogil:
        waits[0] = min(waits[0] + 1, <int>MOST_WAITS)
        if waits[0] <= SPINS:
            pause()
        else:
            PyThread_acquire_lock_timed(self.never_free, (waits[0] - SPINS) * SHORTEST_SLEEP, False)

    cdef void take_parts(self, int thread, long number) noexcept nogil:
        """A thread's own parts come first, since its cache holds their games. It takes the others' from the far end."""
        cdef long long parts = self.threads * PARTS
        cdef long previous = (number - 1) & COUNTER_MASK
        cdef long done = 0
        cdef Py_ssize_t first, stop
        cdef int i, part
        for i in range(parts):
            part = thread * PARTS + i if i < PARTS else (thread * PARTS + PARTS - 1 - i + parts) % parts
            # A part that is still to be taken keeps its pass from ending, so `work` and the rest are that pass's.
            if load(&self.taken[part].value) == previous and replace(&self.taken[part].value, previous, number):
                first, stop = self.size * part // parts, self.size * (part + 1) // parts
                if first < stop:
                    self.work(self.argument, first, stop)
                done += 1
        add(&self.finished.value, done)

    cdef void run(self, Work work, void* argument, Py_ssize_t size) noexcept nogil:
        cdef long number = (self.current.value + 1) & COUNTER_MASK
        cdef int waits = 0
        if self.threads == 1:
            work(argument, 0, size)
            return
        self.work, self.argument, self.size = work, argument, size
        store(&self.finished.value, 0)
        store(&self.current.value, number)
        self.take_parts(0, number)
        while load(&self.finished.value) < self.threads * PARTS:
            self.idle(&waits)
