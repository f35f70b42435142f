"""Pins the behavior of both games, so that tuning cannot change a rule, and a seed means one game on every platform.

A figure here changes only with a rule or a shipped card. Say which in the commit.
"""

import zlib

import pytest

import zombicide as z
from zombicide import eaten

GAMES = {
    "downtown": lambda **options: z.Game("downtown", **options),
    "rulebook": lambda **options: z.Game("downtown", players=2, rules=z.Rules.rulebook(), **options),
    "eaten": lambda **options: eaten.Game(players=3, max_rounds=50, **options),
}
PERFT = {
    "downtown": [4, 16, 75, 343, 2980, 22314],
    "rulebook": [3, 30, 764, 18991, 460575, 2766197],
    "eaten": [1, 2, 6, 17, 64, 131],
}
SIGNATURES = {"downtown": 675303018, "rulebook": 4029586971, "eaten": 3058383136}


def perft(state, depth):
    """The number of ways to give so many answers, chance's included."""
    if depth == 1:
        return len(state.legal_ids())
    total = 0
    for id in state.legal_ids():
        child = state.copy()
        child.step(id)
        total += perft(child, depth - 1)
    return total


def midgame(name):
    state = GAMES[name](seed=3).state
    state.rollout(max_steps=45)
    return state.with_chance("manual")


def signature(name):
    """A checksum of every list of legal actions, and every ending, in 150 games."""
    checksum = 0
    for seed in range(150):
        state = GAMES[name](seed=seed).state
        while not state.is_over:
            legal = sorted((str(state.action(id)), id) for id in state.legal_ids())
            checksum = zlib.crc32(repr([notation for notation, _ in legal]).encode(), checksum)
            state.step(legal[checksum % len(legal)][1])
        checksum = zlib.crc32(f"{state.outcome.reason} {state.view().round}".encode(), checksum)
    return checksum


@pytest.mark.parametrize("name", GAMES)
def test_perft(name):
    assert [perft(midgame(name), depth) for depth in range(1, 7)] == PERFT[name]


@pytest.mark.parametrize("name", GAMES)
def test_playthrough_signature(name):
    assert signature(name) == SIGNATURES[name]
