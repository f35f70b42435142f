# cython: language_level=3, cdivision=True

from zcore.board.model.context cimport Context

# A leader of -1 is none.
cdef void set_leader(Context* c, int companion, int leader) noexcept nogil
# Also puts the companion in the leader's car, or on foot with them.
cdef void rally(Context* c, int companion, int leader) noexcept nogil
# The action `rally`. A former leader discards what only the companion's Hoard had room for.
cdef void take_lead(Context* c, int companion) noexcept nogil
cdef void entrust(Context* c, int companion) noexcept nogil
