# cython: language_level=3

from libc.stdint cimport uint8_t

from zcore.board.model.fields cimport Position, Survivor
from zcore.board.model.mission cimport CompiledMission
from zcore.protocol cimport Head
from zcore.sink cimport Sink
from zcore.util.bits cimport Word

# The first argument of every rule: a mission, a position of it, where events go, and pointers into the position.
cdef struct Context:
    const CompiledMission* mission
    Position* position
    Sink* sink
    Survivor* team
    uint8_t* hordes  # a row of counts for each zone
    int width
    Word* zombie_zones
    Word* open_doors
    int words
    bint needs_end_check  # something has happened that may end the game
    bint lost_goal_card  # so a goal may have become impossible


cdef inline uint8_t* part(Context* c, int offset) noexcept nogil:
    return <uint8_t*>c.position + offset


cdef inline void init_context(Context* c, const void* mission, const Head* position, Sink* sink) noexcept nogil:
    c.mission = <const CompiledMission*>mission
    c.position = <Position*>position
    c.sink = sink
    c.team = <Survivor*>part(c, c.mission.at.team)
    c.hordes = part(c, c.mission.at.hordes)
    c.zombie_zones = <Word*>part(c, c.mission.at.zombie_zones)
    c.open_doors = <Word*>part(c, c.mission.at.open_doors)
    c.words = c.mission.words
    c.width = c.mission.width
    c.needs_end_check = c.mission.checks_end_every_step
    c.lost_goal_card = False
