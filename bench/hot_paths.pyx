# cython: language_level=3, cdivision=True
"""Loops over the core's hot paths, which a call from Python would drown. Each returns how many times it ran one."""

from libc.stdint cimport int16_t, uint8_t, uint16_t
from libc.string cimport memcpy

cimport zcore.api as zc
from zcore.board.model.codes cimport MAX_ZONES
from zcore.board.model.context cimport Context
from zcore.board.model.position cimport survivors_in
from zcore.board.rules.map.sight cimport look_around
from zcore.board.rules.turn cimport start_forecast
from zcore.board.rules.zombies.routing cimport ZombieTargets, find_branches, find_targets
from zcore.board.setup cimport context_of
from zcore.dice cimport MAX_DICE, roll_hits
from zcore.protocol cimport MAX_LEGAL, ActionId
from zcore.state cimport State
from zcore.util.rng cimport Rng, below

cdef volatile int kept  # so that the compiler cannot drop work whose result nobody reads


def sight(State state not None, int repeats):
    """All that is seen from a zone, for every zone."""
    cdef int16_t ranges[MAX_ZONES]
    cdef Context c
    cdef int _, zone
    context_of(&c, state)
    for _ in range(repeats):
        for zone in range(c.mission.zone_count):
            look_around(c.mission, c.open_doors, zone, ranges)
    return repeats * c.mission.zone_count


def routing(State state not None, int repeats):
    """Listens to the board once, then finds a zombie's next steps from every zone without a survivor."""
    cdef uint16_t branches[MAX_ZONES]
    cdef ZombieTargets targets
    cdef Context c
    cdef int _, zone
    cdef int routed = 0
    context_of(&c, state)
    for _ in range(repeats):
        find_targets(&c, &targets)
        for zone in range(c.mission.zone_count):
            if not survivors_in(&c, zone):
                find_branches(&c, &targets, zone, branches)
                routed += 1
    return routed


def dice(int count, int accuracy, int repeats):
    global kept
    cdef uint8_t faces[MAX_DICE]
    cdef Rng rng = 1
    cdef int _
    for _ in range(repeats):
        kept = roll_hits(&rng, min(count, MAX_DICE), accuracy, faces)
    return repeats


def horde(State state not None, int repeats):
    """A whole activation of the zombies on a copy of the position, with the first answer to each prompt."""
    cdef ActionId legal[MAX_LEGAL]
    cdef State start = state.clone()
    cdef State work = state.clone()
    cdef Context c
    cdef int _, count
    context_of(&c, start)
    start_forecast(&c)
    for _ in range(repeats):
        memcpy(work.position, start.position, work.game.size)
        count = work.game.settle(work.game.setup, work.position, NULL, legal)
        while count:
            count = work.game.step(work.game.setup, work.position, legal[0], NULL, legal)
    return repeats


def public_steps(State state not None, int steps, bint observing):
    """Random games from this position, a checked step at a time, as a user of the C API plays them."""
    cdef State scratch = state.copy()
    cdef const zc.Game* game = zc.game_of(state)
    cdef const zc.Position* start = zc.position_of(state)
    cdef zc.Position* position = zc.position_of(scratch)
    cdef uint8_t[::1] observation = bytearray(zc.observation_size(game, zc.FLAT))
    cdef ActionId legal[MAX_LEGAL]
    cdef Rng rng = 1
    cdef int count = 0
    cdef int step
    for step in range(steps):
        if count == 0:
            zc.copy(game, position, start)
            zc.determinize(game, position, 0, step)
            count = zc.legal(game, position, legal)
        if observing:
            zc.observe(game, position, 0, zc.FLAT, &observation[0], observation.shape[0])
        count = zc.step(game, position, legal[below(&rng, count)], legal)
    return steps
