"""A survivor's card, in words."""

from collections.abc import Iterator, Sequence

from zombicide._board.game import Game
from zombicide._board.view import SurvivorView
from zombicide._engine.records import Record
from zombicide._text.messages import Message, Worded, clauses, message
from zombicide.content import SurvivorCard
from zombicide.render.labels import COMPANION, SEATS


class HeldCard(Record, Worded, frozen=True):
    item: str
    #: Whether it must be reloaded.
    empty: bool

    def _message(self) -> Message:
        return message("{item} (empty)") if self.empty else Message("{item}")


def held_cards(cards: Sequence[str], empty: Sequence[str]) -> Iterator[HeldCard]:
    for place, card in enumerate(cards):
        yield HeldCard(card, cards[:place].count(card) < empty.count(card))


def is_kid(game: Game, name: str, survivor: SurvivorView) -> bool:
    """Whether the rule for kids applies. A companion makes no moves of their own."""
    return game.mission.content.survivors.get(name, SurvivorCard()).kid and not survivor.companion


def role(companion: SurvivorView) -> Message:
    return message("companion of {other}", other=companion.leader) if companion.leader else COMPANION


def status(game: Game, survivor: SurvivorView) -> Message:
    if survivor.companion:
        return clauses(message("in {zone}", zone=survivor.zone), role(survivor))
    ahead = next((xp for xp in game.rules.danger_xp if xp > survivor.xp), None)
    level = message("{xp} XP ({level} until {next})", next=ahead) if ahead else message("{xp} XP ({level})")
    return clauses(
        message("in {zone}", zone=survivor.zone),
        survivor.seat and SEATS[survivor.seat].filled(car=survivor.car),
        level.filled(xp=survivor.xp, level=survivor.level),
        message("wounds {wounds}/{fatal}", wounds=survivor.wounds, fatal=survivor.health),
        message("reserve {used}/{size}", used=len(survivor.reserve), size=survivor.reserve_size),
    )
