"""Gives the core's events their names."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from zcore.eaten.views import read_seats
from zcore.state import State
from zombicide._eaten import events
from zombicide._eaten.codes import EVENTS, PLACES, RESULTS
from zombicide._eaten.kinds import Kinds
from zombicide._eaten.limits import MAX_SEATS
from zombicide._eaten.view_reader import MODE_WORDS, read_outcome, read_prompt
from zombicide._engine.codes import Numbering
from zombicide._engine.narration import RawEvent, event_reader
from zombicide._engine.records import Action, Event

_SEATS = Numbering(range(MAX_SEATS))


def eaten_event_reader(kinds: Kinds, action: Callable[[int], Action]) -> Callable[[RawEvent], Event]:
    return event_reader(
        EVENTS,
        action,
        fields={
            "player": _SEATS.name_or_none,
            "card": kinds.name_or_none,
            "origin": PLACES.name_or_none,
            "destination": PLACES.name_or_none,
            "mode": MODE_WORDS.get,
            "result": RESULTS.name_or_none,
            "index": lambda index: None if index < 0 else index,
            "viewers": Numbering([*_SEATS.names, None]).in_set,
            "seen_by": lambda seats: _SEATS.in_set(seats) or None,
        },
        lists={"cards": lambda cards: (tuple(sorted(kinds.names[card] for card in cards)),)},
    )


def narrate(named: Iterable[Event], had_to_discard: Sequence[bool], after: State) -> list[Event]:
    """Adds to the core's events what it does not announce. ``had_to_discard`` is by seat, as it was before them."""
    told: list[Event] = []
    for event in named:
        # A card moves unseen straight after the answer that names it.
        if isinstance(event, events.CardsMoved) and event.seen_by and isinstance(told[-1], events.Answered):
            told[-1] = replace(told[-1], seen_by=event.seen_by)
        told.append(event)
    for seat, fields in enumerate(read_seats(after)):
        if fields["must_discard"] != had_to_discard[seat]:
            told.append(events.DiscardsDue(seat, bool(fields["must_discard"])))
    if prompt := read_prompt(after):
        told.append(events.Prompted(prompt))
    elif outcome := read_outcome(after):
        told.append(events.GameEnded(outcome))
    return told
