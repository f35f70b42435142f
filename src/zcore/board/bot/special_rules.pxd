# cython: language_level=3

from zcore.board.model.context cimport Context
from zcore.util.wide cimport Wide

# What one of the mission's own actions would gain the actor.
cdef float rate_use(Context* c, int index) noexcept nogil
# Likewise an answer to `choose` or `pick`. Declining counts as 0.
cdef float rate_option(Context* c, int option) noexcept nogil
# A zone where someone could take that action and bring a goal nearer, or -1. Also -1 if it can be taken anywhere.
cdef int zone_to_use(Context* c, int index) noexcept nogil
# Whether a trigger would bring a goal nearer if this survivor took an objective.
cdef bint should_claim(Context* c, int who) noexcept nogil
# Likewise if this zone were set on fire.
cdef bint should_burn(Context* c, int zone) noexcept nogil
# The items of which an expression wants survivors to hold more.
cdef Wide items_wanted(Context* c, int at) noexcept nogil
