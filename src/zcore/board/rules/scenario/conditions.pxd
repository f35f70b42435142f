# cython: language_level=3

from zcore.board.model.mission cimport CompiledMission, Effect, Effects
from zcore.state cimport Setup

# The goals, the losses and the triggers.
cdef int compile_conditions(Setup owner, CompiledMission* mission, dict plan) except -1
cdef int compile_effects(Setup owner, CompiledMission* mission, Effects* effects, list rows) except -1
cdef int compile_effect(const CompiledMission* mission, Effect* effect, dict row) except -1
