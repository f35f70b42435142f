# cython: language_level=3

from zcore.board.bot.agenda cimport Agenda
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope
from zcore.board.model.script cimport Condition

# Adds to the agenda what would raise or lower an expression by so much. A condition is raised to hold.
cdef void want(Agenda* agenda, int node, bint up, int gap, Scope scope) noexcept nogil
# What would meet a goal, or set a trigger off.
cdef void want_condition(Agenda* agenda, const Condition* written, bint has_items) noexcept nogil


cdef inline bint is_as_it_stands(Context* c, Scope scope) noexcept nogil:
    """False if the scope supposes that its survivor is in some other zone."""
    return not (scope.here and scope.survivor) or c.team[scope.survivor - 1].zone == scope.here - 1
