"""Many positions of either game, and ways to compare their encodings."""

import random
from functools import cache

import numpy as np
from support.card_table import CARDS
from support.games import new_game

import zcore.state as core
import zombicide as z
from zombicide import eaten, missions

PACKS = ["toxic", "berserkers", "dogs"]
CARD_GAMES = {
    "eaten-2": {"players": 2},
    "eaten-3": {"players": 3, "zombie_turn_decay": "threat", "first": 1},
    "eaten-4": {"players": 4, "cards": CARDS, "swag_piles": 21},
}


@cache
def generated(seed, tiles=(3, 2)):
    return missions.generate(seed, tiles, PACKS[: seed % 4])


def start(which, seed=0, chance="auto", max_rounds=8):
    """A state of one of CARD_GAMES, of ``"generated-N"``, or of whatever :func:`new_game` takes."""
    options = {"seed": seed, "chance": chance, "max_rounds": max_rounds}
    if which in CARD_GAMES:
        return eaten.Game(**CARD_GAMES[which], **options).state
    if str(which).startswith("generated-"):
        return z.Game(generated(int(which.split("-")[1])), **options).state
    return new_game(which, **options).state


def walk(state, seed=0, steps=10**6):
    """Yields a copy at each prompt, and at the end. Half the moves are the heuristic's, so that games get somewhere."""
    rng, state = random.Random(seed), state.copy()
    yield state.copy()
    for _ in range(steps):
        if state.is_over:
            return
        if state.to_act != z.CHANCE and rng.random() < 0.5:
            state.rollout("heuristic", 1)
        else:
            by_kind = {}
            for id in state.legal_ids():
                by_kind.setdefault(state.action(id).kind, []).append(id)
            (ids,) = rng.choices([*by_kind.values()], [0.2 if kind in ("pass", "noise") else 1 for kind in by_kind])
            state.step(rng.choice(ids))
        yield state.copy()


def after(state, id):
    state = state.copy()
    state.step(id)
    return state


def encoded(state, player, encoding, **padding):
    """An observation as bytes."""
    seen = state.observe(player, encoding=encoding, padding=padding or None)
    return b"".join(map(np.ndarray.tobytes, seen.values())) if encoding == "graph" else seen.tobytes()


def row(arrays, index, fixed=None):
    """One game's share of a batch's graph. With the fixed arrays, it is as ``State.observe`` gives it."""
    found = {name: array[index] for name, array in arrays.items()}
    if fixed is None:
        return found
    mission = found["mission"]
    for name, array in fixed.items():
        if name in ("sight", "distances", "manhole_tiles"):
            start, side = fixed["square_starts"][mission], fixed["square_sides"][mission]
            found[name] = np.pad(array[start : start + side**2].reshape(side, side), (0, len(found["zones"]) - side))
        elif not name.startswith("square_"):
            found[name] = array[mission]
    return found | {"mission": np.int32(0)}


def differences(one, other):
    """The names of the arrays in which two graphs differ."""
    assert list(one) == list(other)
    return [
        name for name in one if one[name].shape != other[name].shape or one[name].tobytes() != other[name].tobytes()
    ]


def listed(ids):
    """A row of legal ids, without its padding."""
    found = tuple(ids[ids >= 0].tolist())
    assert (ids[len(found) :] == -1).all()
    return found


def changed(state, change):
    """The state after a change to its position as a save names it. Raises ValueError if the core refuses that."""
    setup, head = state._setup, core.head(state)
    position = setup.position_to_data(state)
    change(position)
    block = setup.position_from_data(position, head["rng"], head["manual"])
    return core.from_bytes(z.State, setup, block, deriving=True)
