"""The story of Zombicide. What the zombies do is a list, with an item for each card, attack and group that moves."""

from collections import Counter
from collections.abc import Iterable, Iterator

from zombicide._board import events as ev
from zombicide._cli.screens.story import Place, Sentence
from zombicide._engine.records import Event
from zombicide._text.messages import message

HEADINGS = ("round_began", "turn_began", "zombies_phase_began")

# Minor events that are shown anyway, and those that are read only to find where a card's results end.
_ALSO_TOLD = (ev.Edited, ev.ZombieCardDrawn)
_ALSO_READ = (ev.ZombiesActivated, ev.TriggerFired)
_RESULTS_OF_CARDS = (ev.ZombiesSpawned, ev.ZombiesDevoured, ev.SupplyRanOut, ev.BossDrawn)
_DETAILS = (
    *_RESULTS_OF_CARDS, ev.SurvivorWounded, ev.WoundAvoided, ev.CardDiscarded, ev.CardLaid, ev.SurvivorDied,
    ev.ZombiesLeft, ev.DeckRebuilt, ev.ZombiesRushed,
)  # fmt: skip


def is_in_story(event: Event) -> bool:
    return not event.minor or isinstance(event, _ALSO_TOLD)


def asks_for_boss(event: Event | None) -> bool:
    """The zombie card before such an event has placed nothing yet, but will."""
    return isinstance(event, ev.Prompted) and event.prompt is not None and event.prompt.kind == "boss"


def sentences(events: Iterable[Event]) -> Iterator[Sentence]:
    read = [event for event in events if is_in_story(event) or isinstance(event, _ALSO_READ) or asks_for_boss(event)]
    told_until = 0
    for index, event in enumerate(read):
        earlier = read[index - 1] if index else None
        later = read[index + 1] if index + 1 < len(read) else None
        if index < told_until or isinstance(event, ev.TriggerFired | ev.Prompted):
            continue
        if isinstance(event, ev.ZombieCardDrawn):
            placed = list(_placed_by(event, read, index))
            told_until = index + 1 + len(placed)
            yield _card(event, placed, later)
        elif not isinstance(event, ev.ZombiesActivated):
            yield Sentence(event, event.kind, _place(event, earlier))
        elif isinstance(earlier, ev.ZombieCardDrawn):
            yield Sentence(event, event.kind, "detail")
        # The first step of a phase is every zombie's, and a shortage has said who acts.
        elif isinstance(later, ev.ZombiesAttacked | ev.ZombiesMoved) and not isinstance(
            earlier, ev.ZombiesPhaseBegan | ev.SupplyRanOut
        ):
            yield Sentence(event, event.kind, "item")


def _placed_by(card: ev.ZombieCardDrawn, events: list[Event], index: int) -> Iterator[ev.ZombiesSpawned]:
    """The figures that arrive in the card's own zone straight after it."""
    for later in range(index + 1, len(events)):
        if not (isinstance(event := events[later], ev.ZombiesSpawned) and event.zone == card.zone):
            return
        yield event


def _card(card: ev.ZombieCardDrawn, placed: list[ev.ZombiesSpawned], later: Event | None) -> Sentence:
    if not placed and isinstance(later, (*_RESULTS_OF_CARDS, ev.ZombiesActivated, ev.Prompted)):
        return Sentence(card, card.kind, "item")
    zombies: Counter[str] = Counter()
    for event in placed:
        zombies[event.zombie] += event.count
    said = message("Zombie card {number} for {zone}: {zombies}.", number=card.number, zone=card.zone, zombies=zombies)
    return Sentence(said, card.kind, "item")


def _place(event: Event, earlier: Event | None) -> Place:
    match event:
        case ev.Told():
            return "frame"
        case ev.ZombiesMoved(origin) if isinstance(earlier, ev.ZombiesMoved) and earlier.origin == origin:
            return "detail"
        case ev.ZombiesSpawned() if isinstance(earlier, ev.ZombiesMoved):
            return "item"
        case ev.ZombiesMoved() | ev.ZombiesAttacked() | ev.ZombiesConverted() | ev.Logged():
            return "item"
    if isinstance(event, _DETAILS) and not isinstance(earlier, ev.TriggerFired):
        return "detail"
    return "paragraph" if event.kind in HEADINGS and not isinstance(earlier, ev.RoundBegan) else "text"
