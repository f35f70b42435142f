"""Random games over many missions, for tests of what must hold at every prompt."""

import json
import random
from functools import cache
from itertools import islice
from pathlib import Path

from support.random_effects import random_edit, random_scripted_mission
from support.random_missions import random_mission, random_mixed_mission
from support.random_programs import random_program
from support.second_table import random_second_mission

import zombicide as z
from zombicide import eaten, saves

EVERYTHING = Path(__file__).parents[1] / "missions" / "everything.toml"
SIEGE = Path(__file__).parents[1] / "language" / "siege.toml"
#: Seeds of random missions, then the test mission with every key, then the library's own.
MISSIONS = [*range(16), "everything", *(name for name in z.mission_names() if not z.Mission.load(name).source)]
EDITABLE = ("action", "activate", "table")


def mixed(count):
    """Names for :func:`new_game`, of random missions with packs and content of their own."""
    return [f"mixed-{seed}" for seed in range(count)]


def scripted(count):
    """Likewise, of random missions with triggers and effects."""
    return [f"scripted-{seed}" for seed in range(count)]


def programs(count):
    """Likewise, of random missions that use the whole language."""
    return [f"program-{seed}" for seed in range(count)]


def seconds(count):
    """Likewise, of random missions of the second edition, for 1 to 6 players in turn."""
    return [f"second-{seed}" for seed in range(count)]


@cache
def mission_of(which):
    if str(which).startswith("second-"):
        return z.Mission.from_dict(random_second_mission(random.Random(which), 1 + int(which.split("-")[1]) % 6))
    if which == "siege":
        return z.Mission.load(SIEGE)
    if str(which).startswith("program-"):
        return z.Mission.from_dict(random_program(random.Random(which)))
    if str(which).startswith("scripted-"):
        return z.Mission.from_dict(random_scripted_mission(random.Random(which)))
    if str(which).startswith("mixed-"):
        return z.Mission.from_dict(random_mixed_mission(random.Random(which)))
    if isinstance(which, int):
        return z.Mission.from_dict(random_mission(random.Random(which)))
    return z.Mission.load(EVERYTHING if which == "everything" else which)


def new_game(which, seed=0, chance=None, max_rounds=6, **options):
    """One of MISSIONS, a name from above, or ``"eaten"``. Unless ``chance`` says, about a third are manual."""
    chance = chance or random.Random(f"{which} {seed}").choice(["auto", "auto", "manual"])
    if which == "eaten":
        return eaten.Game(3, seed=seed, chance=chance, max_rounds=max_rounds)
    return z.Game(mission_of(which), seed=seed, chance=chance, max_rounds=max_rounds, **options)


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


def moves(game, seed=0, edits=0.3):
    """Yields answers until the game is over, and in their place, so often where it can be, lists of effects."""
    rng = random.Random(seed)
    while not game.is_over:
        if game.prompt.kind in EDITABLE and rng.random() < (0.8 if game.prompt.kind == "table" and edits else edits):
            yield random_edit(rng, game)
        else:
            yield lively_choice(game, rng)


def make_move(game, move):
    """The events of an answer or an edit. A refused edit has none."""
    if not isinstance(move, list):
        return game.apply(move)
    try:
        return game.edit(*move)
    except z.IllegalAction:
        return ()


def play_with_edits(game, seed=0):
    """As :func:`play_out`, for a scripted mission, with random edits between the answers."""
    yield game
    for move in moves(game, seed):
        if make_move(game, move):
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


def through_names(state):
    """A state under manual chance, as it comes back from the position that a save would hold."""
    snapshot = saves.Snapshot.of(saves.Waypoint(0, state))
    snapshot.position = json.loads(json.dumps(snapshot.position))
    return snapshot.waypoint(state._setup, 1).state


def positions(game, steps, edits=0):
    """Yields at every prompt, for so many steps."""
    yield game.state
    for move in islice(moves(game, edits=edits), steps):
        make_move(game, move)
        yield game.state


def answers(game):
    return [event.action for event in game.events() if event.kind == "answered"]
