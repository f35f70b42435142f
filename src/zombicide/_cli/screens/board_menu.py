"""The choices of Zombicide under their headings, each with what it costs or does."""

from zombicide._board.game import Game
from zombicide._cli.screens.menu import Choice, choice_of
from zombicide._engine.records import Action
from zombicide._text.messages import message
from zombicide._words import Words
from zombicide.render.board_choices import board_note

# In the order of the menu.
_GROUPS = (
    (message("Attack"), ("melee", "shoot", "reload")),
    (message("Mission"), ("objective", "crate", "rally", "use", "neutralize", "load", "unload")),
    (message("Move"), ("move", "charge", "jump")),
    (message("Door"), ("open", "close")),
    (message("Cards"), ("search", "eat", "combine", "reorganize", "trade", "pickup", "drop")),
    (message("Car"), ("drive", "enter", "seat", "leave")),
    (message("Skill"), ("heal", "lead", "loud", "shove")),
    (message("Give"), ("give", "entrust")),
    (message("Take"), ("take",)),
    (message("Other"), ()),
)
_GROUP_OF = {kind: place for place, (_, kinds) in enumerate(_GROUPS) for kind in kinds}


def list_choices(game: Game, words: Words) -> list[Choice]:
    grouped = game.prompt is not None and game.prompt.kind in ("action", "trade")

    def place(action: Action) -> int:
        return _GROUP_OF.get(action.kind, len(_GROUPS) - 1) if grouped else 0

    ordered = sorted(game.legal_actions(), key=lambda action: (place(action), action.kind in ("pass", "done")))
    return [
        annotated_choice(game, words, action)._replace(group=words.say(_GROUPS[place(action)][0]) if grouped else "")
        for action in ordered
    ]


def annotated_choice(game: Game, words: Words, action: Action) -> Choice:
    note = board_note(game, action, words._glossary)
    return choice_of(action, words, words.say(note.text), risky=note.risky)
