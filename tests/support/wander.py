"""Random play that has the core check every position."""

import pickle
import random


def wander(game, steps):
    """Play at random, pickling the position at each step. Loading a pickle runs the core's invariant checks."""
    rng = random.Random(game.seed)
    for _ in range(steps):
        state = game.state
        assert pickle.loads(pickle.dumps(state)).key() == state.key()
        if game.is_over:
            return
        # A verb first, so that the many moves and trades do not crowd out the rest.
        by_verb = {}
        for action in game.legal_actions():
            by_verb.setdefault(action.kind, []).append(action)
        game.apply(rng.choice(rng.choice(list(by_verb.values()))))
