"""Evaluators, small positions and exact answers, for the tests of BatchSearch."""

from random import Random
from zlib import crc32

import numpy as np
from support.positions import after, row
from support.table import Table, at, do, grid

import zombicide as z
from zombicide.envs import Batch


def constant(value=0.5):
    return lambda leaves: (np.zeros(leaves.legal_ids.shape, np.float32), np.full(len(leaves.to_act), value, np.float32))


def made_up_evaluation(observation, width):
    """Logits and a value that follow from the observation alone, the same on every platform."""
    arrays = observation.values() if isinstance(observation, dict) else [observation]
    rng = Random(crc32(b"".join(array.tobytes() for array in arrays)))
    value = rng.random()
    return [3 * rng.random() for _ in range(width)], value


def made_up(leaves):
    seen, (size, width) = leaves.observations, leaves.legal_ids.shape
    rows = [made_up_evaluation(row(seen, i) if isinstance(seen, dict) else seen[i], width) for i in range(size)]
    return tuple(map(np.array, zip(*rows, strict=True)))


def same_results(one, other):
    return all(map(np.array_equal, one, other))


def under_way(mission="downtown", size=8, steps=40, seed=1, **options):
    """A batch whose games have gone their own ways."""
    batch = Batch(mission, size, seed=seed, **options)
    for _ in range(steps):
        batch.step(batch.random_actions())
    return batch


def errand():
    """Nothing here is left to chance. Ann has two rounds to fetch both objectives."""
    layout, objectives = grid("a b c", "d e f"), [{"zone": "b"}, {"zone": "f"}]
    return Table(layout, ann=at("e"), objectives=objectives, goals=[do("take_objectives")]).game.mission


def errand_columns():
    """The bytes of its observation that say where things are. A recording from these outlasts changes to the others."""
    parts = z.Game(errand(), seed=0).state.encoding_spec("flat").parts
    names = "survivor_zones", "objectives", "noise"
    return [column for name in names for column in range(parts[name].start, parts[name].stop)]


def errand_positions():
    game, states = z.Game(errand(), seed=0, max_rounds=2), []
    for actions in [], ["move b"], ["objective", "move c"]:
        game.apply_all(actions)
        states.append(game.state)
    return states


def exact_values(state):
    """By expectimax, what each legal id is worth to the seat to act. Every seat sees all, and plays for itself."""
    known = {}

    def worth(state):
        if (key := state.key()) not in known:
            if state.is_over:
                known[key] = np.array(state.returns())
            elif state.to_act == z.CHANCE:
                known[key] = sum(odds * worth(after(state, id)) for id, odds in state.chance_outcomes())
            else:
                known[key] = max((worth(after(state, id)) for id in state.legal_ids()), key=lambda v: v[state.to_act])
        return known[key]

    manual = state.with_chance("manual")
    return np.array([worth(after(manual, id))[state.to_act] for id in manual.legal_ids()])
