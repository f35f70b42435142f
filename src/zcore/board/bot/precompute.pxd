# cython: language_level=3

from zcore.board.bot.tables cimport Tables
from zcore.board.model.mission cimport CompiledMission
from zcore.state cimport Setup

cdef Tables* make_tables(Setup owner, const CompiledMission* mission) except NULL
