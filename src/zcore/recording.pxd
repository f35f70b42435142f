# cython: language_level=3

from zcore.sink cimport Sink

# Collects events for Python. It grows as needed, since one action can cause any number.
cdef struct EventBuffer:
    Sink sink
    int* words  # each event's length, then the event
    size_t used
    size_t room
    bint failed


cdef class Recorder:
    cdef EventBuffer buffer

    cdef list events(self)
