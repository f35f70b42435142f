# cython: language_level=3

from zcore.board.model.context cimport Context

# For each item, the most copies that the team could still come to hold. Those of the escaped count if asked.
cdef void count_obtainable(Context* c, bint with_escaped, int* counts) noexcept nogil
cdef bint too_few_cards(Context* c) noexcept nogil
