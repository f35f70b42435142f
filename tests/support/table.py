"""Lay out a small situation, play it with dictated dice and cards, and look at the table::

table = Table(ROAD, ann=at("s1", "pistol"), zombies={"s2": "2W 1F"})
table.play("shoot s2 pistol, hits 1")
assert table.zombies == {"s2": "1W 1F"}
assert table["ann"].xp == 1
"""

from types import SimpleNamespace

import pytest

import zombicide as z

FIGURES = {"W": "walker", "R": "runner", "F": "fatty", "A": "abomination"}


def grid(*rows, rooms="", openings="", walls="", closed="", opened=""):
    """A map. ``rooms`` is a list of words; the other keywords are lists of pairs, like ``"s1-shop shop-store"``."""

    def pairs(text):
        return [word.split("-") for word in text.split()]

    return {
        "board": {"grid": "\n".join(rows), "rooms": rooms.split(), "openings": pairs(openings), "walls": pairs(walls)},
        "doors": [{"between": between, "open": False} for between in pairs(closed)]
        + [{"between": between, "open": True} for between in pairs(opened)],
    }


ROAD = grid("s1 s2 s3 s4 s5 s6")
RING = grid(
    "nw n  ne",
    "w  .  e",
    "sw s  se",
)
OPEN_SHOP = grid("store shop s1 s2 s3", rooms="store shop", openings="store-shop", opened="shop-s1")
SHUT_SHOP = grid("store shop s1 s2 s3", rooms="store shop", openings="store-shop", closed="shop-s1")


def figures(group):
    """Counts by type, from words like ``"2W 1F 3*dog"``."""
    words = [word.split("*") if "*" in word else (word[:-1], FIGURES[word[-1]]) for word in group.split()]
    return {zombie: int(count) for count, zombie in words}


def at(zone, hands="", reserve="", skills="", **entry):
    """A survivor on foot, with exactly these cards and skills, each given as a list of words."""
    return {"zone": zone, "hands": hands.split(), "reserve": reserve.split(), "skills": skills.split()} | entry


def riding(car, seat, *cards, **entry):
    """A survivor in a car; the rest is as for :func:`at`."""
    return {key: value for key, value in at(None, *cards, car=car, seat=seat, **entry).items() if key != "zone"}


def do(kind, **keys):
    """An effect, a goal or what a trigger waits for, as a file has it."""
    return {"kind": kind} | keys


def trigger(when, *effects, **keys):
    """Without effects it only tells, so that a test can count its firings."""
    return {"when": when, "effects": [*effects] or [do("tell", text="Now.")]} | keys


class Table:
    """A game under manual chance, unless ``options`` has other arguments for the game.

    The keywords ann, bob, cat, dan and eve, and the roster's names, seat survivors in that order, each with a player of
    their own unless the entry says otherwise. ``zombies`` is like ``{"s2": "2W 1F 3*dog"}``, ``noise`` like
    ``{"s2": 3}``, ``spawns`` a list of words, ``deck`` the equipment counts, ``cards`` the zombie cards and ``types``
    the mission's own types of zombie. Any other keyword goes into the mission as it is.
    """

    NAMES = ("ann", "bob", "cat", "dan", "eve", "amy", "doug", "josh", "ned", "phil", "wanda")

    def __init__(self, layout, *, zombies=(), noise=(), spawns="", deck=None, cards=None, types=None, **keys):
        self.options_of_game = {"chance": "manual"} | keys.pop("options", {})
        if types:
            keys["content"] = keys.get("content", {}) | {"zombies": types}
        team = [{"name": name} | keys.pop(name) for name in list(keys) if name in self.NAMES]
        mission = {
            **layout,
            "survivors": [{"player": seat} | entry for seat, entry in enumerate(team)],
            "zombies": [{"zone": zone} | figures(group) for zone, group in dict(zombies).items()],
            "noise": [{"zone": zone, "tokens": tokens} for zone, tokens in dict(noise).items()],
            "spawns": [{"zone": zone} for zone in spawns.split()],
            "decks": {name: pile for name, pile in (("equipment", deck), ("zombie", cards)) if pile is not None},
            **keys,
        }
        self.game = z.Game(z.Mission.from_dict(mission), **self.options_of_game)

    def vary(self, **keys):
        """Start again with these keys of the mission replaced, written as in a mission file."""
        self.game = z.Game(self.game.mission.replace(**keys), **self.options_of_game)
        return self

    def play(self, actions):
        """Apply actions, given in notation with commas between them."""
        for action in actions.split(","):
            self.game.apply(action.strip())
        return self

    def edit(self, *effects):
        self.game.edit(*effects)
        return self

    def refusal(self, action):
        """The words with which this action is refused. Fails the test if it is accepted, or changes anything."""
        before = self.view
        with pytest.raises(z.IllegalAction) as caught:
            self.game.apply(action)
        assert self.view == before
        return str(caught.value)

    def allows(self, action):
        return self.game.why_not(action) is None

    def options(self, verb=""):
        """All the legal actions in notation; or, given a verb, what may follow it."""
        actions = {str(action) for action in self.game.legal_actions()}
        return {action[len(verb) :].strip() for action in actions if not verb or action.split()[0] == verb}

    def told(self, kind):
        return [event for event in self.game.events() if event.kind == kind]

    @property
    def fired(self):
        """The index of each trigger that has fired, in order."""
        return [event.index for event in self.told("trigger_fired")]

    @property
    def lying(self):
        return {zone: entry["items"] for zone, entry in self.view["zones"].items() if entry["items"]}

    def __getitem__(self, name):
        return SimpleNamespace(**self.view["survivors"][name])

    @property
    def view(self):
        return self.game.view().to_dict()

    @property
    def asks(self):
        """The pending prompt's kind; then, unless chance must answer, its player and survivor."""
        prompt = self.view["prompt"]
        return prompt["kind"] if prompt["player"] is None else (prompt["kind"], prompt["player"], prompt["survivor"])

    @property
    def odds(self):
        return {str(action): probability for action, probability in self.game.chance_outcomes()}

    @property
    def dice(self):
        """The pending roll as players say it: ``"3 at 5+"``."""
        count = len(self.odds) - 1
        return f"{count} at {7 - round(6 * self.odds[f'hits {count}'] ** (1 / count))}+"

    @property
    def most_hits(self):
        """Those that the most hurt Abomination has taken."""
        return max((hits for zone in self.view["zones"].values() for hits in zone["abomination_hits"]), default=0)

    @property
    def zombies(self):
        letters = {kind: letter for letter, kind in FIGURES.items()}
        groups = {
            zone: " ".join(f"{n}{letters.get(kind, f'*{kind}')}" for kind, n in entry["zombies"].items() if n)
            for zone, entry in self.view["zones"].items()
        }
        return {zone: group for zone, group in groups.items() if group}

    @property
    def noise(self):
        return {zone: entry["noise_tokens"] for zone, entry in self.view["zones"].items() if entry["noise_tokens"]}

    @property
    def deck(self):
        return self.view["decks"]["equipment"]

    @property
    def discards(self):
        return self.view["decks"]["equipment_discards"]

    @property
    def result(self):
        return ("won" if self.game.outcome.won else "lost") if self.game.is_over else None
