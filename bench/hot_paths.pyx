# cython: language_level=3, cdivision=True
"""Loops over the core's hot paths, which a call from Python would drown. Each returns how many times it ran one."""

from libc.stdint cimport int16_t, uint16_t
from libc.string cimport memcpy, memset

from zcore.bits cimport Word
from zcore.board.codes cimport Job, Phase, Prompt
from zcore.board.position cimport FED, Table, push, survivors_in, zone_set
from zcore.board.routing cimport Lure, find_branches, listen
from zcore.board.setup cimport open_table
from zcore.board.sight cimport look_around
from zcore.board.tables cimport MAX_ZONES
from zcore.board.turn cimport schedule_activation
from zcore.dice cimport MAX_DICE, roll_hits
from zcore.game cimport State
from zcore.protocol cimport MAX_LEGAL, ActionId
from zcore.rng cimport Rng

cdef volatile int kept  # so that the compiler cannot drop work whose result nobody reads


def sight(State state not None, int repeats):
    """All that is seen from a zone, for every zone."""
    cdef int16_t ranges[MAX_ZONES]
    cdef Table t
    cdef int _, zone
    open_table(&t, state)
    for _ in range(repeats):
        for zone in range(t.tables.zone_count):
            look_around(t.tables, t.open_doors, zone, ranges)
    return repeats * t.tables.zone_count


def routing(State state not None, int repeats):
    """Listens to the board once, then finds a zombie's next steps from every zone without a survivor."""
    cdef uint16_t branches[MAX_ZONES]
    cdef Lure lure
    cdef Table t
    cdef int _, zone
    cdef int routed = 0
    open_table(&t, state)
    for _ in range(repeats):
        listen(&t, &lure)
        for zone in range(t.tables.zone_count):
            if not survivors_in(&t, zone):
                find_branches(&t, &lure, zone, branches)
                routed += 1
    return routed


def dice(int count, int accuracy, int repeats):
    global kept
    cdef int faces[MAX_DICE]
    cdef Rng rng = 1
    cdef int _
    for _ in range(repeats):
        kept = roll_hits(&rng, min(count, MAX_DICE), accuracy, faces)
    return repeats


def horde(State state not None, int repeats):
    """A whole activation of the zombies on a copy of the position, with the first answer to each prompt."""
    cdef ActionId legal[MAX_LEGAL]
    cdef State start = state.twin()
    cdef State work = state.twin()
    cdef Table t
    cdef int _, count
    open_table(&t, start)
    memset(t.position.tasks, 0, sizeof(t.position.tasks))
    memset(zone_set(&t, FED), 0, t.words * sizeof(Word))
    t.position.depth = 0
    t.position.head.prompt = Prompt.NO_PROMPT
    t.position.phase = Phase.ZOMBIES
    push(&t, Job.END_FORECAST)
    schedule_activation(&t)
    for _ in range(repeats):
        memcpy(work.position, start.position, work.game.size)
        count = work.game.settle(work.game.setup, work.position, NULL, legal)
        while count:
            count = work.game.step(work.game.setup, work.position, legal[0], NULL, legal)
    return repeats
