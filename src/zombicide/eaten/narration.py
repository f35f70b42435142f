"""Gives the core's events their names, and marks who may see each card."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from zcore.eaten.codes import Event as Kind
from zcore.eaten.codes import Place, Result
from zcore.eaten.setup import read
from zombicide._support.records import Event
from zombicide._support.setups import RawEvent
from zombicide.eaten import events
from zombicide.eaten.kinds import Fields, Kinds
from zombicide.eaten.reading import MODES
from zombicide.state import CHANCE, State

_PLACES: dict[int, Any] = {place: place.name.lower() for place in Place} | {Place.ZOMBIE_TOP: "zombie_deck"}
_RESULTS: dict[int, Any] = {result: result.name.lower() for result in Result}


def narrate(kinds: Kinds, raw: Sequence[RawEvent], before: Fields, after: State) -> list[Event]:
    """The events that lead from the position `before`, in the core's numbers, to the state."""
    returners, told = list(before["returned_by"]), list[Event]()
    for kind, *arguments in raw:
        if kind != Kind.CARDS_MOVED:
            told.append(_name(kinds, after, kind, *arguments))
            continue
        move = _move(kinds, returners, *arguments)
        # A card moves unseen straight after the answer that names it.
        if move.seen_by is not None and isinstance(answer := told[-1], events.Answered):
            told[-1] = replace(answer, seen_by=move.seen_by)
        told.append(move)
    told += _discards_due(before, read(after))
    outcome = after.outcome
    return [*told, events.GameEnded(outcome) if outcome else events.Prompted(after.prompt)]


def _move(kinds: Kinds, returners: list[int], *arguments: int) -> events.CardsMoved:
    """`returners` follows who put each returned zombie on the deck, and so knows it."""
    seat, card, count, origin, destination, index = arguments
    knowers = {seat, returners.pop()} if origin == Place.ZOMBIE_TOP else {seat}
    if destination == Place.ZOMBIE_TOP:
        returners.append(seat)
    secret = destination == Place.ZOMBIE_TOP or (destination == Place.HAND and origin != Place.SUPPLY)
    return events.CardsMoved(
        player=None if origin == Place.BOX else seat,
        card=kinds.names[card],
        count=count,
        origin=_PLACES[origin],
        destination=_PLACES[destination],
        index=None if index < 0 else index,
        seen_by=tuple(sorted(knowers)) if secret else None,
    )


def _name(kinds: Kinds, state: State, kind: int, *arguments: int) -> Event:
    match kind, *arguments:
        case Kind.ANSWERED, id, player, how:
            return events.Answered(None if player == CHANCE else player, str(state.action(id)), bool(how))
        case Kind.TURN_BEGAN, seat, round:
            return events.TurnBegan(seat, round)
        case Kind.CARD_STOLEN, thief, victim, card:
            return events.CardStolen(thief, victim, kinds.names[card])
        case Kind.RESHUFFLED, seat:
            return events.DeckRebuilt(None if seat < 0 else seat)
        case Kind.MODE_CHOSEN, seat, mode:
            return events.ModeChosen(seat, MODES[mode])
        case Kind.HAND_SHOWN, seat, *cards:
            return events.HandShown(seat, tuple(sorted(kinds.names[card] for card in cards)))
        case Kind.RESOLVED, seat, result, total, budget, losses:
            return events.HordeFaced(seat, _RESULTS[result], total, budget, losses)
        case Kind.EATEN, seat:
            return events.PlayerEaten(seat)
    assert kind == Kind.HORDE_REVERSED
    return events.HordeReversed()


def _discards_due(before: Fields, after: Fields) -> Iterator[Event]:
    for seat, (old, new) in enumerate(zip(before["seats"], after["seats"], strict=True)):
        if old["must_shed"] != new["must_shed"]:
            yield events.DiscardsDue(seat, bool(new["must_shed"]))
