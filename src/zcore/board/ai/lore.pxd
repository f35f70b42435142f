# cython: language_level=3, cdivision=True
"""What the AI knows besides the rules: its fitted weights, and what study.pyx finds out about the mission."""

from libc.stdint cimport int8_t, int16_t, uint32_t

from zcore.bits cimport Word
from zcore.board.position cimport Table
from zcore.board.tables cimport DOOR_WORDS, MAX_ITEMS, MAX_ZONES, ZONE_WORDS

cdef enum:
    DOOR_TOLL = 4  # a closed door counts as this many steps: one to open it, and some for what waits inside
    MAX_VAULTS = 7  # buildings with objectives that are toured; any more are simply taken nearest first
    MAX_ENTRANCES = 64
    FEATURES = 40
    HIDDEN = 32

# The weights of the heuristic, fitted by self-play. Those of errands are in steps; the rest are ratings.
cdef struct Instincts:
    # Choosing an errand.
    float rival, rival_opener, follower, follower_wait, opener_busy, levels_up, finale, finale_rival, forage
    float forage_armed, hunt, guard, meet, deliver, lonely, unseal, follower_rival, crowded, stray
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
    float ranged, heavy, tool, mask, part, ammo, needed, twin, mixed
    # The order of play, and who is bitten.
    float first_opener, first_armed, first_beset, first_wounded, first_xp, spare_opener, spare_armed

cdef struct Network:
    float weights[FEATURES][HIDDEN]
    float biases[HIDDEN]
    float outputs[HIDDEN]
    float bias

# A door into a vault, which is a building that holds an objective.
cdef struct Entrance:
    int outside
    int inside
    int vault
    int depth  # steps on to the farthest objective
    int rooms

cdef struct Lore:
    Instincts instincts
    Network network
    int16_t* walks  # [to, from], where closed doors take their toll and locked ones are walls
    Word keyed_doors[DOOR_WORDS]
    Word searchable[ZONE_WORDS]
    Word firebombs  # items that kill all in a zone
    uint32_t useful  # the objective tokens that unlock, open or recruit
    float hits[2][MAX_ITEMS]  # expected of one melee attack, and of one ranged attack
    float worth[MAX_ITEMS]
    int vault_count
    int entrance_count
    int8_t vaults[MAX_ZONES]  # the vault that each zone is in, or -1
    Entrance entrances[MAX_ENTRANCES]
    float* tour_times  # [zone, set of vaults]; see tours.pyx
    int8_t* tour_starts  # an entrance, or -1


cdef inline const Lore* lore_of(Table* t) noexcept nogil:
    return <const Lore*>t.tables.lore


cdef inline const Instincts* instincts_of(Table* t) noexcept nogil:
    return &lore_of(t).instincts


cdef inline int walk(Table* t, int zone, int other) noexcept nogil:
    return lore_of(t).walks[zone * t.tables.stride + other]
