# cython: language_level=3, cdivision=True
"""A position as the bot sees it, worked out once for all the answers to a prompt."""

from libc.stdint cimport int16_t, uint16_t, uint64_t

from zcore.board.bot.agenda cimport Agenda
from zcore.board.bot.arms cimport Arms
from zcore.board.bot.facts cimport Facts
from zcore.board.bot.routes cimport Access, Routes
from zcore.board.bot.tables cimport Tables
from zcore.board.model.codes cimport MAX_SURVIVORS, MAX_ZONES
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor
from zcore.board.model.parts cimport unexplored_rooms
from zcore.util.bits cimport Cursor, Word, advance, each

# The places that a survivor might make for. features.pxd says what each is.
cdef enum Landmark:
    GOAL, ERRAND, DOOR, FINAL, OPEN_ROOM, SHUT_ROOM, FRIEND, BESET_FRIEND, PARTNER, PREY, INTRUDER, VEHICLE, EXTRA
    LANDMARKS

cdef enum:
    FARTHEST = 63  # steps; a place that is farther counts as none

# Four counts of zombies, of 16 bits each, so that one addition adds them all.
ctypedef uint64_t Horde

cdef enum Count:
    EVERY = 0, FAST = 16, TOUGH = 32, BOSSES = 48

cdef struct Scene:
    Context* c
    const Tables* tables
    int who  # whom the prompt concerns; or, if it concerns nobody, the next to play
    const Survivor* me
    int danger
    int danger_xp  # at which it rises
    int spare_lives  # the deaths that would not lose the game
    Word vital  # those who must reach the final goal
    Word to_play  # those whose turn has yet to begin
    int sealed  # errands behind closed doors
    Word sealed_buildings  # theirs
    int tour_time
    int road  # the steps towards the landmark GOAL that a car nearby could make
    int errand_steps  # from each errand to the nearest who can run it, added up
    int16_t landmarks[<int>LANDMARKS]  # zones
    int16_t steps[<int>LANDMARKS]  # to each; FARTHEST if there is none
    int16_t nearest_errands[MAX_SURVIVORS]  # the steps to each survivor's
    Arms arms[MAX_SURVIVORS]
    Access access
    Facts feared
    Agenda needs
    Agenda extras
    Horde everywhere
    Horde shut_in  # behind closed doors, as `who` stands
    int group_count
    uint16_t groups[MAX_ZONES]  # the zones with zombies that lie near enough to matter to a move
    Horde here[MAX_ZONES]
    Horde near[MAX_ZONES]  # one step from each zone
    Horde loose[MAX_ZONES]  # those of them who have no survivor to attack
    Routes routes  # from `who`
    Routes to_goal  # from the landmark GOAL, if there is one

# Someone must be playing. With `by_car`, the team wants to ride even where the goals do not say so.
cdef void set_scene(Context* c, const Tables* tables, bint by_car, Scene* scene) noexcept nogil


cdef inline int count_in(Horde horde, Count which) noexcept nogil:
    return <uint16_t>(horde >> <int>which)


cdef inline bint is_known(const Scene* scene, Landmark landmark) noexcept nogil:
    return scene.steps[<int>landmark] < FARTHEST


cdef inline int count_dark_rooms(Context* c, Word buildings) noexcept nogil:
    """Those that will draw a zombie card when these buildings are opened."""
    cdef Cursor rooms = each(unexplored_rooms(c), c.words)
    cdef int count = 0
    while advance(&rooms):
        count += (buildings >> (c.mission.zones[rooms.at].building & 63) & 1) & (
            c.mission.zones[rooms.at].is_dark | (not c.mission.switches.only_dark_rooms_draw)
        )
    return count
