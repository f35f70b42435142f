# cython: language_level=3

from zcore.board.model.content cimport SkillSet
from zcore.board.model.mission cimport CompiledMission
from zcore.state cimport Setup

cdef int compile_mission(Setup owner, CompiledMission* mission, dict plan) except -1
cdef SkillSet skill_set(list skills) except *
