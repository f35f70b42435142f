"""Saves of both games and of every format, damaged by their structure and given a checksum that fits."""

import json
import warnings
from functools import cache

from fuzz.exercise import exercise, some_moments
from fuzz.mutation import Choices, damage, damaged_file
from release.recordings import SAVES
from support.games import lively_choice, make_move
from support.random_effects import random_edit

import zombicide as z
from zombicide import saves


@cache
def stored_saves():
    """The texts of the saves that releases wrote, in a list for each format and game."""
    groups = {}
    for path in sorted(SAVES.glob("*/*.json")):
        save = json.loads(text := path.read_text(encoding="utf-8"))
        groups.setdefault((save["format"], save["game"]), []).append(text)
    return list(groups.values())


def two_new_saves(rng):
    kind, state, other = some_moments(rng)
    game = kind.from_state(state)
    for _ in range(rng.choice([0, 0, 0, 3])):
        if not game.is_over:
            game.apply(lively_choice(game, rng))
    if kind is z.Game and game.mission.name == "Random" and rng.random() < 0.3:
        make_move(game, random_edit(rng, game))
    return game.dumps(), kind.from_state(other).dumps()


def damaged_save(rng):
    texts = two_new_saves(rng) if rng.random() < 0.5 else rng.choices(rng.choice(stored_saves()), k=2)
    if rng.random() < 0.1:
        return damaged_file(rng, texts[0])
    save, donor = map(json.loads, texts)
    del save["checksum"]
    if "start" not in save and "checkpoint" in save and rng.random() < 0.8:
        save |= {"start": save.pop("checkpoint") | {"after": 0}, "opening": [], "log": []}
    # The checkpoint would otherwise win over a damaged start, and the start go unplayed.
    if rng.random() < 0.6:
        save.pop("checkpoint", None)
    part = rng.choice(["whole", "start", "start", "start", "checkpoint", "log"])
    damage(rng, save.get(part, save), donor.get(part, donor))
    if rng.random() < 0.05:
        save.pop("start", None)
        save["seed"] = rng.randrange(256)
    return json.dumps(save | {"checksum": saves.checksum(save) if "format" in save else ""})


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
