"""zombicide.dice, against icepool."""

import icepool
import numpy as np
import pytest
from pytest import approx

import zombicide as z
from zombicide import dice


@pytest.mark.parametrize("accuracy", range(1, 7))
@pytest.mark.parametrize("count", [0, 1, 2, 5, 14, 60])
def test_the_odds_are_icepools(count, accuracy):
    die = count @ icepool.d6.map(lambda face: int(face >= accuracy))
    assert dice.hit_odds(count, accuracy) == approx(
        [float(die.probability(n)) for n in range(count + 1)], abs=0, rel=1e-9
    )
    for hits in range(count + 2):
        assert dice.at_least(hits, count, accuracy) == approx(float(die.probability(">=", hits)))


def test_the_published_values():
    assert dice.hit_odds(2, 3)[2] == approx(4 / 9)
    assert dice.at_least(2, dice=5, accuracy=5) == approx(131 / 243)


def test_rolls_follow_the_odds():
    hits = dice.roll(5, 5, 200_000, seed=1)
    assert np.bincount(hits) / hits.size == approx(dice.hit_odds(5, 5), abs=0.005)


def test_a_seed_gives_the_same_rolls_in_any_shape():
    out = np.full((10, 10), -1, np.int32)
    assert dice.roll(6, 4, seed=7, out=out) is out
    assert (out == dice.roll(6, 4, (10, 10), seed=7)).all()
    assert (out.ravel() == dice.roll(6, 4, 100, seed=7)).all()
    assert (out.ravel() != dice.roll(6, 4, 100, seed=8)).any()
    assert (dice.roll(6, 4, 100) != dice.roll(6, 4, 100)).any()
    assert dice.roll(6, 4, 0).shape == (0,)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"dice": -1}, "dice must be"),
        ({"dice": 10**30}, "dice must be"),
        ({"accuracy": 7}, "accuracy must be"),
        ({"accuracy": "4"}, "accuracy must be"),
        ({"size": None}, "give size"),
        ({"size": -1}, "size must be"),
        ({"size": (2**40, 2**40)}, "does not fit"),
        ({"seed": 0.5}, "seed must be"),
        ({"out": [0] * 4}, "out must be"),
        ({"out": np.zeros(4)}, "out must be"),
        ({"out": np.zeros(8, np.int32)[::2]}, "out must be"),
        ({"out": np.frombuffer(bytes(16), np.int32)}, "out must be"),
        ({"out": np.zeros(5, np.int32)}, "has the shape"),
    ],
)
def test_bad_arguments_are_named(keys, words):
    with pytest.raises(z.ZombicideError, match=words):
        dice.roll(**{"dice": 2, "accuracy": 4, "size": 4} | keys)
