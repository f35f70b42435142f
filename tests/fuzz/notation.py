"""Actions as text and as data, at every kind of prompt of both games."""

from fuzz.exercise import some_moments
from fuzz.mutation import NUMBERS, WORDS, Choices, damage, damaged_text

import zombicide as z


def some_action(rng, game, data):
    known = [action for action in rng.choices(game._setup.actions, k=6) if action] + [*game.legal_actions()[:20]]
    action, other = rng.choices(known or ["done"], k=2)
    how = rng.randrange(6)
    if how == 0:
        return data.decode(rng.choice(["utf-8", "latin-1"]), "surrogateescape")
    if how == 1:
        return damaged_text(rng, str(action))
    if how == 2 and known:
        fields = action.to_dict()
        damage(rng, fields, other.to_dict())
        return fields
    if how == 3:
        return action
    words = str(action).split()
    strangers = rng.choice([WORDS, NUMBERS, " ".join(map(str, known)).split() or WORDS])
    at = rng.randint(0, len(words))
    words[at : at + rng.randrange(2)] = [str(rng.choice(strangers))] * rng.choice([0, 1, 1, 1])
    return rng.choice([" ", "  ", "\t", "\u00a0"]).join(rng.choice([str, str.upper])(word) for word in words)


def attempt(data):
    rng = Choices(data)
    kind, state, _ = some_moments(rng)
    game = kind.from_state(state)
    for _ in range(4):
        action, before = some_action(rng, game, data), (game.revision, game.state.key())
        expected = game.why_not(action)
        try:
            game.apply(action)
        except z.IllegalAction as refusal:
            assert (refusal.code, str(refusal)) == (expected.code, str(expected))
            assert str(refusal).isprintable()
            assert len(str(refusal)) < 2000
            assert (game.revision, game.state.key()) == before
        else:
            assert expected is None
