# cython: language_level=3

from zcore.eaten.position cimport Action, Table

# Takes the game one stage further, or raises the stage's prompt.
cdef void work(Table* t) noexcept nogil
cdef void answer(Table* t, Action action) noexcept nogil
