# cython: language_level=3, cdivision=True

from zcore.board.model.mission cimport CompiledMission
from zcore.board.model.script cimport Effect, Formula, Node
from zcore.state cimport Setup

# The special rules: expressions, goals, losses, triggers, the mission's own actions and all their effects.
cdef int compile_script(Setup owner, CompiledMission* mission, dict plan) except -1
# `formulas` must have room for those of the row.
cdef int compile_effect(const CompiledMission* mission, Effect* effect, Formula* formulas, dict row) except -1
cdef int compile_nodes(Node* nodes, list rows) except -1
