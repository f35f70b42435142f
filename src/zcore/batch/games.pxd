# cython: language_level=3

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from zcore.batch.encoding cimport Encoding
from zcore.batch.workers cimport Work, Workers
from zcore.protocol cimport ActionId, Game, Head, determinize, key_of
from zcore.state cimport Readiness
from zcore.util.rng cimport Rng, stream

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


cdef inline bint is_legal(const Games* games, Py_ssize_t i, int64_t action) noexcept nogil:
    cdef const Slot* slot = &games.slots[i]
    cdef uint16_t found = 0
    cdef uint16_t k
    if not 0 <= action < slot.game.num_actions:
        return False
    if slot.count > CACHED_LEGAL:
        return not slot.game.refusal(slot.game.setup, position_at(games, i), <int>action)
    for k in range(CACHED_LEGAL):  # with no early exit, this becomes a few vector instructions
        found |= (slot.legal[k] == <ActionId>action) & (k < slot.count)
    return found


cdef inline void deal_copy(const Games* games, Py_ssize_t i, uint64_t seed, Head* world) noexcept nogil:
    """Writes a position that looks like a game's own to the seat to act."""
    cdef const Slot* slot = &games.slots[i]
    memcpy(world, position_at(games, i), slot.game.size)
    # The first deal removes the secrets from the key. The second is seeded by it, so it varies with the position.
    determinize(slot.game, world, slot.seat, 0)
    determinize(slot.game, world, slot.seat, stream(seed, key_of(slot.game, world)))


cdef class Batch:
    cdef Games games
    cdef readonly Encoding encoding
    cdef readonly Workers workers
    cdef Readiness readiness

    cdef int check(self) except -1
    cdef int check_rows(self, Py_ssize_t rows) except -1
    cdef Slot* slot(self, Py_ssize_t i) except NULL
    cdef int run_pass(self, Work work, void* argument) except -1
