"""A position by names, as ``Game(position=...)`` takes it. Saves hold these keys too: add to them, but change none."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, structs

from zombicide._eaten.cards import ZOMBIE_CARDS, ZOMBIE_LEVELS, zombie_copies
from zombicide._eaten.kinds import Kinds
from zombicide._eaten.limits import HAND_LIMIT, MAX_HORDE, MAX_RETURNED, MAX_SEATS, MAX_THREATS
from zombicide._engine.codes import MAX_ROUND, Fields
from zombicide._files import TALLY, FrozenDict, Reader, Table, named
from zombicide._util.names import Names
from zombicide.errors import MissionError

VIEWERS = (*map(str, range(MAX_SEATS)), "*")  # the last is a spectator

_SOURCE = "position"

Seat = Annotated[int, Meta(ge=0, le=MAX_SEATS - 1)]
Level = Annotated[int, Meta(ge=1, le=8)]
Levels = Annotated[tuple[Level, ...], Meta(max_length=MAX_HORDE)]
#: A list of names, or a table of counts.
Pile = Annotated[Mapping[Annotated[str, named("card")], Annotated[int, Meta(ge=0, le=255)]], TALLY]


class Player(Table, frozen=True, omit_defaults=True, kw_only=True):
    status: Literal["survivor", "zombie"] = "survivor"
    hand: Pile = FrozenDict()
    deck: Pile = FrozenDict()
    discards: Pile = FrozenDict()
    #: The part of the hand that all know.
    known: Pile = FrozenDict()
    threats: Annotated[tuple[Level, ...], Meta(max_length=MAX_THREATS)] = ()
    must_discard: bool = False


class Returned(Table, frozen=True, omit_defaults=True):
    level: Level
    player: Seat


class Position(Table, frozen=True, omit_defaults=True, kw_only=True):
    players: Annotated[tuple[Player, ...], Meta(min_length=2, max_length=MAX_SEATS)]
    round: Annotated[int, Meta(ge=1, le=MAX_ROUND)] = 1
    active: Seat | None = None
    step: Literal["start", "add", "mode"] = "start"
    horde: Levels = ()
    zombie_deck: Levels | None = None
    #: On top of the zombie deck, the next first.
    returned: Annotated[tuple[Returned, ...], Meta(max_length=MAX_RETURNED)] = ()
    zombie_discards: Levels = ()
    supply: Pile | None = None


def read_position(data: object, kinds: Kinds) -> Position:
    """The position in a user's data. Raises with all that is wrong."""
    reader = Reader(_SOURCE)
    reader.names["card"] = Names("card", kinds.names)
    position = reader.read(data, Position)
    if position is None or reader.problems.found:
        raise MissionError(*reader.problems.found)
    for key, cause in _faults(position):
        reader.problems.add(key, cause)
    reader.problems.check()
    return position


def _faults(position: Position) -> Iterator[tuple[str, str]]:
    players = position.players
    zombies = [seat for seat, player in enumerate(players) if player.status == "zombie"]
    levels = {key: getattr(position, key) or () for key in ("horde", "zombie_deck", "zombie_discards")}
    levels |= {f"players[{seat}].threats": player.threats for seat, player in enumerate(players)}
    for key, given in (levels | {"returned": [each.level for each in position.returned]}).items():
        for level in sorted(set(given) - set(ZOMBIE_LEVELS)):
            yield key, f"no zombie has level {level}; the levels are 1, 2, 4, 6 and 8"
    for seat, player in enumerate(players):
        yield from ((f"players[{seat}].{key}", cause) for key, cause in _player_faults(player))
    if len(players) - len(zombies) < 2:
        yield "players", "with fewer than two survivors the game would be over"
    if (position.active or 0) >= len(players):
        yield "active", f"there is no seat {position.active} among {len(players)} players"
    if any(each.player not in zombies for each in position.returned):
        yield "returned", "only a zombie player can have returned a card"
    if len(position.returned) + sum(sum(players[seat].hand.values()) for seat in zombies) > MAX_RETURNED:
        yield "returned", f"with the zombie players' hands these are too many; the limit is {MAX_RETURNED}"
    if any(name in ZOMBIE_CARDS for name in position.supply or ()):
        yield "supply", "the supply holds swag alone"


def _player_faults(player: Player) -> Iterator[tuple[str, str]]:
    if (size := sum(player.hand.values())) > HAND_LIMIT:
        yield "hand", f"a hand holds at most {HAND_LIMIT} cards, not {size}"
    if missing := Counter(player.known) - Counter(player.hand):
        yield "known", f"the hand has too few of {', '.join(missing)}"
    if player.status == "survivor" and player.threats:
        yield "threats", "only a zombie player has threats"
    if player.status == "zombie":
        if any(name not in ZOMBIE_CARDS for name in player.hand):
            yield "hand", "a zombie player holds zombies alone"
        for key in ("deck", "discards", "must_discard"):
            if getattr(player, key):
                yield key, "that is for survivors alone"


def completed(position: Position, kinds: Kinds, first: int, piles: Mapping[str, int]) -> Position:
    """The position with all filled in that it leaves to be understood."""
    active = first if position.active is None else position.active
    if position.step != "start" and position.players[active].status == "zombie":
        raise MissionError(f"{_SOURCE}: step: a zombie player's turn can only be set up at its start")
    # All that a survivor owns is public, so with no deck anyone can work the hand out.
    players = tuple(
        structs.replace(each, known=each.hand) if each.status == "survivor" and not any(each.deck.values()) else each
        for each in position.players
    )
    deck = _unplaced_zombies(position, kinds) if position.zombie_deck is None else position.zombie_deck
    supply = FrozenDict(piles) if position.supply is None else position.supply
    return structs.replace(position, players=players, active=active, zombie_deck=deck, supply=supply)


def _unplaced_zombies(position: Position, kinds: Kinds) -> tuple[int, ...]:
    left = Counter({level: zombie_copies(each, len(position.players)) for level, each in kinds.cards.zombies.items()})
    left.subtract([*position.horde, *position.zombie_discards, *(each.level for each in position.returned)])
    for player in position.players:
        left.subtract(player.threats)
        for level, name in zip(ZOMBIE_LEVELS, ZOMBIE_CARDS, strict=True):
            left[level] -= sum(pile.get(name, 0) for pile in (player.hand, player.deck, player.discards))
    return tuple(left.elements())


def to_fields(position: Position) -> Fields:
    """A completed position by the names of the schema, before any prompt is raised."""
    active, returned = position.active or 0, position.returned[::-1]
    # The adding goes against the order of play, and is over when it reaches the active seat.
    adder = {"start": 0, "add": (active - 1) % len(position.players), "mode": active}[position.step]
    return {
        "round": position.round,
        "asked": 0,
        "stage": "starting_turn" if position.step == "start" else "adding",
        "active": str(active),
        "adder": str(adder),
        "supply": dict(position.supply or {}),
        "zombie_deck": Counter(_cards(position.zombie_deck or ())),
        "zombie_discards": Counter(_cards(position.zombie_discards)),
        "horde": _cards(position.horde),
        "returned": _cards(each.level for each in returned),
        "returned_by": [str(each.player) for each in returned],
        "seats": {str(seat): _seat(player) for seat, player in enumerate(position.players)},
    }


def _cards(levels: Iterable[int]) -> list[str]:
    return [ZOMBIE_CARDS[ZOMBIE_LEVELS.index(level)] for level in levels]


def _seat(player: Player) -> Fields:
    is_zombie, known = player.status == "zombie", +Counter(player.known)
    return {
        **{key: dict(getattr(player, key)) for key in ("hand", "deck", "discards")},
        "shown": [] if is_zombie else list(known.elements()),
        "glimpsed": dict.fromkeys(VIEWERS, known) if is_zombie else {},
        "threats": _cards(player.threats),
        "is_zombie": is_zombie,
        "must_discard": player.must_discard,
    }
