# cython: language_level=3

from zcore.board.model.mission cimport CompiledMission
from zcore.protocol cimport Head
from zcore.state cimport Setup

# The position before the first card is dealt.
cdef Head* opening_position(Setup owner, CompiledMission* mission, dict plan) except NULL
