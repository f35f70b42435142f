"""A position at any prompt, by names, as saves hold it. Format 1 fixes these keys: add to them, but change none."""

from typing import Annotated

from msgspec import Meta

from zcore.eaten.setup import read
from zcore.game import State
from zombicide._files import FrozenDict
from zombicide._support.codes import MAX_COUNT, Fields, head_by_names, head_by_numbers
from zombicide._support.setups import Saved
from zombicide.eaten.codes import MODES, PROMPTS, RESULTS, STAGES
from zombicide.eaten.kinds import Kinds, levels_in, levels_of
from zombicide.eaten.limits import HAND_LIMIT
from zombicide.eaten.position import (
    VIEWERS,
    Levels,
    Pile,
    Player,
    Position,
    Returned,
    Seat,
    number_position,
    zombie_pile,
)

_NUMBERINGS = {"stage": STAGES, "mode": MODES, "result": RESULTS}

Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]


class Glimpse(Saved):
    """What a seat, or with None a spectator, knows a zombie player to hold."""

    viewer: Seat | None
    player: Seat
    levels: Levels


class Checkpoint(Saved, kw_only=True):
    table: Position
    stage: str
    #: The kind of prompt, and the seat that is asked; None for chance.
    prompt: str | None = None
    asked: Seat | None = None
    ending: str | None = None
    adder: Seat = 0
    mode: str = "undecided"
    result: str = "pending"
    played: Pile = FrozenDict()
    #: The card whose effects are under way.
    card: str | None = None
    owed: Count = 0
    budget: Count = 0
    random_piles: tuple[str, ...] = ()
    #: By seat, the unknown cards in hand that all know to be zombies.
    hidden_zombies: tuple[Annotated[int, Meta(ge=0, le=HAND_LIMIT)], ...]
    glimpses: tuple[Glimpse, ...] = ()


def name_checkpoint(kinds: Kinds, state: State) -> Checkpoint:
    fields = read(state)
    head, seats = fields["head"], fields["seats"]
    table = Position(
        players=tuple(_name_player(kinds, seat) for seat in seats),
        round=head["round"],
        active=fields["active"],
        horde=levels_of(fields["horde"]),
        zombie_deck=levels_in(fields["zombie_deck"]),
        returned=tuple(map(Returned, levels_of(fields["returned"]), fields["returned_by"]))[::-1],
        zombie_discards=levels_in(fields["zombie_discards"]),
        supply=kinds.named(fields["supply"]),
    )
    return Checkpoint(
        table=table,
        **head_by_names(head, PROMPTS),
        **{key: numbering.names[fields[key]] for key, numbering in _NUMBERINGS.items()},
        **{key: fields[key] for key in ("adder", "owed", "budget")},
        played=dict(kinds.named(fields["played"])),
        card=kinds.names[fields["card"]] if fields["card"] else None,
        random_piles=kinds.in_set(fields["random_piles"]),
        hidden_zombies=tuple(seat["hidden_zombies"] for seat in seats),
        glimpses=tuple(
            Glimpse(None if viewer == VIEWERS - 1 else viewer, player, levels_in(pile))
            for player, seat in enumerate(seats)
            for viewer, pile in enumerate(seat["glimpsed"])
            if any(pile)
        ),
    )


def _name_player(kinds: Kinds, seat: Fields) -> Player:
    piles = {"hand": seat["hand"], "deck": seat["deck"], "discards": seat["discards"], "known": seat["shown"]}
    return Player(
        status="zombie" if seat["is_zombie"] else "survivor",
        threats=levels_of(seat["threats"]),
        must_discard=bool(seat["must_discard"]),
        **{key: kinds.named(pile) for key, pile in piles.items() if any(pile)},
    )


def number_checkpoint(kinds: Kinds, saved: Checkpoint, rng: int, manual: int) -> Fields:
    fields = number_position(saved.table, kinds)
    fields["head"] |= {"rng": rng, "manual": manual} | head_by_numbers(saved.prompt, saved.asked, saved.ending, PROMPTS)
    for seat, count in zip(fields["seats"], saved.hidden_zombies, strict=True):
        seat["hidden_zombies"] = count
    for glimpse in saved.glimpses:
        viewer = VIEWERS - 1 if glimpse.viewer is None else glimpse.viewer
        fields["seats"][glimpse.player]["glimpsed"][viewer] = zombie_pile(glimpse.levels)
    return fields | {
        **{key: numbering.numbers[getattr(saved, key)] for key, numbering in _NUMBERINGS.items()},
        **{key: getattr(saved, key) for key in ("adder", "owed", "budget")},
        "played": kinds.row(saved.played),
        "card": kinds.numbers[saved.card] if saved.card else 0,
        "random_piles": kinds.set_of(saved.random_piles),
    }
