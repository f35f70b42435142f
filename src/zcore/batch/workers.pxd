# cython: language_level=3

from cpython.pythread cimport PyThread_type_lock

# Does the games from `first` up to `stop`.
ctypedef void (*Work)(void* argument, Py_ssize_t first, Py_ssize_t stop) noexcept nogil

# A number that threads share, alone in its cache line.
cdef struct Shared:
    long value
    char padding[60]


cdef class Workers:
    cdef Work work
    cdef void* argument
    cdef Py_ssize_t size
    cdef readonly int threads  # the caller's included
    cdef object pool  # the other threads, or None until they are first needed
    cdef object pool_pid
    cdef dict serving  # the future of each thread that was called in since the last `stop`
    cdef Shared stops  # the calls of `stop` so far
    cdef Shared current  # the number of the latest pass
    cdef Shared finished  # the parts of it that are done
    cdef Shared* taken  # for each part, the last pass in which a thread took it
    cdef PyThread_type_lock never_free  # waiting for it is a portable way to sleep

    # Returns once all the games are done. Only one thread at a time may call it.
    cdef void run(self, Work work, void* argument, Py_ssize_t size) noexcept nogil
    cdef void take_parts(self, int thread, long number) noexcept nogil
    cdef void idle(self, int* waits) noexcept nogil
