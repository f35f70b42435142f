"""Sets up the recorded games, and takes digests of all that a program can learn from them."""

import numpy as np

import zombicide as z
from release.recordings import FILES, digest
from zombicide import eaten
from zombicide.envs import Batch

#: In a shape, this key stands for every key of a table whose keys are names, such as a view's zones.
EVERY_KEY = "*"


def new_game(setup):
    """A game for ``{"mission": ..., **arguments}``. The mission is shipped, a file in ``files/``, or ``"eaten"``."""
    options = dict(setup)
    mission = options.pop("mission")
    if "cards" in options:
        options["cards"] = FILES / options["cards"]
    if "rules" in options:
        options["rules"] = z.Rules.rulebook() if options["rules"] == "rulebook" else z.Rules(**options["rules"])
    if mission == "eaten":
        return eaten.Game(**options)
    return z.Game(FILES / mission if "." in mission else mission, **options)


def describe_ids(state):
    """The number of the players' ids, and for each kind of action its first id and a digest of what its ids mean."""
    kinds = {}
    for id in range(2**16):
        try:
            action = state.action(id)
        except z.ZombicideError:
            if id >= state.num_actions + 2048:  # far past the last of chance's
                break
        else:
            kinds.setdefault(action.kind, []).append([id, str(action), state.action_id(str(action))])
    meanings = " ".join(f"{kind}:{ids[0][0]}:{digest(ids)[:6]}" for kind, ids in kinds.items())
    return {"num_actions": state.num_actions, "meanings": meanings}


def describe_observations(state):
    spec = state.observation_spec
    parts = " ".join(f"{name}:{part.start}:{part.stop}:{list(part.shape)}" for name, part in spec.parts.items())
    return {"version": spec.version, "size": spec.size, "parts": parts}


def shape_name(record):
    """Such as ``"dice_rolled event"``. The two games keep their shapes apart."""
    if isinstance(record, z.Event | z.Action):
        return f"{record.kind} {'event' if isinstance(record, z.Event) else 'action'}"
    return "view"


def trimmed(data, shape):
    """The data with only the keys of the shape, which is a tree of the keys that the release had."""
    if not shape or data is None:
        return data
    if isinstance(data, list):
        return [trimmed(entry, shape) for entry in data]
    if EVERY_KEY in shape:
        return {key: trimmed(value, shape[EVERY_KEY]) for key, value in data.items()}
    return {key: trimmed(data[key], inner) for key, inner in shape.items() if key in data}


class Watcher:
    """Plays answers in a game, and takes digests of what it shows."""

    def __init__(self, game, shapes):
        self.game = game
        self.is_card_game = isinstance(game, eaten.Game)
        self.shapes = shapes["eaten" if self.is_card_game else "zombicide"]
        self.events_seen = 0

    def released_keys(self, record):
        # A kind of event that the release lacked stays whole, and so changes the digest.
        return trimmed(record.to_dict(), self.shapes.get(shape_name(record)))

    def play(self, answers):
        """Digests of every prompt on the way, of the events since the last call, and of the views at the end."""
        game = self.game
        states, returned = [game.state], []
        for answer in answers:
            returned += game.apply(answer)
            states.append(game.state)
        seats = range(game.players)
        viewers = [None, *seats] if self.is_card_game else [None]
        stories = [game.events(self.events_seen, viewer) for viewer in viewers]
        self.events_seen += len(stories[0])
        found = {
            "legal": [
                [_choices(state) for state in states],
                [self.released_keys(action) for action in game.legal_actions()],
            ],
            "observations": [state.observe(seat).tobytes().hex() for state in states for seat in seats],
            "events": [
                [[self.released_keys(event) for event in story] for story in stories],
                [event.kind for event in returned],
            ],
            "views": [self.released_keys(game.view(viewer)) for viewer in viewers],
        }
        return {name: digest(data) for name, data in found.items()}


def _choices(state):
    odds = [[id, round(probability, 9)] for id, probability in state.chance_outcomes()]
    return [state.to_act, list(state.legal_ids()), odds, list(state.returns())]


def describe_loaded(game, shapes, next_answers):
    """What a save holds: the position, the story, and the dice and cards to come."""
    facts = {"seed": str(game.seed), "revision": game.revision, "can_undo": game.can_undo, "events": len(game.events())}
    watcher = Watcher(game, shapes)
    return facts | {"opened": watcher.play([]), "played_on": watcher.play(next_answers)}


def describe_batch(mission, options):
    """A digest for every 50 steps of a seeded batch, whose games end and begin again on the way."""
    size, digests = 4, []
    with Batch(mission, size, seed=5, max_rounds=3, **options) as batch:
        timestep = batch.reset()
        for start in range(0, 200, 50):
            seen = []
            for step in range(start, start + 50):
                legal = [np.flatnonzero(mask) for mask in timestep.masks]
                timestep = batch.step(np.array([ids[(step * 7 + n) % len(ids)] for n, ids in enumerate(legal)]))
                arrays = ("observations", "masks", "rewards", "terminated", "truncated", "to_act")
                seen += [getattr(timestep, name).tobytes().hex() for name in arrays]
            digests.append(digest([seen, [batch.episode_seed(index) for index in range(size)]]))
    return digests
