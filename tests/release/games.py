"""Sets up the recorded games, and takes digests of all that a program can learn from them."""

import zombicide as z
from release.recordings import FILES, digest
from zombicide import eaten

#: In a shape, this key stands for every key of a table whose keys are names, such as a view's zones.
EVERY_KEY = "*"
#: The kinds of event that the release did not tell.
NEW_EVENTS = {"nothing_found", "abominations_counted", "hand_deduced"}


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


def shape_name(record):
    """Such as ``"dice_rolled event"``. The two games keep their shapes apart."""
    if isinstance(record, z.Event | z.Action):
        return f"{record.kind} {'event' if isinstance(record, z.Event) else 'action'}"
    return "view"


def trimmed(data, shape):
    """The data with only the keys of the shape, which is a tree of the keys that the release had."""
    if not shape or not isinstance(data, list | dict):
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
        return trimmed(record.to_dict(), self.shapes.get(shape_name(record)))

    def released_events(self, events):
        return [event for event in events if event.kind not in NEW_EVENTS]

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
                [self.released_keys(action) for action in sorted(game.legal_actions(), key=str)],
            ],
            "events": [
                [[self.released_keys(event) for event in self.released_events(story)] for story in stories],
                [event.kind for event in self.released_events(returned)],
            ],
            "views": [self.released_keys(game.view(viewer)) for viewer in viewers],
        }
        return {name: digest(data) for name, data in found.items()}


def _choices(state):
    odds = {str(state.action(id)): round(probability, 9) for id, probability in state.chance_outcomes()}
    return [state.to_act, sorted(str(state.action(id)) for id in state.legal_ids()), odds, list(state.returns())]


def describe_loaded(game, shapes, next_answers):
    """What a save holds: the position, the story, and the dice and cards to come."""
    facts = {"seed": str(game.seed), "revision": game.revision, "can_undo": game.can_undo}
    watcher = Watcher(game, shapes)
    return facts | {"opened": watcher.play([]), "played_on": watcher.play(next_answers)}
