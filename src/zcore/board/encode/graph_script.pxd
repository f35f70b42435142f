# cython: language_level=3

from zcore.batch.graph cimport Graph
from zcore.board.model.context cimport Context

cdef void write_script(Context* c, const Graph* graph) noexcept nogil
