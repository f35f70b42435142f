"""Tries actions in the games of a batch, and leaves the games as they are."""

from libc.stdint cimport int32_t, uint8_t, uint64_t

from zcore.batch.games cimport Batch, Games, Slot, deal_copy, is_legal
from zcore.codes cimport MAX_PLAYERS
from zcore.protocol cimport MAX_LEGAL, ActionId, Bot, Game, Head, bot_with
from zcore.search.network cimport Network, layers_for
from zcore.state cimport Setup
from zcore.util.rng cimport Rng

cdef enum:
    MOST_DECISIONS = 10000  # in a round. A mission's own rules can make one endless.

cdef struct Trials:
    const Games* games
    const void* network
    uint8_t* worlds  # room for a copy of each position
    uint64_t seed
    Py_ssize_t width
    Py_ssize_t rounds
    const int32_t* ids  # [game, trial], with -1 for no trial
    float* values  # [game, trial, round]
    float* wins
    uint8_t* situations


cdef void try_action(const Trials* trials, Py_ssize_t trial) noexcept nogil:
    cdef Py_ssize_t i = trial // trials.width
    cdef const Slot* slot = &trials.games.slots[i]
    cdef const Game* game = slot.game
    cdef Head* world = <Head*>(trials.worlds + i * trials.games.position_size)
    cdef Bot bot = bot_with(game, trials.network)
    cdef ActionId legal[MAX_LEGAL]
    cdef double values[MAX_PLAYERS]
    cdef double wins[MAX_PLAYERS]
    cdef Rng ties = 0  # Under SEARCH_CHANCE, only the game may draw from the position's generator.
    cdef Py_ssize_t at
    deal_copy(trials.games, i, trials.seed, world)
    world.manual = game.search_chance
    cdef unsigned ending = world.round
    cdef int count = game.step(game.setup, world, trials.ids[trial], NULL, legal)
    for at in range(trial * trials.rounds, (trial + 1) * trials.rounds):
        for _ in range(MOST_DECISIONS):
            if count == 0 or world.round > ending:
                break
            count = game.step(game.setup, world, bot.advise(&bot, world, legal, count, &ties), NULL, legal)
        ending += 1
        if count and bot.describe:
            bot.describe(&bot, world, legal, 0, trials.situations + at * bot.situation_size, trials.situations)
        bot.appraise(&bot, world, world.round, values, wins)
        count = game.settle(game.setup, world, NULL, legal)  # A bot without a network has played on.
        trials.values[at], trials.wins[at] = <float>values[slot.seat], <float>wins[slot.seat]


cdef void try_range(void* argument, Py_ssize_t first, Py_ssize_t stop) noexcept nogil:
    cdef const Trials* trials = <Trials*>argument
    cdef Py_ssize_t trial
    for trial in range(first * trials.width, stop * trials.width):
        if trials.ids[trial] >= 0:
            try_action(trials, trial)


class IllegalTrial(Exception):
    """Its arguments are the game and the id."""


def try_actions(Batch batch not None, const int32_t[:, ::1] given not None, int rounds, uint64_t seed, Network network):
    """The bytes of the values, the chances of a win and the situations."""
    cdef int32_t[:, ::1] ids = given.copy()  # so that what is played is what was checked, whatever other threads write
    cdef Trials trials
    cdef Setup setup
    cdef Py_ssize_t i, k
    batch.check_rows(ids.shape[0])
    for setup in batch.encoding.setups:
        setup.need_bot()
    trials.network = layers_for(&batch.games.missions[0].bot, network)
    size = ids.size * rounds
    worlds = bytearray(batch.games.size * batch.games.position_size)
    values, wins = bytearray(size * sizeof(float)), bytearray(size * sizeof(float))
    situations = bytearray(size * batch.games.missions[0].bot.situation_size)
    batch.check()
    for i in range(ids.shape[0]):
        for k in range(ids.shape[1]):
            if ids[i, k] >= 0 and not (batch.games.slots[i].count and is_legal(&batch.games, i, ids[i, k])):
                raise IllegalTrial(i, ids[i, k])
    trials.games, trials.worlds, trials.seed, trials.rounds = &batch.games, <uint8_t*><char*>worlds, seed, rounds
    trials.width, trials.ids, trials.situations = ids.shape[1], &ids[0, 0], <uint8_t*><char*>situations
    trials.values, trials.wins = <float*><char*>values, <float*><char*>wins
    batch.run_pass(try_range, &trials)
    return values, wins, situations
