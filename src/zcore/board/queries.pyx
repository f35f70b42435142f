"""What the Python layer asks the rules about a position."""

from libc.stdint cimport int16_t, uint16_t

from zcore.bits cimport count_bits
from zcore.board.changes cimport is_locked
from zcore.board.codes cimport MAX_ITEMS, MAX_ZONES, Prompt
from zcore.board.engine cimport settle
from zcore.board.fields cimport checked_zone, read_remains
from zcore.board.goal_cards cimport count_obtainable
from zcore.board.goals cimport progress_of
from zcore.board.marching cimport next_to_steer
from zcore.board.mission cimport FAR, UNSEEN
from zcore.board.position cimport Context, danger, is_in, survivors_in, top
from zcore.board.prices cimport price_of
from zcore.board.routing cimport ZombieTargets, distances_to, find_branches, find_targets
from zcore.board.setup cimport context_of
from zcore.board.sight cimport look_around
from zcore.board.spawn cimport active_spawns
from zcore.board.turn cimport start_forecast
from zcore.board.zombies cimport supply
from zcore.game cimport Recorder, State


def sight(State state not None, int zone):
    """The range of each zone that is seen from this one."""
    cdef int16_t ranges[MAX_ZONES]
    cdef Context c
    context_of(&c, state)
    look_around(c.mission, c.open_doors, checked_zone(&c, zone), ranges)
    return {seen: ranges[seen] for seen in range(c.mission.zone_count) if ranges[seen] != UNSEEN}


def routes(State state not None, int zone):
    cdef uint16_t branches[MAX_ZONES]
    cdef ZombieTargets targets
    cdef Context c
    context_of(&c, state)
    if survivors_in(&c, checked_zone(&c, zone)):
        return []
    find_targets(&c, &targets)
    return [branches[i] for i in range(find_branches(&c, &targets, zone, branches))]


def price(State state not None, int action):
    """At the action prompt: the Skill whose free action would pay (0 for none), and the ordinary actions needed."""
    cdef Context c
    context_of(&c, state)
    if not 0 <= action < state.game.num_ids:
        raise IndexError(action)
    found = price_of(&c, c.mission.actions[action])
    return found.free, found.ordinary


def simulate_activation(State state not None):
    """A copy in which the zombies activate at once and the game then stops, with the events up to its first prompt."""
    cdef State future = state.clone()
    cdef Recorder recorder = Recorder()
    cdef Context c
    context_of(&c, future)
    if not c.position.head.ending:
        start_forecast(&c)
        settle(c.mission, future.position, &recorder.buffer.sink, NULL)
    return future, recorder.events()


def steered(State state not None):
    """At the steer prompt, the zone and the type of the zombies whose way is asked."""
    cdef Context c
    context_of(&c, state)
    if c.position.head.prompt != Prompt.ASK_STEER:
        raise ValueError("nobody is asked to steer")
    found = next_to_steer(&c, top(&c))
    return found.zone, found.kind


def derived_status(State state not None):
    """What follows from the position by a rule."""
    cdef Context c
    context_of(&c, state)
    return {
        "danger": <int>danger(&c),
        "goals": [progress_of(&c, &c.mission.goals[i]) for i in range(c.mission.goal_count)],
        "losses": [progress_of(&c, &c.mission.losses[i]) for i in range(c.mission.loss_count)],
        "active_spawns": active_spawns(&c),
        "locked": [is_locked(&c, i) for i in range(c.mission.door_count)],
    }


def drive_factors(State state not None):
    """All of a car's earlier rolls that matters to its later ones: what ends the game, and what is left behind."""
    cdef int obtainable[MAX_ITEMS]
    cdef Context c
    context_of(&c, state)
    count_obtainable(&c, True, obtainable)
    return (
        count_bits(c.position.on_board),
        *read_remains(&c),
        *[supply(&c)[i] for i in range(c.mission.type_count) if is_in(c.mission.left_behind, i)],
        *[progress_of(&c, &c.mission.goals[i]).done for i in range(c.mission.goal_count)],
        *[progress_of(&c, &c.mission.losses[i]).done for i in range(c.mission.loss_count)],
        *[obtainable[i] for i in range(c.mission.item_count) if is_in(c.mission.traits.goal_cards, i)],
    )


def fill_map(State state not None, int16_t[:, :, ::1] out not None):
    """Fills in the steps between zones as the doors stand, the steps with all of them open, and the ranges of sight."""
    cdef int16_t scratch[MAX_ZONES]
    cdef const int16_t* distances
    cdef Context c
    cdef int zone, other, steps
    context_of(&c, state)
    if (out.shape[0], out.shape[1], out.shape[2]) != (3, c.mission.zone_count, c.mission.zone_count):
        raise ValueError("the array does not fit the board")
    for zone in range(c.mission.zone_count):
        distances = distances_to(&c, zone, scratch)
        for other in range(c.mission.zone_count):
            steps = c.mission.open_distances[zone * c.mission.stride + other]
            out[0, zone, other] = distances[other] if distances[other] < FAR else -1
            out[1, zone, other] = steps if steps < FAR else -1
        look_around(c.mission, c.open_doors, zone, &out[2, zone, 0])
