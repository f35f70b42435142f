# cython: language_level=3, cdivision=True

from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope
from zcore.board.model.script cimport Node

cdef struct Evaluation:
    Context* c
    const Node* nodes
    int die  # the first that is wanted and has not been rolled
    int sides  # of that die; 0 if there is none. Otherwise the value means nothing

cdef int value(Evaluation* e, int node, const Scope* scope) noexcept nogil
# For `CompiledMission.evaluate`.
cdef int evaluate(void* context, int node, const Scope* scope) noexcept nogil
# The first of the parts that `and` joins which does not hold.
cdef int failing_part(Context* c, int node, Scope scope) noexcept nogil
