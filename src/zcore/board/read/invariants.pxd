# cython: language_level=3

from zcore.board.model.context cimport Context
from zcore.protocol cimport Head

cdef const char* broken_invariant(const void* mission, const Head* position) noexcept nogil
# Works out the fields that the schema marks as derived. The others must be in range.
cdef void derive(Context* c) noexcept nogil
cdef const char* complete(const void* mission, Head* position) noexcept nogil
