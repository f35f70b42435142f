"""The value of a position: the heuristic plays on for a while, and the value network judges what is left."""

from zcore.board.bot.data cimport data_of
from zcore.board.bot.network cimport VALUE_INPUTS, run_value
from zcore.board.bot.policy cimport advise, advise_by_rules
from zcore.board.bot.prospects cimport describe_prospects
from zcore.board.model.context cimport init_context
from zcore.board.rules.engine cimport settle, step
from zcore.board.rules.scenario.goals cimport progress
from zcore.codes cimport Ending
from zcore.protocol cimport MAX_LEGAL, ActionId
from zcore.util.exponential cimport logistic
from zcore.util.rng cimport Rng

cdef enum:
    HORIZON = 2  # rounds. A shorter one is quicker, but wins less often in the same time


cdef Outlook outlook_of(Context* c, int16_t* inputs) noexcept nogil:
    cdef float logits[2]
    if c.position.head.ending == Ending.GOALS_MET:
        return Outlook(1, 1)
    if c.position.head.ending:
        return Outlook(0.2 * progress(c), 0)  # so that search has a slope to climb where wins are rare
    describe_prospects(c, inputs)
    run_value(&data_of(c).networks.value, inputs, logits)
    return Outlook(logistic(logits[0]), logistic(logits[1]))


cdef void appraise(
    const void* mission, Head* head, uint32_t first_round, bint second_opinion, double* values, double* wins
) noexcept nogil:
    cdef ActionId legal[MAX_LEGAL]
    cdef int16_t inputs[VALUE_INPUTS]
    cdef int count = settle(mission, head, NULL, legal)
    cdef Rng ties = head.rng  # Under SEARCH_CHANCE, only the game may draw from its own.
    cdef int action, player
    cdef Context c
    while count and head.round < first_round + HORIZON:
        action = (advise_by_rules if second_opinion else advise)(mission, head, legal, count, &ties)
        count = step(mission, head, action, NULL, legal)
    init_context(&c, mission, head, NULL)
    cdef Outlook outlook = outlook_of(&c, inputs)
    # One round more for a game that goes on, so that a win in hand beats any hope of one.
    outlook.score = discounted(outlook.score, head.round - first_round + (not head.ending))
    for player in range(c.mission.players):
        values[player], wins[player] = outlook.score, outlook.win
