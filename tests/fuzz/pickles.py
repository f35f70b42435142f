"""The functions that restore a pickle, given forged positions and stories with a checksum that fits.

The pickle format itself is not fuzzed: it can run any code by design.
"""

import zlib
from contextlib import suppress

from fuzz.exercise import exercise, some_moments
from fuzz.mutation import NUMBERS, Choices, damage
from support.games import lively_choice

import zombicide as z

GENERATOR = 8  # bytes at the start of a position, of which any will do


def position_of(state):
    return state.__reduce__()[1][1]


def restore(state, position):
    """The state of this one's setup with that position. Raises SaveError unless it is a sound one."""
    function, (setup, _, _) = state.__reduce__()
    return function(setup, bytes(position), zlib.crc32(position))


def forge(rng, state, donor):
    """Tries many small changes and keeps each that is accepted, so the forgery drifts far from real play."""
    grafts = position_of(donor)
    for _ in range(rng.choice([4, 16, 64])):
        position = bytearray(position_of(state))
        for _ in range(rng.choice([1, 1, 2])):
            at = rng.randrange(GENERATOR, rng.choice([64, 200, len(position)]))
            how = rng.randrange(4)
            if how == 0:
                span = slice(at, at + rng.choice([2, 8, 24, 100, 200]))
                position[span] = grafts[span]
            elif how == 1:
                position[at] ^= 1 << rng.randrange(8)
            else:
                position[at] = rng.choice(NUMBERS if how == 2 else [position[at] - 1, position[at] + 1]) % 256
        with suppress(z.SaveError):
            state = restore(state, position)
    return state


def forge_story(rng, game):
    for _ in range(3):
        if not game.is_over:
            game.apply(lively_choice(game, rng))
    function, (kind, start, end, *story), _ = game.__reduce__()
    damage(rng, story, story)
    return function(kind, start, end, *[*story, None, None, None][:3])


def attempt(data):
    rng = Choices(data)
    kind, state, donor = some_moments(rng)
    if rng.random() < 0.9:
        game = kind.from_state(forge(rng, state, donor))
    else:
        try:
            game = forge_story(rng, kind.from_state(state))
        except z.SaveError:
            return
    exercise(game, rng, steps=2, forged=True)
