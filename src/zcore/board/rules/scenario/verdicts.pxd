# cython: language_level=3, cdivision=True

from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport Action
from zcore.board.model.position cimport is_in
from zcore.board.rules.prices cimport Price, price_of
from zcore.board.rules.scenario.restrictions cimport Verdict

# The action must be allowed by the usual rules, cost aside.
cdef Verdict verdict_on(Context* c, Action action) noexcept nogil


cdef inline Price cost_of(Context* c, Action action) noexcept nogil:
    """The usual price, with what the mission adds."""
    cdef Price price = price_of(c, action)
    if is_in(c.mission.judged, action.verb):
        price.ordinary += verdict_on(c, action).cost
    return price
