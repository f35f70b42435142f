"""The attacks that a survivor's hands allow, with the figures that the engine would roll by."""

from msgspec.structs import replace

from zcore.board.read import queries
from zcore.state import State
from zombicide._board.catalog import Catalog
from zombicide._engine.codes import Fields
from zombicide._engine.records import Record
from zombicide._text.messages import Message, Worded, message, sentences
from zombicide.content.glossary import explain_roll

__all__ = ["AttackOption"]


class AttackOption(Record, Worded, frozen=True):
    """One way to attack, from :meth:`Game.attacks <zombicide.Game.attacks>`. The figures include skills and ammo."""

    #: As in the actions ``melee`` and ``shoot``: an item, or ``both``.
    weapon: str
    ranged: bool
    dice: int
    #: The lowest face that hits.
    accuracy: int
    damage: int
    #: The nearest and the farthest zone.
    range: tuple[int, int]
    #: How often the dice can be thrown again, with a once-a-turn re-roll if it is unused.
    rerolls: int
    #: Whether it places a noise token.
    loud: bool
    #: Whether the player deals the hits. Point-blank also allows that, in the survivor's own zone.
    picks_targets: bool
    #: Whether it kills every figure in the zone with no roll, as a Molotov does.
    kills_all: bool
    #: Whether it must be reloaded first.
    empty: bool
    #: For two weapons that roll apart, each roll. ``dice`` is then their sum, and the other figures are the worse.
    rolls: tuple["AttackOption", ...]

    def _message(self) -> Message:
        if self.rolls:
            return sentences(message("Both weapons, rolled apart."), *self.rolls)
        whose = message("Both weapons.") if self.weapon == "both" else message("{weapon}.", weapon=self.weapon)
        return sentences(
            whose,
            *explain_roll(self, self.ranged),
            self.rerolls and message("Re-rolls: {rerolls}.", rerolls=self.rerolls),
            self.empty and message("It must be reloaded first."),
        )


def attacks(catalog: Catalog, state: State, who: int) -> tuple[AttackOption, ...]:
    return tuple(_option(catalog, attack) for attack in queries.attacks(state, who))


def _option(catalog: Catalog, attack: Fields) -> AttackOption:
    rolls = [
        AttackOption(
            **roll | {"weapon": catalog.weapons.names[roll["weapon"]]},
            ranged=attack["ranged"],
            rerolls=attack["rerolls"] if roll["dice"] else 0,
            empty=attack["empty"],
            rolls=(),
        )
        for roll in attack["rolls"]
    ]
    return replace(
        rolls[0],
        weapon=catalog.weapons.names[attack["weapon"]],
        dice=sum(roll.dice for roll in rolls),
        accuracy=max(roll.accuracy for roll in rolls),
        damage=min(roll.damage for roll in rolls),
        range=(max(roll.range[0] for roll in rolls), min(roll.range[1] for roll in rolls)),
        loud=any(roll.loud for roll in rolls),
        picks_targets=all(roll.picks_targets for roll in rolls),
        rolls=tuple(rolls) if len(rolls) > 1 else (),
    )
