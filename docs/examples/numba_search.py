"""Flat Monte Carlo search for the board game, compiled by Numba, on threads that do not hold the GIL."""

from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

import zombicide as z
from zombicide.capi import addresses, header, table

# Numba calls a ctypes function that is a global, but cannot look one up in a structure.
position_size, copy, determinize = table.position_size, table.copy, table.determinize
step, rollout, progress = table.step, table.rollout, table.progress
read_sizes, read_survivor, read_zone = table.board_sizes, table.board_survivor, table.board_zone
SIZES, SURVIVOR, ZONE = map(np.dtype, (header.BoardSizes, header.BoardSurvivor, header.BoardZone))

STEPS = 30  # of each playout


@numba.njit(nogil=True)
def evaluate(game, position, sizes, survivor, zone):
    """How near the goals are, less a little for each wound and for each zombie in a survivor's zone."""
    value = progress(game, position)
    for who in range(sizes[0].survivors):
        read_survivor(game, position, who, survivor.ctypes)
        value -= 0.1 * survivor[0].wounds
        if survivor[0].zone != header.NONE:
            read_zone(game, position, survivor[0].zone, zone.ctypes)
            value -= 0.02 * zone[0].zombies
    return value


@numba.njit(nogil=True)
def search(game, root, player, ids, playouts, values):
    """Writes the mean value of each id."""
    sizes, survivor, zone = np.zeros(1, SIZES), np.zeros(1, SURVIVOR), np.zeros(1, ZONE)
    if read_sizes(game, sizes.ctypes) == header.REFUSED:
        raise ValueError("this search is for the board game")
    # Pass `.ctypes` and not its address: Numba frees an array after the last use of its name.
    world = np.empty(position_size(game) // 8, np.uint64)
    for i in range(len(ids)):
        total = 0.0
        for seed in range(playouts):
            copy(game, world.ctypes, root)
            determinize(game, world.ctypes, player, seed)  # Search must not see the real dice.
            step(game, world.ctypes, ids[i], np.uintp(0))
            rollout(game, world.ctypes, True, STEPS)
            total += evaluate(game, world.ctypes, sizes, survivor, zone)
        values[i] = total / playouts


def action_values(state, playouts=100, threads=2):
    """The value of each legal id for the player to act."""
    if state.to_act in (None, z.CHANCE) or playouts < 1:
        raise ValueError("a search needs a player to act, and at least one playout")
    state = state.copy()  # Ours alone, so no other thread can change it.
    game, root = map(np.uintp, addresses(state))
    ids = np.array(state.legal_ids())
    values = np.empty(len(ids))
    with ThreadPoolExecutor(threads) as pool:
        shares = zip(np.array_split(ids, threads), np.array_split(values, threads), strict=True)
        for work in [pool.submit(search, game, root, state.to_act, some, playouts, out) for some, out in shares]:
            work.result()
    return dict(zip(ids.tolist(), values.tolist(), strict=True))


if __name__ == "__main__":
    state = z.Game("downtown", seed=1).state
    for id, value in action_values(state).items():
        print(f"{value:6.3f}  {state.action(id)}")
