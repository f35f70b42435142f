"""Edits, damaged by their structure. One that is refused changes nothing, and any other leaves a game that plays."""

from fuzz.exercise import SETUPS, exercise, moments
from fuzz.mutation import Choices, damage
from support.games import EDITABLE
from support.random_effects import random_edit

import zombicide as z
from zcore.state import broken_invariant

#: Random edits are made for random missions.
BOARD_GAMES = [index for index, which in enumerate(SETUPS) if which not in ("eaten", "everything", "downtown")]


def attempt(data):
    rng = Choices(data)
    states = moments(rng.choice(BOARD_GAMES))[1]
    game = z.Game.from_state(rng.choice([state for state in states if state.prompt_kind in EDITABLE] or states))
    for _ in range(3):
        edit, before = random_edit(rng, game), (game.view(), game.state.key())
        if rng.random() < 0.6:
            damage(rng, edit, random_edit(rng, game))
        try:
            game.edit(*edit)
        except z.IllegalAction as refusal:
            assert str(refusal).replace("\n", "").isprintable()
            assert (game.view(), game.state.key()) == before
        assert broken_invariant(game.state) is None
    exercise(game, rng, steps=1)
