# cython: language_level=3

from zcore.board.tables cimport Tables
from zcore.game cimport Setup

cdef int prepare_lore(Setup owner, Tables* tables, dict instincts, network) except -1
