"""Saves of both games, damaged by their structure and given a checksum that fits."""

import json
import warnings

from fuzz.exercise import exercise, some_moments
from fuzz.mutation import Choices, damage, damaged_file
from support.games import lively_choice, make_move
from support.random_effects import random_edit

import zombicide as z
from zombicide import saves


def damaged_save(rng):
    kind, state, other = some_moments(rng)
    game = kind.from_state(state)
    for _ in range(rng.choice([0, 0, 0, 3])):
        if not game.is_over:
            game.apply(lively_choice(game, rng))
    if kind is z.Game and game.mission.name == "Random" and rng.random() < 0.3:
        make_move(game, random_edit(rng, game))
    if rng.random() < 0.1:
        return damaged_file(rng, game.dumps())
    save, donor = json.loads(game.dumps()), json.loads(kind.from_state(other).dumps())
    del save["checksum"]
    # The checkpoint would otherwise win over a damaged start, and the start go unplayed.
    if rng.random() < 0.6:
        save.pop("checkpoint", None)
    part = rng.choice(["whole", "start", "start", "start", "checkpoint", "log"])
    damage(rng, save.get(part, save), donor.get(part, donor))
    if rng.random() < 0.05:
        save.pop("start", None)
        save["seed"] = rng.randrange(256)
    return json.dumps(save | {"checksum": saves.checksum({"format": 2} | save)})


def attempt(data):
    rng = Choices(data)
    text = damaged_save(rng)
    try:
        with warnings.catch_warnings(action="ignore"):
            game = saves.loads(text)
    except z.SaveError as refusal:
        assert str(refusal).isprintable()
        return
    exercise(game, rng, steps=3)
