# cython: language_level=3

from zcore.board.model.context cimport Context

# Each gives NULL, or the invariant that is broken.
cdef const char* check_tasks(Context* c) noexcept nogil
