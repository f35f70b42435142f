# cython: language_level=3, cdivision=True
"""Determinization: a search keeps only what its player knows, and deals the rest anew for each simulation."""

from libc.string cimport memcpy

from zcore.protocol cimport Game, Head
from zcore.util.rng cimport Rng


cdef inline void set_root(const Game* game, Head* root, const Head* position, int player) noexcept nogil:
    """Copies the position without its coming dice, and without the cards that the player cannot see."""
    memcpy(root, position, game.size)
    root.rng = root.manual = 0
    game.forget(game.setup, root, player)


cdef inline void deal_world(const Game* game, Head* world, const Head* root, Rng rng) noexcept nogil:
    """Writes a playable position that looks like the root to its player."""
    memcpy(world, root, game.size)
    world.rng = rng
    game.redeal(game.setup, world)
