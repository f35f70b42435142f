# cython: language_level=3

from zcore.batch.graph cimport Graph
from zcore.board.model.context cimport Context
from zcore.board.readers cimport Prompt as Question

# The zones, the doors and what the survivors see.
cdef void write_map(Context* c, const Question* asked, const Graph* graph) noexcept nogil
