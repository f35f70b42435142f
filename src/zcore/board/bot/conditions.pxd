# cython: language_level=3

from zcore.board.bot.agenda cimport Agenda
from zcore.board.model.fields cimport Scope
from zcore.board.model.script cimport Condition
from zcore.util.bits cimport Word

# Adds to the agenda what would raise or lower an expression by so much. A condition is raised to hold.
cdef void want(Agenda* agenda, int node, bint up, int gap, Scope scope) noexcept nogil
# What would meet a goal, or set a trigger off. `able` are the survivors who should.
cdef void want_condition(Agenda* agenda, const Condition* condition, bint has_items, Word able) noexcept nogil
