"""Tries actions in the games of a batch, and leaves the games as they are."""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from zcore.batch.games cimport Batch, Games, Slot, deal_copy, is_legal
from zcore.codes cimport MAX_PLAYERS
from zcore.protocol cimport MAX_LEGAL, ActionId, Bot, Game, Head, bot_with
from zcore.search.network cimport Network, layers_for
from zcore.state cimport Setup
from zcore.util.rng cimport Rng

cdef struct Trials:
    const Games* games
    const void* network
    uint8_t* worlds  # room for a copy of each position
    uint64_t seed
    uint32_t rounds
    Py_ssize_t width
    const int32_t* ids  # a row for each game, with -1 for no trial
    float* values


cdef float try_action(const Trials* trials, Py_ssize_t i, int action) noexcept nogil:
    cdef const Slot* slot = &trials.games.slots[i]
    cdef const Game* game = slot.game
    cdef Head* world = <Head*>(trials.worlds + i * trials.games.position_size)
    cdef Bot bot = bot_with(game, trials.network)
    cdef ActionId legal[MAX_LEGAL]
    cdef double values[MAX_PLAYERS]
    cdef double wins[MAX_PLAYERS]
    cdef Rng ties = 0  # Under SEARCH_CHANCE, only the game may draw from the position's generator.
    deal_copy(trials.games, i, trials.seed, world)
    world.manual = game.search_chance
    cdef uint32_t first = world.round
    cdef int count = game.step(game.setup, world, action, NULL, legal)
    while count and world.round < first + trials.rounds:
        count = game.step(game.setup, world, bot.advise(&bot, world, legal, count, &ties), NULL, legal)
    bot.appraise(&bot, world, first, values, wins)
    return <float>values[slot.seat]


cdef void try_range(void* argument, Py_ssize_t first, Py_ssize_t stop) noexcept nogil:
    cdef const Trials* trials = <Trials*>argument
    cdef Py_ssize_t at
    for at in range(first * trials.width, stop * trials.width):
        if trials.ids[at] >= 0:
            trials.values[at] = try_action(trials, at // trials.width, trials.ids[at])


def try_actions(Batch batch not None, const int32_t[:, ::1] given not None, float[:, ::1] values not None,
                uint32_t rounds, uint64_t seed, Network network):
    """Writes the value of each id that is not negative. Returns None, or the game and the id of an illegal one."""
    cdef int32_t[:, ::1] ids = given.copy()  # so that what is played is what was checked, whatever other threads write
    cdef Trials trials
    cdef Setup setup
    cdef Py_ssize_t i, k
    batch.check_rows(ids.shape[0])
    if values.shape[0] != ids.shape[0] or values.shape[1] != ids.shape[1]:
        raise ValueError("an array does not fit the batch")
    for setup in batch.encoding.setups:
        setup.need_bot()
    trials.network = layers_for(&batch.games.missions[0].bot, network)
    worlds = bytearray(batch.games.size * batch.games.position_size)
    batch.check()
    for i in range(ids.shape[0]):
        for k in range(ids.shape[1]):
            if ids[i, k] >= 0 and not (batch.games.slots[i].count and is_legal(&batch.games, i, ids[i, k])):
                return i, ids[i, k]
    trials.games, trials.worlds, trials.seed, trials.rounds = &batch.games, <uint8_t*><char*>worlds, seed, rounds
    trials.width, trials.ids, trials.values = ids.shape[1], &ids[0, 0], &values[0, 0]
    batch.run_pass(try_range, &trials)
