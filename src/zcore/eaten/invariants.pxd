# cython: language_level=3

from zcore.eaten.position cimport Context
from zcore.protocol cimport Head

# The part of `broken_invariant` that also holds between prompts.
cdef const char* check_table(Context* c) noexcept nogil
cdef const char* broken_invariant(const void* rules, const Head* head) noexcept nogil
# Counts the cards of each kind, wherever they lie.
cdef void count_cards(Context* c, int* counts) noexcept nogil
cdef const char* complete(const void* rules, Head* head) noexcept nogil
