# cython: language_level=3

from zcore.eaten.position cimport Table
from zcore.protocol cimport Head

# The part of `flaw` that also holds between prompts.
cdef const char* table_flaw(Table* t) noexcept nogil
cdef const char* flaw(const void* tables, const Head* head) noexcept nogil
# Counts the cards of each kind, wherever they lie.
cdef void take_stock(Table* t, int* counts) noexcept nogil
