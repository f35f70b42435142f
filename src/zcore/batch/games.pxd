# cython: language_level=3

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from zcore.batch.encoding cimport Encoding
from zcore.batch.workers cimport Work, Workers
from zcore.protocol cimport ActionId, Game, Head
from zcore.state cimport Readiness
from zcore.util.rng cimport Rng

cdef enum:
    CACHED_LEGAL = 36  # nearly every prompt has fewer, and a slot then fills two cache lines

# What a slot is told to do, when it is not to play an id.
cdef enum:
    WAIT = -1
    RESTART = -2
    CONCLUDE = -3  # report an episode that ended before its first decision
    SKIP = -4  # like WAIT, but its rows are left as they are

# One game of the batch. It plays one episode after another.
cdef struct Slot:
    const Game* game
    uint64_t seed
    uint64_t episode
    Rng picks  # for random actions, which must not disturb the dice
    double progress  # kept only while it is rewarded
    int mission  # the index of `game`
    int order  # an id, or what else to do in the next pass
    uint16_t count  # of the legal answers; 0 once the episode is over
    uint8_t seat  # the player to act, or the last who did
    uint8_t concluded  # the ending has been reported and paid for
    ActionId legal[CACHED_LEGAL]  # complete only if `count` fits

cdef struct Rewards:
    double win
    double loss
    double progress
    double step

cdef struct Games:
    const Game** missions
    int mission_count
    Slot* slots
    uint8_t* positions
    size_t position_size  # this and the next are the largest of any mission
    int num_actions
    int players
    Py_ssize_t size
    bint autoreset
    Rewards rewards


cdef inline Head* position_at(const Games* games, Py_ssize_t i) noexcept nogil:
    return <Head*>(games.positions + i * games.position_size)


cdef class Batch:
    cdef Games games
    cdef readonly Encoding encoding
    cdef readonly Workers workers
    cdef Readiness readiness

    cdef int check(self) except -1
    cdef int check_rows(self, Py_ssize_t rows) except -1
    cdef Slot* slot(self, Py_ssize_t i) except NULL
    cdef int run_pass(self, Work work, void* argument) except -1
