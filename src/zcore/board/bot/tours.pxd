# cython: language_level=3

from zcore.board.bot.tables cimport Tables
from zcore.state cimport Setup

cdef enum:
    LONGEST_TOUR = 255

cdef int plan_tours(Setup owner, Tables* tables) except -1
