"""Makes up a history of the card game that one seat cannot tell from the real one.

It follows the events as that seat saw them. A card that is drawn unseen stays nameless until an event needs it to be
something, and those left at the end are dealt from what their decks had left. The engine then plays the history. If it
tells another story, as when a hand has no card to play and so is shown, the choices near that point are made again.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

import zcore.state as core
from zcore import recording
from zcore.eaten.views import as_known
from zombicide._eaten.cards import ZOMBIE_CARDS
from zombicide._eaten.events import Answered, CardsMoved, CardStolen, DeckRebuilt, HandShown
from zombicide._eaten.setup import EatenSetup
from zombicide._engine.records import Event
from zombicide._engine.state import State

_MOST_TRIES = 10_000
_MIN_WINDOW = 32  # events


class _Seen(NamedTuple):
    """One event, without what the seat did not see."""

    event: Event
    #: The core's number for its kind.
    kind: int
    #: For an answer that the seat saw, its id.
    id: int | None
    #: Whether the player declares with it that they have no swag left to discard.
    out_of_swag: bool


@dataclass(eq=False)
class _Card:
    #: The cards of its deck that have not been given to any named card yet.
    deck: Counter[str]
    name: str | None = None
    is_zombie: bool = False
    #: When several cards of a hand would fit an event, the lowest rank is picked.
    rank: float = 0.0
    #: The index of the event that last put it in a hand, and gave it that rank.
    drawn: int = 0


class _DeadEndError(Exception):
    """The choices so far do not fit the event with this index."""


def resampled_history(first: State, ids: tuple[int, ...], player: int, rng: Random) -> list[int]:
    """Other ids to play from ``first``. They depend only on ``rng`` and on what the player saw of the real ones."""
    story = _story(first, ids, player)
    best = ranks = [rng.random() for _ in story]
    furthest, failures, suspects = (False, 0), 0, list[int]()
    for _ in range(_MOST_TRIES):
        table, answers = _Table(first, player), None
        try:
            answers = table.answers(story, ranks, rng)
            return _played(first, story, answers)
        except _DeadEndError as dead_end:
            reached = answers is not None, dead_end.args[0]
        failures = 0 if reached > furthest else failures + 1
        if reached >= furthest:
            best, furthest, suspects = ranks, reached, table.leftovers
        if suspects and not furthest[0] and rng.random() < 0.75:
            ranks = _changed_at(best, suspects, rng)
        else:
            ranks = _changed_near(best, furthest[1], failures, rng)
    raise RuntimeError("found no history that fits what the player has seen")


def _changed_at(ranks: Sequence[float], suspects: Sequence[int], rng: Random) -> list[float]:
    """Draws a few of the latest suspects' ranks again, often so that they come before or after all others."""
    changed, latest = list(ranks), suspects[-(4 << rng.randrange(4)) :]
    for place in rng.choices(latest, k=rng.randint(1, 4)):
        changed[place] = rng.uniform(-1, 2)
    return changed


def _changed_near(ranks: Sequence[float], index: int, failures: int, rng: Random) -> list[float]:
    """Draws some ranks around a dead end again. The window widens as failures mount."""
    window = _MIN_WINDOW << rng.randint(0, min(failures // 2, (len(ranks) // _MIN_WINDOW).bit_length()))
    near = range(max(index - window, 0), min(index + window // 2, len(ranks)))
    changed = list(ranks)
    for place in near if rng.random() < 0.5 else rng.sample(near, min(len(near), 4 * _MIN_WINDOW)):
        changed[place] = rng.random()
    return changed


@lru_cache(maxsize=4)  # A search resamples one state many times.
def _story(first: State, ids: tuple[int, ...], player: int) -> list[_Seen]:
    assert isinstance(first._setup, EatenSetup)
    state = first.copy()
    story: list[_Seen] = []
    for id in ids:
        out_of_swag = state.prompt_kind == "discard" and state.action(id).kind == "done"
        for raw in recording.play(state, id):
            event = first._setup.read_event(raw)._seen_by(player)
            if isinstance(event, CardsMoved) and event.card is None:  # The answer just before it names the card.
                story[-1] = story[-1]._replace(event=replace(story[-1].event, action="?"), id=None)
            story.append(_Seen(event, raw[0], raw[1] if isinstance(event, Answered) else None, out_of_swag))
            out_of_swag = False
    return story


def _played(first: State, story: Sequence[_Seen], answers: Sequence[int | None]) -> list[int]:
    """Plays the answers, of which there is one or None for each event. Returns those that the engine asked for."""
    state, ids, index = first.copy(), [], 0
    while index < len(story):
        if (id := answers[index]) is None or core.refusal(state, id):
            raise _DeadEndError(index)
        ids.append(id)
        for kind, *arguments in recording.play(state, id):
            if index == len(story) or kind != story[index].kind or (answers[index] not in (None, *arguments[:1])):
                raise _DeadEndError(index)
            index += 1
    return ids


class _Table:
    """Where the cards lie. Decks and discards are by seat, and None for the zombies'."""

    def __init__(self, first: State, player: int) -> None:
        assert isinstance(first._setup, EatenSetup)
        known = first._setup.codec.read(as_known(first, player))
        self._first = first
        self._decks: dict[int | None, Counter[str]] = {None: Counter(known.get("zombie_deck"))}
        self._discards: dict[int | None, Counter[str]] = {None: Counter(known.get("zombie_discards"))}
        self._hands: dict[int | None, list[_Card]] = {}
        self._returned: list[_Card] = []
        #: The events that ranked a nameless zombie of a spent deck. Few names fit one, so they cause most dead ends.
        self.leftovers: list[int] = []
        for seat, shown in enumerate(first._setup.view(first, player, 0).players):
            piles = known["seats"][str(seat)]
            self._decks[seat] = deck = Counter(piles.get("deck"))
            self._discards[seat] = Counter(piles.get("discards"))
            seen = sorted(Counter(piles.get("hand")).elements())
            self._hands[seat] = [_Card(deck, name) for name in [*seen, *[None] * (shown.hand_size - len(seen))]]

    def answers(self, story: Sequence[_Seen], ranks: Sequence[float], rng: Random) -> list[int | None]:
        """The id of each event that is an answer."""
        hidden: dict[int, tuple[str, _Card]] = {}
        index = 0
        try:
            for index, (event, _, _, out_of_swag) in enumerate(story):
                if isinstance(event, CardsMoved):
                    for _ in range(event.count):
                        card = self._move(event, index, ranks[index])
                    if event.card is None:
                        hidden[index - 1] = "return" if event.origin == "hand" else "deal", card
                else:
                    self._follow(event, out_of_swag)
            nameless = [card for _, card in hidden.values() if card.name is None]
            for card in sorted(dict.fromkeys(nameless), key=lambda card: not card.is_zombie):
                _name(card, rng.choice([name for name in sorted(card.deck.elements()) if _fits(card, name)]))
        except IndexError:  # No card fits.
            raise _DeadEndError(index) from None
        answers = [seen.id for seen in story]
        for index, (verb, card) in hidden.items():
            answers[index] = _id_of(self._first, verb, card.name)
        return answers

    def _follow(self, event: Event, out_of_swag: bool) -> None:
        if isinstance(event, Answered) and out_of_swag:
            for card in self._hands[event.player]:
                card.is_zombie = True
        elif isinstance(event, HandShown):
            _identify(self._hands[event.player], event.cards)
        elif isinstance(event, CardStolen):
            self._discards[event.victim][event.card] -= 1
            self._discards[event.player][event.card] += 1
        elif isinstance(event, DeckRebuilt):
            if event.player is not None:  # What the old deck has left can only be in this hand.
                nameless = [card for card in self._hands[event.player] if card.name is None]
                _identify(nameless, sorted(self._decks[event.player].elements()))
            else:
                held = [card for hand in self._hands.values() for card in hand if card.name is None]
                self.leftovers += [card.drawn for card in held if card.deck is self._decks[None]]
            self._decks[event.player], self._discards[event.player] = self._discards[event.player], Counter()

    def _move(self, event: CardsMoved, index: int, rank: float) -> _Card:
        seat, name = event.player, event.card
        if event.origin == "hand":
            card = _pick(self._hands[seat], name)
            self._hands[seat].remove(card)
        elif event.origin == "zombie_deck":
            card = self._returned.pop() if self._returned else _Card(self._decks[None])
        elif event.origin == "deck":
            card = _Card(self._decks[seat])
        else:
            card = _Card(Counter(), name)
        if name is not None:
            _name(_pick([card], name), name)
            if event.origin == "discards":
                self._discards[seat][name] -= 1
            if event.destination in ("discards", "zombie_discards"):
                self._discards[seat if event.destination == "discards" else None][name] += 1
        if event.destination == "hand":
            card.rank, card.drawn = rank, index
            if card.name is None and event.origin == "zombie_deck" and card.deck is not self._decks[None]:
                self.leftovers.append(index)
            self._hands[seat].append(card)
        elif event.destination == "zombie_deck":
            self._returned.append(card)
        return card


def _fits(card: _Card, name: str | None) -> bool:
    if name is None or card.name is not None:
        return name in (None, card.name)
    return card.deck[name] > 0 and (name in ZOMBIE_CARDS or not card.is_zombie)


def _pick(cards: Iterable[_Card], name: str | None) -> _Card:
    """A card that can take this name. It prefers the best-known card, to keep the most choices open."""
    fitting = [card for card in cards if _fits(card, name)]
    fitting.sort(key=lambda card: (card.name is None, not card.is_zombie, card.rank) if name else (card.rank,))
    return fitting[0]


def _name(card: _Card, name: str) -> None:
    if card.name is None:
        card.name = name
        card.deck[name] -= 1


def _identify(cards: Iterable[_Card], names: Iterable[str]) -> None:
    left = list(cards)
    for name in names:
        left.remove(card := _pick(left, name))
        _name(card, name)


@lru_cache(maxsize=256)
def _id_of(first: State, verb: str, name: str) -> int:
    return first.action_id(f"{verb} {name}")
