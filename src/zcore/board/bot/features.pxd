# cython: language_level=3

from libc.stdint cimport int16_t, uint8_t, uint16_t

from zcore.board.bot.agenda cimport Agenda
from zcore.board.bot.heuristic cimport Survey
from zcore.board.model.context cimport Context
from zcore.board.model.fields cimport Survivor
from zcore.util.bits cimport Word

# The sorts of place whose nearest a survivor is told the distance to.
cdef enum Landmark:
    NEAREST_ERRAND, RUNNER_UP_ERRAND, NEAREST_FINAL_ZONE, NEAREST_OPEN_ROOM, NEAREST_FRIEND_APART, NEAREST_OPENER
    NEAREST_BESET_FRIEND, NEAREST_ZOMBIE, NEAREST_BOSS, NEAREST_CAR, NEAREST_SPAWN, NEAREST_GUARD_POST
    NEAREST_OBJECTIVE, LANDMARKS

cdef enum:
    FARTHEST = 24  # steps; anything farther counts as this
    MAX_GROUPS = 64
    OVERVIEW_INPUTS = 30
    SURVIVOR_INPUTS = 16
    PLACE_INPUTS = 20
    SURROUNDINGS_INPUTS = 10

# The zombies of a zone.
cdef struct Group:
    uint16_t zone
    uint8_t count
    uint8_t fast
    uint8_t tough

# What the inputs of all the answers to one prompt share.
cdef struct Scene:
    const Agenda* agenda
    const Survey* survey  # NULL unless the actor is asked where to go, what to do or what to trade
    int who  # whom the prompt concerns, or -1
    Word tough  # the types that they cannot kill, or not safely
    Word bosses
    # The rest is set only with a survey.
    int16_t nearest[<int>LANDMARKS]  # zones
    int16_t distances[<int>LANDMARKS]  # from the actor; FARTHEST if there is no such place
    int group_count
    Group groups[MAX_GROUPS]  # those within four steps of the actor, or near the way to their errand
    int reach  # of their guns

cdef void describe_situation(Context* c, Scene* scene, int16_t* inputs) noexcept nogil
# Each of these writes the number of inputs that is named for it, and returns the place of the next.
# The team, the threat and the goals.
cdef int16_t* describe_overview(Context* c, const Agenda* agenda, int16_t* out) noexcept nogil
cdef int16_t* describe_survivor(
    Context* c, const Agenda* agenda, int who, const Survivor* survivor, int16_t* out
) noexcept nogil
# What a survivor would have about them, in that zone and next door.
cdef int16_t* describe_place(Context* c, const Scene* scene, int who, int zone, int16_t* out) noexcept nogil
# What the actor would have farther off. `walks` are those from the zone.
cdef int16_t* describe_surroundings(
    Context* c, const Scene* scene, int zone, const int16_t* walks, int16_t* out
) noexcept nogil


cdef inline int xp_to_next_level(Context* c, const Agenda* agenda, int xp) noexcept nogil:
    """Of danger. It stops at 12."""
    return min(c.mission.switches.danger_xp[agenda.danger] - xp, 12) if agenda.danger < 3 else 12
