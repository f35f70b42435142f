# cython: language_level=3

from zcore.protocol cimport Game, Head

cdef enum Readiness:
    BLANK  # made by __new__ alone
    READY
    BUSY  # another thread is playing it without the GIL


cdef class Setup:
    cdef char padding[64]  # keeps `game` off the cache line of the reference count, which other threads keep changing
    cdef Game game  # filled in by each game's subclass
    cdef list blocks  # owns the memory of the tables
    cdef tuple ids  # the int object of each id, so that listing them allocates none
    cdef readonly list observation_parts  # the name, shape and meaning of each
    cdef readonly dict layout  # for the codec: the sizes of the schema, and where the parts of a position begin

    cdef void* allocate(self, size_t size) except NULL
    cdef int cache_ids(self) except -1
    # Whatever calls the table's `bot` calls this first.
    cdef int need_bot(self) except -1


cdef class State:
    cdef readonly Setup _setup
    cdef const Game* game
    cdef Head* position
    cdef Readiness readiness

    cdef int check(self) except -1
    cdef int checked_id(self, action) except -1
    cdef int checked_player(self, player) except -1
    cdef State clone(self)


# It has room for a position, and is BLANK.
cdef State first_state(type kind, Setup setup)
