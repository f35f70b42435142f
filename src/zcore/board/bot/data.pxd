# cython: language_level=3, cdivision=True
"""What the AI knows besides the rules: its fitted weights, and what precompute.pyx finds out about the mission."""

from libc.stdint cimport int8_t, int16_t, uint32_t

from zcore.board.bot.network cimport Networks
from zcore.board.model.codes cimport MAX_ITEMS, MAX_ZONES, VERBS
from zcore.board.model.context cimport Context
from zcore.board.model.mission cimport DOOR_WORDS, ZONE_WORDS, CompiledMission
from zcore.util.bits cimport Word
from zcore.util.wide cimport Wide

cdef enum:
    CLOSED_DOOR_STEPS = 4  # a closed door counts as this many steps: one to open it, and some for what waits inside
    MAX_TOURED = 7  # buildings with objectives that are toured; any more are simply taken nearest first
    MAX_ENTRANCES = 64
    PATIENCE = 24  # rounds
    SPELL = 6  # rounds

# The weights of the heuristic, fitted by self-play. Those of errands are in steps; the rest are ratings.
cdef struct Weights:
    # Choosing an errand.
    float rival, rival_opener, follower, follower_wait, opener_busy, levels_up, final_goal, final_goal_rival, forage
    float forage_armed, hunt, guard, meet, deliver, lonely, open_building, follower_rival, crowded, stray
    float far_from_goal, dying, unarmed, escort, escort_walk, forage_worth, forage_danger, forage_crowded, hunt_crowded
    # Touring the buildings.
    float tour_depth, tour_rooms, tour_stop, tour_slack, tour_spawn, tour_balance
    # Standing in a zone.
    float bite, bite_wounded, bite_opener, shared, own_kills, helpers, pass_through, tangle, pressure, pressure_heavy
    float runner_near, later, on_spawn, company, indoors
    # Acting.
    float advance, retreat, move_cost, free, kill_here, kill_near, kill_far, kill_ahead, kill_runner, kill_heavy
    float kill_hunted, kill_beside_friend, raises_danger, loud, friendly_fire, molotov, objective, objective_xp
    float open_ahead, open_early, open_backed, open_beset, search, search_armed, search_wanted, search_car, reload
    float trade, trade_cost, board_car, car_speed, car_kill, noise, rearrange
    float opener_haste, taker_haste, search_opener, search_late, car_trip, car_friends, open_armed, exposed
    # Items.
    float ranged, heavy, tool, mask, part, ammo, needed, paired, unpaired, mixed
    # The order of play, and who is bitten.
    float first_opener, first_armed, first_beset, first_wounded, first_xp, spare_opener, spare_armed

# A door into a building that holds an objective.
cdef struct Entrance:
    int outside
    int inside
    int building
    int depth  # steps on to the farthest objective
    int rooms

cdef struct HeuristicData:
    CompiledMission mission  # a copy, through which the bot finds the rest. It comes first
    int verb_rows[VERBS]  # where the networks keep what they know of each verb; -1 if they know nothing
    Weights weights
    const Networks* networks
    int16_t* walks  # [to, from], where closed doors count CLOSED_DOOR_STEPS and locked ones are walls
    Word keyed_doors[DOOR_WORDS]
    Word searchable[ZONE_WORDS]
    Word exits[ZONE_WORDS]
    Word goals_with_items
    Word goals_by_expression
    Word switches  # the triggers that help, and wait for someone to enter a zone
    Word on_objective, on_burning  # the triggers that wait for those
    bint has_cars  # that can be driven
    Word manholes[ZONE_WORDS]
    float spawned[4]  # by danger level, the zombies that a card brings on average
    float activations[4]  # and the share of cards that give zombies an extra activation
    Wide firebombs  # items that kill all in a zone
    uint32_t useful  # the objective tokens that unlock, open or recruit
    float hits[2][MAX_ITEMS]  # expected of one melee attack, and of one ranged attack
    float worth[MAX_ITEMS]
    int building_count
    int entrance_count
    int8_t objective_building[MAX_ZONES]  # the toured building that each zone is in, or -1
    Entrance entrances[MAX_ENTRANCES]
    float* tour_times  # [zone, set of toured buildings]; see tours.pyx
    int8_t* tour_starts  # an entrance, or -1


cdef inline const HeuristicData* data_of(Context* c) noexcept nogil:
    return <const HeuristicData*>c.mission


cdef inline const Weights* weights_of(Context* c) noexcept nogil:
    return &data_of(c).weights


cdef inline int walk(Context* c, int zone, int other) noexcept nogil:
    return data_of(c).walks[zone * c.mission.stride + other]


cdef inline bint is_impatient(Context* c) noexcept nogil:
    """The network can wait for ever at a dangerous door. So late in a game, the rules of thumb take turns with it."""
    return c.position.head.round >= PATIENCE and (c.position.head.round - PATIENCE) // SPELL % 2 == 0
