# cython: language_level=3

from zcore.board.bot.agenda cimport Agenda
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport Action

# What the best single card passed between the actor and a partner would gain.
cdef float best_trade(Context* c, const Agenda* agenda, int partner) noexcept nogil
# What the actor would gain by holding the best two weapons.
cdef float best_rearrangement(Context* c, const Agenda* agenda) noexcept nogil
# The rating of an answer to any prompt that is not about where to go or whom to attack.
cdef float rate_choice(Context* c, const Agenda* agenda, Action action) noexcept nogil
