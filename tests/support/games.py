"""Random games over many missions, for tests of what must hold at every prompt."""

import random
from pathlib import Path

from support.random_missions import random_mission, random_mixed_mission

import zombicide as z
from zombicide import eaten

EVERYTHING = Path(__file__).parents[1] / "missions" / "everything.toml"
#: Seeds of random missions, then the test mission with every key, then the shipped ones.
MISSIONS = [*range(16), "everything", *z.mission_names()]


def mixed(count):
    """Names for :func:`new_game`, of random missions with packs and content of their own."""
    return [f"mixed-{seed}" for seed in range(count)]


def mission_of(which):
    if str(which).startswith("mixed-"):
        return z.Mission.from_dict(random_mixed_mission(random.Random(which)))
    if isinstance(which, int):
        return z.Mission.from_dict(random_mission(random.Random(which)))
    return z.Mission.load(EVERYTHING if which == "everything" else which)


def new_game(which, seed=0, chance=None, max_rounds=6):
    """One of MISSIONS or mixed(), or ``"eaten"``. Unless ``chance`` says, about a third are manual."""
    chance = chance or random.Random(f"{which} {seed}").choice(["auto", "auto", "manual"])
    if which == "eaten":
        return eaten.Game(3, seed=seed, chance=chance, max_rounds=max_rounds)
    return z.Game(mission_of(which), seed=seed, chance=chance, max_rounds=max_rounds)


def lively_choice(game, rng):
    """A kind of action first, then one of that kind, so that rare kinds get their turn. Dull ones are thrown back."""
    legal = game.legal_actions()
    kinds = sorted({action.kind for action in legal})
    (kind,) = rng.choices(kinds, [0.15 if kind in ("pass", "noise", "trade") else 1 for kind in kinds])
    return rng.choice([action for action in legal if action.kind == kind])


def play_out(game, seed=0):
    """Plays the game to its end, and yields at every prompt and once it is over."""
    rng = random.Random(seed)
    yield game
    while not game.is_over:
        game.apply(lively_choice(game, rng))
        yield game


def everything_about(game):
    """All that a caller can learn, the coming dice included."""
    future = game.state
    future.rollout("random", 40)
    return (
        game.view(0),
        game.events(player=0),
        game.seed,
        game.can_undo,
        game.legal_actions(),
        game.state.key(),
        future.key(),
    )
