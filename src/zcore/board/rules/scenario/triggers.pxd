# cython: language_level=3, cdivision=True

from zcore.board.model.context cimport Context
from zcore.util.bits cimport Word

# Sets off the triggers whose conditions have come to hold.
cdef void watch_triggers(Context* c) noexcept nogil
# Between two actions, or two steps of the zombies' phase, starts the first that is due.
cdef void fire_due(Context* c) noexcept nogil
cdef Word find_busy_triggers(Context* c) noexcept nogil
