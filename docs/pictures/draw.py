"""Draws the pictures in the README and the manual: ``python docs/pictures/draw.py``."""

import random
from pathlib import Path

import zombicide as z
from zombicide import render

SEED, ROUND = 93, 4
#: Careless play spreads the team over the board, which makes a better picture than careful play does.
APPETITE = {"objective": 500, "melee": 200, "open": 100, "shoot": 50, "search": 30, "move": 15}


def middle_of_a_game(seed: int) -> z.Game:
    game, rng = z.Game("downtown", players=2, seed=seed), random.Random(seed)
    while not game.is_over and not ((view := game.view()).round >= ROUND and view.active and any_noise(view)):
        actions = game.legal_actions()
        game.apply(rng.choices(actions, [APPETITE.get(action.kind, 1) for action in actions])[0])
    return game


def any_noise(view: z.View) -> bool:
    return any(zone.noise_tokens for zone in view.zones.values())


if __name__ == "__main__":
    game = middle_of_a_game(SEED)
    picture = render.svg(game, sight=game.view().survivors[game.view().active].zone, routes=True)
    tiles = render.svg(z.Mission.load("getaway"), tiles=True)
    for name, drawing in ("downtown.svg", picture), ("tiles.svg", tiles):
        Path(__file__).with_name(name).write_text(drawing + "\n", encoding="utf-8")
