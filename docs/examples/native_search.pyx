# cython: language_level=3
"""Flat Monte Carlo search for either game, without the GIL. Build it with ``cythonize -i native_search.pyx``."""

from libc.stdlib cimport free, malloc

from zcore cimport api
from zcore.api cimport MAX_LEGAL, MAX_PLAYERS, ActionId, Game, Position


def action_values(state, int playouts=100):
    """The share of heuristic playouts that the player to act wins after each legal id."""
    cdef ActionId ids[MAX_LEGAL]
    cdef double wins[MAX_LEGAL]
    cdef double returns[MAX_PLAYERS]
    cdef int i, seed

    state = state.copy()  # Ours alone, so no other thread can change it while the GIL is released.
    cdef const Game* game = api.game_of(state)
    cdef const Position* root = api.position_of(state)
    cdef int player = api.to_act(game, root)
    cdef int count = api.legal(game, root, ids)
    if player < 0 or playouts < 1:
        raise ValueError("a search needs a player to act, and at least one playout")

    cdef Position* world = <Position*>malloc(api.position_size(game))
    if world == NULL:
        raise MemoryError
    with nogil:
        for i in range(count):
            wins[i] = 0
            for seed in range(playouts):
                api.copy(game, world, root)
                api.determinize(game, world, player, seed)  # Search must not see the real dice or hands.
                api.step(game, world, ids[i], NULL)
                api.rollout(game, world, True, 10_000)
                api.returns(game, world, returns)
                wins[i] += returns[player]
    free(world)
    return {ids[i]: wins[i] / playouts for i in range(count)}
