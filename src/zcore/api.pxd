# cython: language_level=3
"""The public Cython interface, the same for both games: ``from zcore cimport api``.

Only `game_of` and `position_of` need the GIL. No function allocates, and any number of threads may share a Game.
Cimport the types by name: Cython reads the `api` of ``cdef api.Game* game`` as its keyword.
The readers of one game's pieces are in ``board/readers.pxd`` and ``eaten/readers.pxd``.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

cdef extern from *:
    """
    struct zcore_game;
    struct zcore_position;
    """
    # The read-only tables of one setup.
    struct Game "zcore_game":
        pass
    # A block of `position_size` bytes without pointers, aligned to 8. Allocate your own, and fill it with `copy`.
    struct Position "zcore_position":
        pass

ctypedef uint16_t ActionId

cdef enum:
    CHANCE = -1  # from `to_act`
    GAME_OVER = -2  # from `to_act`
    REFUSED = -1  # from `step`, and from a reader that is given a wrong game, number or room
    NONE = -1  # in a field that does not apply
    MAX_PLAYERS = 6  # the room that an array of returns needs
    MAX_LEGAL = 4096  # the room that an array of ids or odds needs
    FLAT = 0  # an encoding of the observation

# These two need the GIL, and raise unless given a State that is ready for use. The pointers last as long as that State.
cdef const Game* game_of(object state) except NULL
# The State's own position, not a copy. No other thread may use the State while you use this.
cdef Position* position_of(object state) except NULL

cdef size_t position_size(const Game* game) noexcept nogil
cdef int players(const Game* game) noexcept nogil
# The players' ids lie below this, and chance's above.
cdef int num_actions(const Game* game) noexcept nogil

# Exact, future dice included.
cdef void copy(const Game* game, Position* target, const Position* source) noexcept nogil
# Gives the position a new generator, and deals again all that the player cannot know, as State.determinize does.
# False, with nothing changed, if there is no such player.
cdef bint determinize(const Game* game, Position* position, int player, uint64_t seed) noexcept nogil
# Whether rolls and draws wait for `step`. If not, one that is waiting is sampled at once.
cdef void set_manual_chance(const Game* game, Position* position, bint manual) noexcept nogil

# A player, CHANCE or GAME_OVER.
cdef int to_act(const Game* game, const Position* position) noexcept nogil
# Lists the ids that answer the prompt, ascending, and returns their count: 0 only once the game is over.
cdef int legal(const Game* game, const Position* position, ActionId* ids) noexcept nogil
# The same at a chance prompt, with the probability of each. 0 at any other.
cdef int chance_outcomes(const Game* game, const Position* position, ActionId* ids, double* odds) noexcept nogil
# Plays an id, and then does what `legal` does, for less; with `ids` NULL it lists nothing and returns 0.
# REFUSED, with nothing changed, if the id is not legal.
cdef int step(const Game* game, Position* position, int action, ActionId* ids) noexcept nogil
# Plays on at random, or by the game's heuristic, and returns the number of decisions made.
cdef int64_t rollout(const Game* game, Position* position, bint heuristic, int64_t max_steps) noexcept nogil
# Does what `legal` does, with the heuristic's rating of each id, where 2 more is a clear preference. It looks only at
# what the player to act knows. 0 unless a player is to act.
cdef int ratings(const Game* game, const Position* position, ActionId* ids, float* figures) noexcept nogil

# One figure a player: 1 for a win, 0 for a loss or before the end, and 0.5 for the card game's lesser win.
cdef void returns(const Game* game, const Position* position, double* figures) noexcept nogil
# How near the goals are, from 0 to 1.
cdef double progress(const Game* game, const Position* position) noexcept nogil
# 64 bits of the position, without the generator.
cdef uint64_t key(const Game* game, const Position* position) noexcept nogil
# Writes 64 bits of what the player knows, as State.info_key gives them. Returns 0 or REFUSED.
cdef int info_key(const Game* game, const Position* position, int player, uint64_t* out) noexcept nogil

# All ids lie below this, chance's too.
cdef int num_ids(const Game* game) noexcept nogil
# The "prompt" that is waiting; 0 once the game is over.
cdef int prompt_kind(const Game* game, const Position* position) noexcept nogil
cdef int round_number(const Game* game, const Position* position) noexcept nogil
# The "reason" for which the game has ended; 0 until it has.
cdef int ending(const Game* game, const Position* position) noexcept nogil

# In bytes, or REFUSED.
cdef int observation_size(const Game* game, int encoding) noexcept nogil
# Writes the bytes of State.observe. Returns their count, or REFUSED.
cdef int observe(const Game* game, const Position* position, int player, int encoding, uint8_t* out,
                 int room) noexcept nogil
