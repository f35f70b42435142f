# cython: language_level=3

from zcore.eaten.position cimport Action, Context

# Takes the game one stage further, or raises the stage's prompt.
cdef void work(Context* c) noexcept nogil
cdef void answer(Context* c, Action action) noexcept nogil
