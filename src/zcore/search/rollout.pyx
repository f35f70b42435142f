"""Playing a position out."""

from zcore.protocol cimport MAX_LEGAL, ActionId
from zcore.util.rng cimport below


cdef int64_t play_out(const Game* game, Head* position, bint heuristic, int64_t limit) noexcept nogil:
    cdef ActionId legal[MAX_LEGAL]
    cdef int manual = position.manual
    cdef int64_t made = 0
    cdef int action, count
    if limit == 0:
        return 0
    position.manual = False
    count = game.settle(game.setup, position, NULL, legal)
    while count > 0 and made < limit:
        if heuristic:
            action = game.bot.advise(&game.bot, position, legal, count, &position.rng)
        else:
            action = legal[below(&position.rng, count)]
        count = game.step(game.setup, position, action, NULL, legal)
        made += 1
    position.manual = manual
    return made
