# cython: language_level=3, cdivision=True
"""How far the survivors have to go, with the doors as they stand."""

from libc.stdint cimport int16_t

from zcore.board.bot.tables cimport DOOR_STEPS, Tables
from zcore.board.model.codes cimport MAX_ZONES
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Scope
from zcore.board.model.mission cimport DOOR_WORDS, FAR
from zcore.board.rules.zombies.routing cimport LINK_WORDS, distances_to, through_doors
from zcore.util.bits cimport Word

cdef enum:
    WITHOUT_TOOL = 12  # the steps that it counts to wait for someone else to open a door
    BARRIER_STEPS = 32  # and to wait until the mission allows a step

# Who can pass which doors.
cdef struct Access:
    Context* c
    const Tables* tables
    Word openers  # the survivors who carry a door tool
    Word freed[DOOR_WORDS]  # the barred doors that are open, or can be opened now
    bint has_freed
    bint has_barriers
    int walker  # whose they are
    Word barriers[LINK_WORDS]  # the steps that a restriction forbids, or that would lose the game

# The distances from one zone.
cdef struct Routes:
    const int16_t* open  # by open ways, as zombies go
    const int16_t* free  # the same for a survivor, whom barriers hold up
    const int16_t* walks  # also through the doors that a tool can open
    int penalty  # for the second kind
    int16_t scratch[3][MAX_ZONES]

# Fills in the barriers, as they stand for this survivor.
cdef void find_barriers(Access* access, int who) noexcept nogil
# The condition of a restriction that forbids the step from the scope's `here` to its `there`, or ALWAYS.
cdef int forbidding(const Access* access, Scope scope) noexcept nogil
cdef const int16_t* past_barriers(const Access* access, int zone, bint opens_doors, int16_t* distances) noexcept nogil


cdef inline const int16_t* walks_from(const Access* access, int zone, int16_t* scratch) noexcept nogil:
    cdef const int16_t* row = access.tables.walks + zone * access.c.mission.stride
    if not access.has_freed:
        return row
    return through_doors(access.c, access.tables.walks, row, access.freed, DOOR_STEPS, scratch)


cdef inline void find_routes(const Access* access, int zone, bint has_tool, Routes* routes) noexcept nogil:
    routes.free = routes.open = distances_to(access.c, zone, routes.scratch[0])
    if access.has_barriers:
        routes.free = past_barriers(access, zone, False, routes.scratch[2])
        routes.walks = past_barriers(access, zone, True, routes.scratch[1])
    else:
        routes.walks = walks_from(access, zone, routes.scratch[1])
    routes.penalty = 0 if has_tool else WITHOUT_TOOL


cdef inline int steps_to(const Routes* routes, int zone) noexcept nogil:
    """FAR or more if a barred door is in the way."""
    return min(routes.free[zone], routes.walks[zone] + routes.penalty)


cdef inline bint is_held_up(const Access* access, const Routes* routes, int zone) noexcept nogil:
    """By a barred door, or a barrier."""
    return steps_to(routes, zone) >= (<int>BARRIER_STEPS if access.has_barriers else <int>FAR)


cdef inline bint is_sealed(const Routes* routes, int zone) noexcept nogil:
    return routes.open[zone] >= FAR


cdef inline int plain_steps(const Access* access, int zone, int other) noexcept nogil:
    """A quick guess, which ignores all doors."""
    return access.c.mission.open_distances[zone * access.c.mission.stride + other]
