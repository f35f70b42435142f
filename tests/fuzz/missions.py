"""Mission files, and the card game's positions. Whatever is accepted must play."""

import json
import random
from functools import cache
from pathlib import Path

from fuzz.exercise import exercise, moments
from fuzz.mutation import Choices, damage, damaged_file, rename
from support.games import EVERYTHING
from support.random_effects import random_scripted_mission
from support.random_missions import random_mission, random_mixed_mission

import zombicide as z
from zombicide import eaten

PILES = "hand", "deck", "discards"
FILES = [EVERYTHING] * 4 + sorted((Path(z.__file__).parent / "missions" / "data").glob("*.toml"))


@cache
def sound_missions():
    shipped = [z.Mission.load(path).to_dict() for path in FILES]
    generators = random_mission, random_mixed_mission, random_scripted_mission
    made = [generate(random.Random(seed)) for generate in generators for seed in range(16)]
    return [json.dumps(mission) for mission in shipped + made]


def as_position(state):
    seats, view = state._setup.position_to_data(state)["seats"].values(), state.view()
    players = [
        {"status": seen.status, "threats": seen.threats} | {pile: seat.get(pile, {}) for pile in PILES}
        for seat, seen in zip(seats, view.players, strict=True)
    ]
    return {"players": players, "round": view.round, "horde": view.horde, "supply": dict(view.supply)}


@cache
def sound_positions():
    return [json.dumps(as_position(state)) for state in moments(-1)[1]]


def damaged(rng, sound):
    data = json.loads(rng.choice(sound))
    if rng.random() < 0.15:
        return rename(rng, data)
    damage(rng, data, json.loads(rng.choice(sound)))
    return data


def start(mission, rng):
    """A game of the mission, unless its team does not suit the number of players."""
    options = {"seed": rng.randrange(256), "chance": rng.choice(["auto", "manual", "table"])}
    options["track"] = rng.choice(["all", "all", "all", "zombies"])
    return z.Game(mission, players=1 if mission.survivors else rng.randint(1, 6), **options)


def attempt(data):
    rng = Choices(data)
    way = rng.randrange(8)
    try:
        if way == 0:
            game = eaten.Game(position=damaged(rng, sound_positions()), seed=1, chance=rng.choice(["auto", "manual"]))
        elif way == 1:
            game = start(z.Mission.loads(data[1:]), rng)
        elif way == 2:
            game = start(z.Mission.loads(damaged_file(rng, rng.choice(FILES).read_text("utf-8"))), rng)
        else:
            game = start(z.Mission.from_dict(damaged(rng, sound_missions())), rng)
    except z.ZombicideError as refusal:
        assert str(refusal).replace("\n", "").isprintable()
        return
    if way:
        assert z.Mission.from_dict(game.mission.to_dict()) == game.mission
        assert z.Mission.loads(game.mission.dumps()) == game.mission
        assert all(warning.isprintable() for warning in game.mission.warnings)
    exercise(game, rng, steps=3)
