# cython: language_level=3, cdivision=True
"""Chance for comparisons. Each deck and each survivor's dice has a generator of its own.

So two games of one seed draw the same cards in the same order, however differently they are played, and a survivor's
n-th roll is as lucky in one as in the other.
"""

from libc.stdint cimport uint64_t

from zcore.codes cimport CHANCE
from zcore.protocol cimport MAX_LEGAL, MAX_SOURCES, ActionId, Game, Head, start
from zcore.sink cimport Sink
from zcore.util.rng cimport Rng, next_bits, stream

cdef struct Sources:
    Rng each[MAX_SOURCES]


cdef inline int answer_chance(
    const Game* game, Head* position, Sources* sources, Sink* sink, ActionId* legal, int count
) noexcept nogil:
    """Goes on from a position with manual chance, until a player is asked. Returns the count of their answers."""
    cdef double odds[MAX_LEGAL]
    cdef double luck
    cdef int i
    while position.to_act == CHANCE:
        game.odds(game.setup, position, legal, count, odds)
        luck = (next_bits(&sources.each[game.source_of_chance(game.setup, position)]) >> 11) * 2.0 ** -53
        i = 0
        while i < count - 1 and luck >= odds[i]:
            luck -= odds[i]
            i += 1
        count = game.step(game.setup, position, legal[i], sink, legal)
    position.manual = False
    return count


cdef inline int start_paired(
    const Game* game, Head* position, Rng rng, Sources* sources, Sink* sink, ActionId* legal
) noexcept nogil:
    cdef uint64_t source
    for source in range(MAX_SOURCES):
        sources.each[source] = stream(rng, source)
    return answer_chance(game, position, sources, sink, legal, start(game, position, rng, True, sink, legal))


cdef inline int step_paired(
    const Game* game, Head* position, int action, Sources* sources, Sink* sink, ActionId* legal
) noexcept nogil:
    position.manual = True
    return answer_chance(game, position, sources, sink, legal, game.step(game.setup, position, action, sink, legal))
