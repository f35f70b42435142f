# cython: language_level=3

from libc.stdint cimport int16_t

from zcore.board.bot.agenda cimport Agenda, Purpose
from zcore.board.model.context cimport Context

cdef struct Errand:
    int zone  # -1 if IDLE
    Purpose purpose
    int beyond  # the zone behind the door to open there, or -1
    int runner_up  # the zone of the next best errand, or -1

# Distances on foot to or from a zone, for someone who can open doors.
cdef const int16_t* walks_to(Context* c, int zone, int16_t* scratch) noexcept nogil
# `row` holds the survivor's walks.
cdef Errand choose_errand(Context* c, Agenda* agenda, int who, const int16_t* row) noexcept nogil
# The nearest of the final goal's zones, or -1.
cdef int final_zone(Context* c, const Agenda* agenda, const int16_t* distances) noexcept nogil
