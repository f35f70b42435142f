# cython: language_level=3

from libc.stdint cimport int16_t, uint8_t, uint16_t

from zcore.board.ai.errands cimport Agenda
from zcore.board.ai.heuristic cimport Survey
from zcore.board.mission cimport Action
from zcore.board.position cimport Context

# The sorts of place whose nearest a survivor is told the distance to.
cdef enum Landmark:
    NEAREST_ERRAND, NEAREST_FINAL_ZONE, NEAREST_OPEN_ROOM, NEAREST_FRIEND, NEAREST_OPENER, NEAREST_ZOMBIE, NEAREST_CAR
    NEAREST_SPAWN, NEAREST_GUARD_POST, NEAREST_OBJECTIVE, LANDMARKS

cdef enum:
    MAX_PLACES = 256
    PLACE_INPUTS = 16

# What the inputs of all the answers to one prompt share.
cdef struct Scene:
    const Agenda* agenda
    const Survey* survey  # NULL unless the actor is asked where to go or what to do
    int who  # whom the prompt concerns, or -1
    int place_count
    uint16_t places[MAX_PLACES]
    uint8_t landmarks[MAX_PLACES]
    int16_t distances[<int>LANDMARKS + 1]  # from the actor; the last is the sum of those to all friends
    int16_t here[PLACE_INPUTS]

cdef void describe_situation(Context* c, Scene* scene, int16_t* inputs) noexcept nogil
# `rating` is that of the rules of thumb, and `best` their highest at this prompt.
cdef void describe_action(
    Context* c, const Scene* scene, Action action, float rating, float best, int16_t* inputs
) noexcept nogil
