# cython: language_level=3

from zcore.board.ai.lore cimport Lore
from zcore.board.tables cimport Tables
from zcore.game cimport Setup

cdef int chart_entrances(Setup owner, const Tables* tables, Lore* lore) except -1
cdef void plan_tours(const Tables* tables, Lore* lore) noexcept nogil
