"""Self-play that logs what the networks saw, for bench/train.py."""

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy

from zcore.board.ai.appraisal cimport describe_prospects, final_score
from zcore.board.ai.network cimport ACTION_INPUTS, PROSPECT_INPUTS, SITUATION_INPUTS
from zcore.board.ai.policy cimport Inputs, rate_actions
from zcore.board.position cimport Context, init_context
from zcore.board.setup cimport BoardSetup
from zcore.exponential cimport exponential
from zcore.protocol cimport MAX_LEGAL, ActionId, Game, Head, start
from zcore.rng cimport Rng, next_bits, stream

cdef const double SURE = 0.985  # A decision this one-sided teaches too little to be logged.
cdef const double HOPELESS = 0.0003  # and so does an action this unlikely

# The columns of a decision's row and of an action's, after their inputs.
cdef enum:
    ROUND = SITUATION_INPUTS + PROSPECT_INPUTS
    ACTION_COUNT, CHOSEN, DECISION_COLUMNS

cdef enum:
    VERB = ACTION_INPUTS
    FIRST_RATING, ACTION_COLUMNS  # the rating is in 16ths

COLUMNS = (DECISION_COLUMNS, ACTION_COLUMNS)


cdef int draw(float* ratings, int count, Rng* rng) noexcept nogil:
    """Turns ratings into chances, and returns the index drawn by them."""
    cdef double left = (next_bits(rng) >> 11) / <double>(1ULL << 53)
    cdef double total = 0
    cdef float best = ratings[0]
    cdef int chosen = 0
    cdef int i
    for i in range(count):
        best = max(best, ratings[i])
    for i in range(count):
        ratings[i] = exponential(ratings[i] - best)
        total += ratings[i]
    for i in range(count):
        ratings[i] /= total
        chosen = i if left >= 0 else chosen
        left -= ratings[i]
    return chosen


def self_play(BoardSetup setup not None, uint64_t seed, int16_t[:, ::1] decisions not None,
              int16_t[:, ::1] actions not None):
    """Plays one game, drawing each action by its rating. Returns the score, the last round, and the rows written."""
    cdef ActionId legal[MAX_LEGAL]
    cdef float chances[MAX_LEGAL]
    cdef float first_ratings[MAX_LEGAL]
    cdef int16_t situation[SITUATION_INPUTS]
    cdef const Game* game = &setup.game
    cdef Py_ssize_t decision_count = 0
    cdef Py_ssize_t action_count = 0
    cdef Rng rng = stream(seed, 1)
    cdef int16_t* row
    cdef int count, chosen, i
    cdef float likeliest
    cdef Context c
    if setup.ids is None or not setup.mission.switches.max_rounds or (decisions.shape[1], actions.shape[1]) != COLUMNS:
        raise ValueError("self-play needs a compiled setup with a last round, and logs of the right widths")
    block, described = bytearray(game.size), bytearray(game.num_actions * ACTION_INPUTS * sizeof(int16_t))
    cdef Head* head = <Head*><char*>block
    cdef Inputs inputs = Inputs(&situation[0], <int16_t*><char*>described, &first_ratings[0])
    init_context(&c, game.setup, head, NULL)
    with nogil:
        count = start(game, head, stream(seed, 0), False, NULL, legal)
        while count:
            rate_actions(&c, legal, count, chances, &inputs)
            chosen, likeliest = draw(chances, count, &rng), 0
            for i in range(count):
                likeliest = max(likeliest, chances[i])
            if likeliest < SURE and decision_count < decisions.shape[0] and action_count + count <= actions.shape[0]:
                row = &decisions[decision_count, 0]
                decision_count += 1
                memcpy(row, situation, sizeof(situation))
                describe_prospects(&c, row + SITUATION_INPUTS)
                row[ROUND], row[ACTION_COUNT] = head.round, 0
                for i in range(count):
                    if i == chosen:
                        row[CHOSEN] = row[ACTION_COUNT]
                    elif chances[i] < HOPELESS:
                        continue
                    memcpy(&actions[action_count, 0], inputs.actions + i * ACTION_INPUTS, 2 * ACTION_INPUTS)
                    actions[action_count, VERB] = c.mission.actions[legal[i]].verb
                    actions[action_count, FIRST_RATING] = <int16_t>(16 * first_ratings[i])
                    action_count += 1
                    row[ACTION_COUNT] += 1
            count = game.step(game.setup, head, legal[chosen], NULL, legal)
    return final_score(&c), head.round, decision_count, action_count
