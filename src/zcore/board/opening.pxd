# cython: language_level=3

from zcore.board.mission cimport CompiledMission
from zcore.game cimport Setup
from zcore.protocol cimport Head

# The position before the first card is dealt.
cdef Head* opening_position(Setup owner, CompiledMission* mission, dict plan) except NULL
