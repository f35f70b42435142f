"""Positions of both games as bytes, damaged and given a checksum that fits."""

from zlib import crc32

from fuzz.exercise import exercise, some_moments
from fuzz.mutation import NUMBERS, Choices

import zombicide as z


def damaged_position(rng, state, other):
    body, donor = bytearray(state.to_bytes()[:-4]), other.to_bytes()[:-4]
    in_use = [at for at, byte in enumerate(body) if byte]
    for _ in range(rng.choice([1, 1, 2, 3])):
        at, how = rng.choice(in_use) if rng.random() < 0.6 else rng.randrange(len(body)), rng.randrange(4)
        if how == 0:
            end = min(at + rng.choice([2, 8, 64]), len(body))
            body[at:end] = donor[at:end]
        else:
            body[at] = [body[at] ^ 1 << rng.randrange(8), body[at] + rng.choice([-1, 1]), rng.choice(NUMBERS)][
                how - 1
            ] % 256
    return body + crc32(body).to_bytes(4)


def attempt(data):
    rng = Choices(data)
    kind, state, other = some_moments(rng)
    try:
        state = state.from_bytes(data if rng.random() < 0.02 else damaged_position(rng, state, other))
    except z.SaveError as refusal:
        assert str(refusal).isprintable()
        return
    state.observe(0, encoding="graph")
    exercise(kind.from_state(state), rng, steps=2)
