# cython: language_level=3
"""Whether an action, an objective or a trigger would do what is wanted, if a certain survivor tried it now."""

from zcore.board.bot.agenda cimport Agenda
from zcore.board.model.fields cimport Scope
from zcore.board.model.script cimport Effects
from zcore.util.bits cimport Word

cdef struct Means:
    int conditions[2]  # either may be ALWAYS
    const Effects* effects  # NULL if only the conditions count
    Word among  # the survivors who could try
    Word unknown  # the words that cannot be told beforehand

# Those for whom it would work in this zone, or with -1 where they stand. If it works for none, but could, and
# `wanting` is set, the agenda gets what stands in the way.
cdef Word who_succeeds(Agenda* agenda, const Means* means, int zone, bint wanting) noexcept nogil
cdef bint would_help(const Agenda* agenda, const Effects* effects, Scope scope) noexcept nogil
