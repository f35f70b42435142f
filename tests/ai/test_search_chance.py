"""In the board game's simulations, chance is fair, and two lines of play with one seed meet the same luck."""

from collections import Counter

import zombicide as z
from zcore.recording import begin, generated_answers, play

SEARCH_CHANCE = 128
SETUP = z.Game(
    z.Mission.loads("""
    goals = [{ kind = "survive", rounds = 5 }]
    survivors = [{ name = "ann", zone = "s1", hands = ["pistol"] }]
    zombies = [{ zone = "s2", walker = 9 }]
    spawns = [{ zone = "s5" }, { zone = "s6" }]
    board = { grid = "s1 s2 s3 s4 s5 s6" }
    """)
).state._setup


def luck(seed, mode, *actions):
    """What chance answers during each of the actions."""
    state, _ = begin(z.State, SETUP, seed, mode)
    answers = [generated_answers(play(state, state.action_id(action))) for action in actions]
    return [tuple(str(SETUP.actions[id]) for id in ids) for ids in answers]


def share_with_the_same_cards(mode):
    same = [luck(seed, mode, "pass")[-1] == luck(seed, mode, "shoot s2 pistol", "pass")[-1] for seed in range(100)]
    return sum(same) / len(same)


def test_a_roll_does_not_change_the_zombie_cards_that_follow():
    assert share_with_the_same_cards(SEARCH_CHANCE) == 1
    assert share_with_the_same_cards(0) < 0.2


def test_rolls_are_fair_and_independent():
    pairs = Counter(tuple(luck(seed, SEARCH_CHANCE, *["shoot s2 pistol"] * 2)) for seed in range(2000))
    assert len(pairs) == 4
    assert all(430 < count < 570 for count in pairs.values())
