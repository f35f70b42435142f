# cython: language_level=3

from zcore.protocol cimport Game, Head
from zcore.sink cimport Sink

cdef enum Condition:
    BLANK  # made by __new__ alone
    READY
    BUSY  # another thread is playing it without the GIL


cdef class Setup:
    cdef Game game  # filled in by each game's subclass
    cdef list blocks  # owns the memory of the tables
    cdef tuple ids  # the int object of each id, so that listing them allocates none

    cdef void* reserve(self, size_t size) except NULL
    cdef int seal(self) except -1


cdef class State:
    cdef readonly Setup _setup
    cdef const Game* game
    cdef Head* position
    cdef Condition condition

    cdef int check(self) except -1
    cdef int checked_id(self, action) except -1
    cdef int checked_player(self, player) except -1
    cdef State twin(self)


# Collects events for Python. It grows as needed, since one action can cause any number.
cdef struct Tape:
    Sink sink
    int* words  # each event's length, then the event
    size_t used
    size_t room
    bint failed


cdef class Recorder:
    cdef Tape tape

    cdef list events(self)
