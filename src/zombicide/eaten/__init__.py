"""The rules of Eaten by Zombies!, a deck-building game for two to four players with hidden hands."""

from zombicide.eaten import actions, events
from zombicide.eaten.actions import AnyAction
from zombicide.eaten.cards import Bonus, Cards, Price, Swag, Zombie
from zombicide.eaten.events import AnyEvent
from zombicide.eaten.game import Game
from zombicide.eaten.view import PlayerView, Prompt, View

__all__ = [
    "AnyAction",
    "AnyEvent",
    "Bonus",
    "Cards",
    "Game",
    "PlayerView",
    "Price",
    "Prompt",
    "Swag",
    "View",
    "Zombie",
    "actions",
    "events",
]
