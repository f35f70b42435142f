# cython: language_level=3

from zcore.batch.graph cimport Graph

# The arrays must hold nothing but padding.
cdef void write_fixed(const void* setup, const Graph* graph) noexcept nogil
