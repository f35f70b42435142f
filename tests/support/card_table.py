"""Lay out a situation of the card game, play it with dictated cards, and look at the table::

table = CardTable(survivor("fight5 5*hide"), survivor(), horde=[2])
table.play("fight, play fight5, done")
assert table.prompt.budget == 5
"""

import pytest

import zombicide as z
from zombicide import eaten

SWAG = {
    **{f"fight{n}": {"cost": n, "fight": n} for n in (4, 5, 6, 9)},
    **{f"flee{n}": {"cost": n, "flee": n} for n in (4, 5, 9)},
    "loud_gun": {"cost": 4, "fight": 6, "scavenge": -2, "tags": ["gun"]},
    "wrecker": {"cost": 4, "fight": 2, "scavenge": -9},
    "map": {"cost": 2, "draw": 2, "scavenge": 3},
    "ammo": {"cost": 2, "fight": 1, "bonus": {"to": "fight", "amount": 2, "tag": "gun"}},
    "pistol": {"cost": 2, "fight": 1, "tags": ["gun"], "bonus": {"to": "scavenge", "tag": "gun"}},
    "convoy": {"cost": 2, "flee": 1, "tags": ["car"], "bonus": {"to": "flee", "amount": 3, "tag": "car"}},
    "helmet": {"cost": 2, "flee": 1, "protect": 2},
    "cannon": {"cost": 2, "fight": 9, "draw": 1, "price": {"discard": 2}},
    "bomb": {"cost": 1, "fight": 9, "price": {"lose": True}},
    "pantry": {"cost": 2, "scavenge": 2},
    "grab": {"cost": 3, "steal": True, "price": {"discard": 1}},
    "thief": {"cost": 2, "fight": 1, "steal": True},
    **{
        effect: {"cost": 2, "fight": 2, "flee": 9, "horde": effect}
        for effect in ("discard_oldest", "discard_newest", "reverse", "reveal")
    },
}
#: The tests' own cards, so that the standard ones can be rebalanced freely.
CARDS = eaten.Cards.from_dict({"name": "Tests", "swag": SWAG})

_OPTIONS = ("first", "max_rounds", "cleanup_before_losses", "zombie_turn_decay", "chance", "seed")


def pile(text):
    """Names from words like ``"2*hide Z4"``, sorted."""
    words = [word.rpartition("*") for word in text.split()]
    return sorted(name.replace("Z", "zombie_") for count, _, name in words for _ in range(int(count or 1)))


def survivor(hand="6*hide", deck="12*hide", discards="", **entry):
    return {"hand": pile(hand), "deck": pile(deck), "discards": pile(discards)} | entry


def zombie(hand="", threats=(), **entry):
    return {"status": "zombie", "hand": pile(hand), "threats": threats} | entry


class CardTable:
    """A game under manual chance, where a deck of one kind of card deals itself.

    Keywords are options of the game or keys of the position. With a ``horde`` it begins at the choice to fight or flee.
    """

    def __init__(self, *players, **keys):
        options = {"chance": "manual", "seed": 0} | {key: keys.pop(key) for key in _OPTIONS if key in keys}
        usual = {"step": "mode" if "horde" in keys else "start", "supply": {"hide": 5, "fight4": 1, "flee5": 2}}
        self.game = eaten.Game(cards=CARDS, position={"players": players} | usual | keys, **options)

    def play(self, actions):
        self.game.apply_all(actions.split(", "))
        return self

    def refuses(self, action, code, words=""):
        with pytest.raises(z.IllegalAction, match=words or None) as caught:
            self.game.apply(action)
        assert caught.value.code == code

    def told(self, kind):
        return [event for event in self.game.events() if event.kind == kind]

    @property
    def asks(self):
        return self.prompt.kind, self.prompt.player

    @property
    def legal(self):
        return ", ".join(map(str, self.game.legal_actions()))

    @property
    def verdict(self):
        """The latest result, its budget, and the cards to lose."""
        event = self.told("horde_faced")[-1]
        return event.result, event.budget, event.losses

    def __getitem__(self, seat):
        """A seat as it sees itself."""
        return self.game.view(seat).players[seat]

    def __getattr__(self, name):
        return getattr(self.game.view(), name)
