"""Self-play for fitting the heuristic's weights and the network."""

from libc.stdint cimport uint64_t

from zcore.board.ai.appraisal cimport final_score, measure
from zcore.board.ai.data cimport FEATURES, HIDDEN
from zcore.board.jobs cimport Phase
from zcore.board.position cimport Context, init_context
from zcore.board.setup cimport BoardSetup
from zcore.protocol cimport MAX_LEGAL, ActionId, Game, Head, start
from zcore.rng cimport Rng, below, stream

NETWORK_SHAPE = (FEATURES, HIDDEN)


def self_play(BoardSetup setup not None, uint64_t seed, int games, int slips=0, float[:, ::1] log=None):
    """The heuristic's total score and wins, and the number of rows logged. `slips` in 1,000 decisions are random.

    A row of the log holds the features at the start of a round, then the game's number and its final score.
    """
    cdef ActionId legal[MAX_LEGAL]
    cdef const Game* game = &setup.game
    cdef Py_ssize_t room = 0 if log is None else log.shape[0]
    cdef Py_ssize_t rows = 0
    cdef Py_ssize_t first_row, row
    cdef double total = 0
    cdef int wins = 0
    cdef int index, count, action
    cdef unsigned logged
    cdef Rng rng
    cdef Context c
    if setup.ids is None or not setup.mission.switches.max_rounds or room and log.shape[1] != FEATURES + 2:
        raise ValueError("self-play needs a compiled setup with a last round, and a log of the right width")
    block = bytearray(game.size)
    cdef Head* head = <Head*><char*>block
    init_context(&c, game.setup, head, NULL)
    with nogil:
        for index in range(games):
            rng, logged, first_row = stream(~seed, index), 0, rows
            count = start(game, head, stream(seed, index), False, NULL, legal)
            while count:
                if head.round > logged and c.position.phase == Phase.PLAYERS and rows < room:
                    logged = head.round
                    measure(&c, &log[rows, 0])
                    rows += 1
                if <int>below(&rng, 1000) < slips:
                    action = legal[below(&rng, count)]
                else:
                    action = game.advise(game.setup, head, legal, count, &rng)
                count = game.step(game.setup, head, action, NULL, legal)
            total += final_score(&c)
            wins += final_score(&c) == 1
            for row in range(first_row, rows):
                log[row, FEATURES], log[row, FEATURES + 1] = index, final_score(&c)
    return total, wins, rows
