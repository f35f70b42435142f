"""Words the core's refusals. They are worded from a spectator's view, so none lists a hand or a deck."""

from zombicide._support.records import Action
from zombicide._support.words import counted, display_name
from zombicide.eaten import actions
from zombicide.eaten.cards import ZOMBIE_CARDS, Cards
from zombicide.eaten.view import Prompt, View
from zombicide.errors import IllegalAction, Refusal

_ANSWERS = {
    "add": "add LEVEL or done",
    "mode": "fight or flee",
    "play": "play CARD or done",
    "steal": "steal PLAYER CARD",
    "buy": "buy CARD or done",
    "lose": "lose deck, lose hand CARD or lose discard CARD",
    "discard": "discard CARD, or done if there is no swag in hand",
    "draw": "draw or done",
    "threat": "threat LEVEL",
    "return": "return LEVEL or done",
    "deal": "deal CARD",
}
_NOT_FOR_ZOMBIES = {
    "play": (Refusal.NOT_PLAYABLE, "zombies cannot be played"),
    "buy": (Refusal.SOLD_OUT, "zombies cannot be bought"),
    "lose": (Refusal.NOT_OFFERED, "a zombie can be lost only off the deck"),
    "discard": (Refusal.NOT_OFFERED, "only swag can be discarded"),
    "steal": (Refusal.NOT_OFFERED, "only swag can be stolen"),
}


def word_misspelling(words: list[str]) -> IllegalAction | None:
    """For folded notation that has no id, where an unknown name would be the wrong complaint."""
    if len(words) > 1 and words[0] in _NOT_FOR_ZOMBIES and words[-1] in ZOMBIE_CARDS:
        return IllegalAction(*_NOT_FOR_ZOMBIES[words[0]])
    if words[:1] == ["lose"] and (len(words) != 3 or words[1] == "deck"):
        return IllegalAction(Refusal.MALFORMED, f"a loss should read {_ANSWERS['lose']}")
    return None


def word_refusal(cards: Cards, code: Refusal, action: Action, view: View) -> IllegalAction:
    if view.prompt is None:
        return IllegalAction(code, "the game is over")
    if code == Refusal.WRONG_PROMPT:
        kind = view.prompt.kind
        return IllegalAction(code, f"'{action}' does not answer the {kind} prompt, which takes {_ANSWERS[kind]}")
    return IllegalAction(code, _cause(cards, code, action, view, view.prompt))


def _cause(cards: Cards, code: Refusal, action: Action, view: View, prompt: Prompt) -> str:
    name = getattr(action, "card", None) or f"zombie_{getattr(action, 'level', '')}"
    who, card = f"player {prompt.player}", display_name(name)
    match code, action:
        case Refusal.NOT_IN_HAND, _:
            return f"{who} has no {card} in hand"
        case Refusal.SOLD_OUT, _:
            return f"the supply has no {card}"
        case Refusal.TOO_COSTLY, _:
            return f"{card} costs {view.costs[name]}, and {who} has {prompt.budget} left"
        case Refusal.HORDE_TOO_BIG, actions.Add(level):
            attrition, size = cards.zombies[level].attrition, len(view.horde)
            return f"a level {level} zombie's attrition, {attrition}, is not greater than the horde's size, {size}"
        case Refusal.NOT_PLAYABLE, _:
            swag = cards.swag[name]
            if swag.price and (swag.draw or getattr(swag, prompt.mode or "") or not (swag.fight or swag.flee)):
                return f"playing {card} takes {counted(swag.price.discard, 'other swag card')} in hand to discard"
            return f"{card} has no {prompt.mode} or draw value"
        case _, actions.Lose("deck"):
            return f"{who} has no deck, and no discards to form one"
        case _, actions.Lose() if view.mode == "fight" or name in view.players[prompt.player or 0].discards:
            return "only a survivor who has fled can lose cards from the discard pile"
        case _, actions.Lose():
            return f"{who} has no {card} in their discard pile"
        case _, actions.Steal(victim) if victim == prompt.player:
            return "a card is stolen from an opponent"
        case _, actions.Steal(victim):
            return f"player {victim} has no {card} in their discard pile"
    return f"{card} is not among those that can be dealt here"
