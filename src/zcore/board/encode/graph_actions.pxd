# cython: language_level=3

from zcore.batch.graph cimport Graph
from zcore.board.model.context cimport Context
from zcore.protocol cimport ActionId

# `subject` is the survivor whom the prompt concerns, or -1.
cdef void write_actions(Context* c, int subject, const ActionId* legal, int count, const Graph* graph) noexcept nogil
