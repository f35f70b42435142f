# cython: language_level=3

from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Task

# Sets off the triggers whose conditions have come to hold. Between two actions, or two steps of the zombies' phase,
# it also starts the first that is due.
cdef void watch_triggers(Context* c) noexcept nogil
# Goes on with the effects of an objective or a trigger.
cdef void apply_next_effect(Context* c, Task* task) noexcept nogil
cdef void draw_recruit(Context* c, int who) noexcept nogil
