"""Checks the arguments of a game, and turns them into the plan that the core compiles."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from zombicide._eaten.cards import Cards
from zombicide._eaten.codes import DECAYS
from zombicide._eaten.kinds import Kinds
from zombicide._eaten.limits import MAX_SEATS
from zombicide._eaten.position import Position, completed, read_position
from zombicide._engine.arguments import safe_repr, whole_number
from zombicide._engine.codes import MAX_ROUND, Fields
from zombicide._util.names import Names
from zombicide.errors import ZombicideError

SWITCHES = ("swag_piles", "random_supply", "first", "cleanup_before_losses", "zombie_turn_decay")
_PILES_FOR_EACH_PLAYER = 2


class Options(NamedTuple):
    players: int
    max_rounds: int | None
    cards: Cards
    #: How many piles join the starters, or the names of all the piles; None where a position lays out the supply.
    swag_piles: int | tuple[str, ...] | None
    random_supply: bool
    first: int
    cleanup_before_losses: bool
    zombie_turn_decay: str
    position: Position | None


def check_options(
    players: Any,
    max_rounds: Any,
    cards: Any,
    swag_piles: Any,
    random_supply: Any,
    first: Any,
    cleanup_before_losses: Any,
    zombie_turn_decay: Any,
    position: Any,
) -> Options:
    if not isinstance(cards, Cards):
        cards = Cards.standard() if cards is None else Cards.load(cards)
    if position is not None:
        position = read_position(position, Kinds(cards))
    seats = len(position.players) if position else 2
    players = whole_number("players", seats if players is None else players, 2, MAX_SEATS)
    first = whole_number("first", first, 0, players - 1)
    if max_rounds is not None:
        max_rounds = whole_number("max_rounds", max_rounds, 1, MAX_ROUND)
    for name, switch in ("random_supply", random_supply), ("cleanup_before_losses", cleanup_before_losses):
        if not isinstance(switch, bool):
            raise ZombicideError(f"{name} must be True or False, not {safe_repr(switch)}")
    if not isinstance(zombie_turn_decay, str) or zombie_turn_decay not in DECAYS.names:
        raise ZombicideError(
            f"zombie_turn_decay must be 'horde', 'none' or 'threat', not {safe_repr(zombie_turn_decay)}"
        )

    if position:
        _check_fit(position, players, max_rounds, swag_piles)
        starters = {name: card.copies or 0 for name, card in cards.swag.items() if card.starter}
        position = completed(position, Kinds(cards), first, starters)
    else:
        swag_piles = _check_piles(swag_piles, cards, players)
    return Options(
        players, max_rounds, cards, swag_piles, random_supply, first, cleanup_before_losses, zombie_turn_decay, position
    )


def _check_fit(position: Position, players: int, max_rounds: int | None, swag_piles: object) -> None:
    if players != len(position.players):
        raise ZombicideError(f"the position has {len(position.players)} players, not {players}")
    if max_rounds is not None and position.round > max_rounds:
        raise ZombicideError(f"the position's round, {position.round}, lies beyond max_rounds")
    if swag_piles is not None:
        raise ZombicideError("with a position, give its 'supply' instead of swag_piles")


def _check_piles(swag_piles: Any, cards: Cards, players: int) -> int | tuple[str, ...]:
    piles = [name for name, card in cards.swag.items() if card.copies]
    most = sum(not cards.swag[name].starter for name in piles)
    if swag_piles is None:
        return min(_PILES_FOR_EACH_PLAYER * players, most)
    if isinstance(swag_piles, str | bytes | Mapping):
        raise ZombicideError(f"swag_piles must be a number or a list of names, not {safe_repr(swag_piles)}")
    if not isinstance(swag_piles, Iterable):
        return whole_number("swag_piles", swag_piles, 0, most)
    names: list[str] = []
    for given in swag_piles:
        if not isinstance(given, str):
            raise ZombicideError(f"swag_piles must hold names, not {safe_repr(given)}")
        if (name := Names("pile", piles)(given)) in names:
            raise ZombicideError(f"swag_piles names {name} twice")
        names.append(name)
    return tuple(sorted(names))


def make_plan(options: Options, kinds: Kinds, position: Callable[[], bytes] | None) -> Fields:
    """``position`` gives the one to start from. The core calls it once it has laid positions out."""
    piles = {kinds.numbers[name]: card for name, card in options.cards.swag.items() if card.copies}
    starters = [kind for kind, card in piles.items() if card.starter]
    if isinstance(options.swag_piles, tuple):
        certain, choices, random_piles = [kinds.numbers[name] for name in options.swag_piles], [], 0
    else:
        certain = [] if options.random_supply else starters
        choices = [kind for kind in piles if kind not in certain]
        random_piles = len(starters) - len(certain) + (options.swag_piles or 0)
    return dict(
        players=options.players,
        first=options.first,
        decay=DECAYS.numbers[options.zombie_turn_decay],
        cleanup_before_losses=options.cleanup_before_losses,
        max_rounds=options.max_rounds or 0,
        kinds=kinds.for_plan(),
        discounted=starters if options.random_supply else [],
        position=position,
        starting_deck=kinds.row(options.cards.starting_deck),
        piles=certain,
        pile_choices=choices,
        random_piles=random_piles,
    )
