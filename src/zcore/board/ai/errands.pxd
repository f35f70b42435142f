# cython: language_level=3, cdivision=True

from libc.stdint cimport int16_t, uint8_t, uint16_t

from zcore.bits cimport Word
from zcore.board.position cimport Table
from zcore.board.tables cimport Condition

cdef enum:
    MAX_ERRANDS = 96

cdef enum Purpose:
    IDLE
    TAKE  # an objective
    UNSEAL  # a vault
    SHUT_DOWN  # a spawn zone
    BREAK_IN  # a door that a goal wants open
    GUARD  # zombies that must be stopped
    POST  # a zone that they would have to pass
    FORAGE
    HUNT
    MEET
    DELIVER  # cargo, or oneself, to a car
    FINALE  # the exit, or the zone to occupy

# What the unmet goals ask of the team.
cdef struct Agenda:
    int count
    uint16_t zones[MAX_ERRANDS]
    uint8_t purposes[MAX_ERRANDS]
    int sealed  # errands in buildings that are still shut
    int vaults  # the set of those buildings that are toured
    int tourists[2]  # the openers who share them; this and the next are set by choose_errand
    int next_entrances[2]  # where each is bound, or -1
    Word openers  # survivors who carry a door tool
    Word precious  # items that a goal asks for
    Word missing  # those of them that are still to be found
    int shortfall  # and how many cards that is
    Word hunted  # types of zombie
    bint wants_xp
    bint wants_doors
    const Condition* finale  # where to end up, or NULL
    const Condition* freight  # an unmet goal of cargo, or NULL
    bint by_car  # the finale must be reached by car
    bint ready  # nothing but the finale is left

cdef struct Errand:
    int zone  # -1 if IDLE
    Purpose purpose
    int beyond  # the zone behind the door to open there, or -1

cdef void draw_up(Table* t, Agenda* agenda) noexcept nogil
# Distances on foot to or from a zone, for someone who can open doors.
cdef const int16_t* walks_to(Table* t, int zone, int16_t* scratch) noexcept nogil
cdef Errand choose_errand(Table* t, Agenda* agenda, int who) noexcept nogil
# The nearest of the finale's zones, or -1.
cdef int finale_zone(Table* t, const Agenda* agenda, const int16_t* distances) noexcept nogil
