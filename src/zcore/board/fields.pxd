# cython: language_level=3

from zcore.board.position cimport Context

cdef int checked_zone(Context* c, int zone) except -1
cdef list read_remains(Context* c)
cdef list gained_skills(Context* c, int who)
