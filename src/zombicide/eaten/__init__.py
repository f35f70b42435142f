"""The rules of Eaten by Zombies!, a deck-building game for two to four players with hidden hands."""

from zombicide._eaten.actions import AnyAction
from zombicide._eaten.cards import Bonus, Cards, Price, Swag, Zombie
from zombicide._eaten.events import AnyEvent
from zombicide._eaten.game import Game
from zombicide._eaten.view import PlayerView, Prompt, View
from zombicide.eaten import actions, events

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
