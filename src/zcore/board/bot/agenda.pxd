# cython: language_level=3, cdivision=True

from libc.stdint cimport uint8_t, uint16_t

from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport Condition
from zcore.util.bits cimport Word
from zcore.util.wide cimport Wide

cdef enum:
    MAX_ERRANDS = 96

cdef enum Purpose:
    IDLE
    TAKE  # an objective or a card, or to set a trigger off
    OPEN_BUILDING  # one that holds an objective
    SHUT_DOWN  # a spawn zone
    BREAK_IN  # a door that a goal wants open
    GUARD  # zombies that must be stopped
    POST  # a zone that they would have to pass
    FORAGE
    HUNT
    MEET
    DELIVER  # cargo or oneself to a car, or a card to a zone
    FINAL_GOAL  # the exit, or the zone to occupy
    # The networks know only those above, so a survivor who takes on one of these has it as TAKE.
    CLAIM  # an objective that only the claimants have a use for
    BURN  # a zone

# What the unmet goals ask of the team.
cdef struct Agenda:
    int count
    uint16_t zones[MAX_ERRANDS]
    uint8_t purposes[MAX_ERRANDS]
    int sealed  # errands in buildings that are still shut
    int buildings  # the set of those buildings that are toured
    int door_openers[2]  # the openers who share them; this and the next two are set by choose_errand
    int next_entrances[2]  # where each is bound, or -1
    float tour_time  # until both are done
    Word openers  # survivors who carry a door tool
    Word claimants  # those who would bring a goal nearer by taking any objective
    Word to_rally  # the companions who are wanted, and have no leader
    Wide goal_items  # items that a goal asks for
    Wide missing  # those of them that are still to be found
    Wide lying  # those that are wanted, and lie in a zone
    Wide to_deliver  # those that are still to be laid in a goal's zones
    int shortfall  # how many cards are missing
    Word hunted  # types of zombie
    bint wants_xp
    bint wants_doors
    const Condition* final_goal  # where to end up, or NULL
    const Condition* cargo_goal  # an unmet goal of cargo, or NULL
    bint by_car  # the final goal must be reached by car
    bint has_cars  # that can be driven
    bint must_last  # a goal asks for rounds to pass
    int spare_lives  # the deaths that would not lose the game
    int rounds_left  # before a limit loses it
    int danger  # the level
    bint ready  # nothing but the final goal is left

cdef void list_errands(Context* c, Agenda* agenda) noexcept nogil
# Whether a goal wants cards to lie there.
cdef bint is_delivered(Context* c, int zone) noexcept nogil
