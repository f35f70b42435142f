# cython: language_level=3

from libc.stdint cimport int16_t

from zcore.board.bot.agenda cimport Agenda
from zcore.board.bot.data cimport Weights
from zcore.board.bot.errands cimport Errand
from zcore.board.model.codes cimport MAX_ZONES
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor
from zcore.board.model.mission cimport Action
from zcore.util.bits cimport Word

# The actor's situation, worked out once for all the actions.
cdef struct Survey:
    const Weights* w
    const Agenda* agenda
    const Survivor* me
    int who
    int left  # ordinary actions
    Errand errand
    const int16_t* walks  # from the actor
    const int16_t* route  # distances to the errand; NULL if there is none
    int16_t scratch[2][MAX_ZONES]  # for those two
    float bite_cost
    float haste
    Word killable  # the types that their hands can kill
    Word sprayers  # those that would wound them if killed in their zone
    float risk_now  # of ending the turn here
    float risk_after_one  # of staying here, one action poorer

# For the prompts about where to go, whom to attack and what to trade.
cdef void take_survey(Context* c, Agenda* agenda, Survey* s) noexcept nogil
# How many steps of the route a car could make.
cdef int road_ahead(Context* c, const Survey* s) noexcept nogil
# It reads the survey only at those prompts.
cdef float rate_by_rules(Context* c, const Agenda* agenda, const Survey* s, Action action) noexcept nogil
