"""The card game's words, in the order of the core's numbers. ``make codes`` writes its enumerations from these."""

from typing import get_args

from zombicide._eaten import actions, cards, events, limits, view
from zombicide._engine.codes import Numbering, classes_in, verbs_in
from zombicide._engine.records import Event

VERBS = verbs_in(actions, first_of_chance=actions.Deal)
EVENTS = Numbering(classes_in(events, Event))
PROMPTS = Numbering([None, *get_args(view.PromptKind)])
PLACES = Numbering(get_args(events.Place))
RESULTS = Numbering(["pending", *get_args(events.Result)])
MODES = Numbering(["undecided", "fighting", "fleeing"])
VALUES = Numbering(get_args(cards.ValueName))
HORDE_EFFECTS = Numbering([None, *get_args(cards.HordeChange)])
LOSS_SOURCES = Numbering(get_args(actions.LossSource))
DECAYS = Numbering(["horde", "none", "threat"])

#: Where a game can stand, and what its position's "owed" counts there. Saves hold these names.
OWED_AT_STAGE = {
    "choosing_piles": "piles",
    "dealing_hands": "",
    "starting_turn": "",
    "revealing": "",
    "adding": "",
    "choosing_mode": "",
    "playing": "",
    "paying": "cards to discard",
    "drawing": "cards to draw",
    "stealing": "",
    "luring": "",  # a card's effect reveals a zombie
    "buying": "cards to lose",
    "losing": "cards to lose",
    "losing_from_deck": "cards to lose",
    "shedding": "cards to discard for a level 1 threat",
    "refilling": "",
    "zombie_drawing": "zombies drawn this turn",
    "zombie_deciding": "zombies drawn this turn",
    "threatening": "",
    "returning": "1 if a threat was played",
}
STAGES = Numbering(OWED_AT_STAGE)

LEVELS = len(cards.ZOMBIE_LEVELS)
MAX_KINDS = LEVELS + limits.MAX_SWAG + 1  # with one to spare, which makes a Pile whole words
