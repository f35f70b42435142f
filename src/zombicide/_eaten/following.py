"""Plays an event onto a seat's view, with what that seat can deduce from it."""

from typing import Any

from msgspec.structs import replace

from zombicide._eaten import events as e
from zombicide._eaten.cards import ZOMBIE_CARDS, ZOMBIE_LEVELS
from zombicide._eaten.view import PlayerView, View
from zombicide._engine.following import following, with_added, without
from zombicide._engine.records import Event
from zombicide._util.frozen import FrozenDict

_LEVEL_OF: dict[str | None, int] = dict(zip(ZOMBIE_CARDS, ZOMBIE_LEVELS, strict=True))
_OWNED = ("hand", "deck", "discards", "played")


def after(view: View, event: Event) -> View:
    with following(event, e):
        view = _changed(view, event)
        attrition = sum(view.attritions[level] for level in view.horde)
        players = tuple(map(_with_totals, view.players))
        return replace(view, attrition=attrition, zombie_discards=len(view.discarded_levels), players=players)


def _with_totals(player: PlayerView) -> PlayerView:
    known = tuple(sorted(player.known))
    return replace(
        player, known=known, hand=None if player.hand is None else known, cards_owned=sum(player.owned.values())
    )


def _changed(view: View, event: Event) -> View:
    match event:
        case e.Prompted(prompt):
            return replace(view, prompt=prompt, revision=view.revision + 1)
        case e.GameEnded(outcome):
            return replace(view, outcome=outcome, prompt=None, active=None, mode=None, revision=view.revision + 1)
        case e.Answered(int(seat), "done", False) if view.prompt and view.prompt.kind == "discard":
            # Only a hand without swag is let off.
            return _player(view, seat, hidden_zombies=view.players[seat].hand_size - len(view.players[seat].known))
        case e.TurnBegan(seat, number):
            return replace(view, active=seat, round=number, mode=None)
        case e.ModeChosen(_, mode):
            return replace(view, mode=mode)
        case e.HandShown(seat, cards) | e.HandDeduced(seat, _, tuple(cards)):
            return _player(view, seat, known=cards, hidden_zombies=0)
        case e.HordeReversed():
            return replace(view, horde=view.horde[::-1])
        case e.DiscardsDue(seat, due):
            return _player(view, seat, must_discard=due)
        case e.PlayerEaten(seat):
            return _player(view, seat, status="zombie")
        case e.CardStolen(thief, victim, card):
            for seat, change in (victim, -1), (thief, 1):
                view = _counted(_counted(view, seat, "discards", card, change), seat, "owned", card, change)
        case e.DeckRebuilt(None):
            return replace(view, zombie_deck=len(view.discarded_levels), discarded_levels=())
        case e.DeckRebuilt(int(seat)):
            return _player(view, seat, deck_size=sum(view.players[seat].discards.values()), discards=FrozenDict())
        case e.CardsMoved():
            return _moved(view, event.player or 0, event)
    return view


def _moved(view: View, seat: int, move: e.CardsMoved) -> View:
    gain = (move.destination in _OWNED) - (move.origin in _OWNED)
    for _ in range(move.count):
        view = _put(_taken(view, seat, move), seat, move)
        if gain and (view.players[seat].status == "survivor" or move.card in view.players[seat].owned):
            view = _counted(view, seat, "owned", move.card, gain)
    player = view.players[seat]
    if move.destination == "zombie_deck" and player.hand is None:  # It may have been any of the known ones.
        return _player(view, seat, known=())
    return view


def _taken(view: View, seat: int, move: e.CardsMoved) -> View:
    player, card = view.players[seat], move.card
    match move.origin:
        case "supply":
            return replace(view, supply=with_added(view.supply, card, -1))
        case "discards":
            return _counted(view, seat, "discards", card, -1)
        case "deck":
            return _player(view, seat, deck_size=player.deck_size - 1)
        case "hand" if card in player.known:
            return _player(view, seat, hand_size=player.hand_size - 1, known=without(player.known, card))
        case "hand":
            hidden_zombies = max(player.hidden_zombies - (card in _LEVEL_OF), 0)
            return _player(view, seat, hand_size=player.hand_size - 1, hidden_zombies=hidden_zombies)
        case "played":
            return replace(view, played=without(view.played, card))
        case "horde":
            return replace(view, horde=tuple(level for at, level in enumerate(view.horde) if at != move.index))
        case "threats":
            return _player(view, seat, threats=player.threats[1:])
        case "zombie_deck":
            return replace(view, zombie_deck=view.zombie_deck - 1, returned=view.returned[1:])
    return view


def _put(view: View, seat: int, move: e.CardsMoved) -> View:
    player, card = view.players[seat], move.card
    match move.destination:
        case "supply":
            return replace(view, supply=with_added(view.supply, card, 1))
        case "discards":
            return _counted(view, seat, "discards", card, 1)
        case "hand":
            return _player(view, seat, hand_size=player.hand_size + 1, known=(*player.known, *filter(None, [card])))
        case "played":
            return replace(view, played=tuple(sorted([*view.played, card or ""])))
        case "horde":
            return replace(view, horde=(*view.horde, _LEVEL_OF[card]))
        case "threats":
            return _player(view, seat, threats=(*player.threats, _LEVEL_OF[card]))
        case "zombie_deck":
            return replace(view, zombie_deck=view.zombie_deck + 1, returned=(_LEVEL_OF.get(card), *view.returned))
        case "zombie_discards":
            return replace(view, discarded_levels=tuple(sorted([*view.discarded_levels, _LEVEL_OF[card]])))
    return view


def _counted(view: View, seat: int, pile: str, card: str | None, change: int) -> View:
    return _player(view, seat, **{pile: with_added(getattr(view.players[seat], pile), card, change)})


def _player(view: View, seat: int, **changes: Any) -> View:
    players = view.players
    return replace(view, players=(*players[:seat], replace(players[seat], **changes), *players[seat + 1 :]))
