"""Words the core's refusals. They are worded from a spectator's view, so none lists a hand or a deck."""

from zombicide._eaten import actions
from zombicide._eaten.cards import ZOMBIE_CARDS, Cards
from zombicide._eaten.view import Prompt, View
from zombicide._engine.records import Action
from zombicide._text.messages import Message, message, plural_message
from zombicide.errors import IllegalAction, Refusal

_ANSWERS = {
    "add": ("add LEVEL", "done"),
    "mode": ("fight", "flee"),
    "play": ("play CARD", "done"),
    "steal": ("steal PLAYER CARD",),
    "buy": ("buy CARD", "done"),
    "lose": ("lose deck", "lose hand CARD", "lose discard CARD"),
    "discard": ("discard CARD", "done"),
    "draw": ("draw", "done"),
    "threat": ("threat LEVEL",),
    "return": ("return LEVEL", "done"),
    "deal": ("deal CARD",),
}
_NOT_FOR_ZOMBIES = {
    "play": (Refusal.NOT_PLAYABLE, message("zombies cannot be played")),
    "buy": (Refusal.SOLD_OUT, message("zombies cannot be bought")),
    "lose": (Refusal.NOT_OFFERED, message("a zombie can be lost only off the deck")),
    "discard": (Refusal.NOT_OFFERED, message("only swag can be discarded")),
    "steal": (Refusal.NOT_OFFERED, message("only swag can be stolen")),
}


def word_misspelling(words: list[str]) -> IllegalAction | None:
    """For folded notation that has no id, where an unknown name would be the wrong complaint."""
    if len(words) > 1 and words[0] in _NOT_FOR_ZOMBIES and words[-1] in ZOMBIE_CARDS:
        return IllegalAction(*_NOT_FOR_ZOMBIES[words[0]])
    if words[:1] == ["lose"] and (len(words) != 3 or words[1] == "deck"):
        return IllegalAction(Refusal.MALFORMED, message("a loss should read {usages:or}", usages=_ANSWERS["lose"]))
    return None


def word_refusal(cards: Cards, code: Refusal, action: Action, view: View) -> IllegalAction:
    if view.prompt is None:
        return IllegalAction(code, message("the game is over"))
    if code == Refusal.WRONG_PROMPT:
        cause = message("'{action}' does not answer the {prompt} prompt, which takes {usages:or}", action=str(action))
        return IllegalAction(code, cause.filled(prompt=view.prompt.kind, usages=_ANSWERS[view.prompt.kind]))
    card = getattr(action, "card", None) or f"zombie_{getattr(action, 'level', '')}"
    return IllegalAction(
        code, _cause(cards, code, action, card, view, view.prompt).filled(player=view.prompt.player, card=card)
    )


def _cause(cards: Cards, code: Refusal, action: Action, card: str, view: View, prompt: Prompt) -> Message:
    match code, action:
        case Refusal.NOT_IN_HAND, _:
            return message("{player} has no {card} in hand")
        case Refusal.SOLD_OUT, _:
            return message("the supply has no {card}")
        case Refusal.TOO_COSTLY, _:
            return message(
                "{card} costs {cost}, and {player} has {left} left", cost=view.costs[card], left=prompt.budget
            )
        case Refusal.HORDE_TOO_BIG, actions.Add(level):
            cause = message(
                "a level {level} zombie's attrition, {attrition}, is not greater than the horde's size, {size}"
            )
            return cause.filled(level=level, attrition=cards.zombies[level].attrition, size=len(view.horde))
        case Refusal.NOT_PLAYABLE, _:
            swag = cards.swag[card]
            if swag.price and (swag.draw or getattr(swag, prompt.mode or "") or not (swag.fight or swag.flee)):
                return plural_message(
                    "playing {card} takes {count} other swag card in hand to discard",
                    "playing {card} takes {count} other swag cards in hand to discard",
                    swag.price.discard,
                )
            return message("{card} has no {value} or draw value", value=prompt.mode)
        case _, actions.Lose("deck"):
            return message("{player} has no deck, and no discards to form one")
        case _, actions.Lose() if view.mode == "fight" or card in view.players[prompt.player or 0].discards:
            return message("only a survivor who has fled can lose cards from the discard pile")
        case _, actions.Lose():
            return message("{player} has no {card} in their discard pile")
        case _, actions.Steal(victim) if victim == prompt.player:
            return message("a card is stolen from an opponent")
        case _, actions.Steal(victim):
            return message("{player} has no {card} in their discard pile", player=victim)
    return message("{card} is not among those that can be dealt here")
