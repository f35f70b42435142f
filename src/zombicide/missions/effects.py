"""The effects that hold others, and all the classes of :mod:`zombicide.effects`. Each is a table with a ``kind``."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from zombicide._files import Line, Name, Table
from zombicide._text.messages import Message, message
from zombicide.content.limits import (
    MAX_EFFECTS,
    MAX_OPTIONS,
)
from zombicide.errors import ZombicideError
from zombicide.missions.basic_effects import XP as XP
from zombicide.missions.basic_effects import (
    FireTrigger,
    GainXp,
    Give,
    Heal,
    LeaveBoard,
    Lose,
    OpenDoors,
    PlaceCar,
    PlaceItems,
    PlaceSurvivor,
    PlaceZombies,
    Recruit,
    RemoveZombies,
    Reshuffle,
    SetDoor,
    SetNoise,
    SetSpawn,
    SetXp,
    Take,
    TakeObjective,
    Tell,
    UseAction,
    Win,
    Wound,
)
from zombicide.missions.basic_effects import Items as Items
from zombicide.missions.basic_effects import ZombieEffect as ZombieEffect
from zombicide.missions.goals import Loss, Piece, Test
from zombicide.missions.phrases import provided, steps
from zombicide.missions.script_effects import (
    ActivateZombies,
    Attack,
    BaseEffect,
    Blast,
    DiscardZombieCards,
    Draw,
    DrawZombieCard,
    MakeLoud,
    MoveSpawn,
    RemoveItems,
    RemoveObjectives,
    Set,
    SetActions,
    SetCar,
    SetSkill,
    TakeSeat,
    Times,
)

__all__ = [
    "ActivateZombies",
    "Attack",
    "Blast",
    "Choose",
    "DiscardZombieCards",
    "Do",
    "Draw",
    "DrawZombieCard",
    "Each",
    "FireTrigger",
    "GainXp",
    "Give",
    "Heal",
    "LeaveBoard",
    "Lose",
    "MakeLoud",
    "MoveSpawn",
    "OpenDoors",
    "Option",
    "Pick",
    "PlaceCar",
    "PlaceItems",
    "PlaceSurvivor",
    "PlaceZombies",
    "Recruit",
    "RemoveItems",
    "RemoveObjectives",
    "RemoveZombies",
    "Reshuffle",
    "Set",
    "SetActions",
    "SetCar",
    "SetDoor",
    "SetNoise",
    "SetSkill",
    "SetSpawn",
    "SetXp",
    "Take",
    "TakeObjective",
    "TakeSeat",
    "Tell",
    "UseAction",
    "Win",
    "Wound",
]

#: What ``each`` and ``pick`` go through. Survivors and cars are those on the board.
Things = Literal["survivors", "zones", "cars", "items", "doors"]


_THINGS = {
    "survivors": message("survivor"),
    "zones": message("zone"),
    "cars": message("car"),
    "items": message("item"),
    "doors": message("door"),
}


def _things(of: Things, where: Test) -> Message:
    return _THINGS[of] if where is None else message("{what} for which {formula}", what=_THINGS[of], formula=where)


class Do(BaseEffect, frozen=True, tag="do"):
    """Several effects under one ``if``, or several times."""

    kind: ClassVar[Literal["do"]]
    effects: "Effects"
    times: Times = 1
    #: The key ``else``: the effects for when its ``if`` does not hold.
    otherwise: "Effects" = field(default=(), name="else")

    def __post_init__(self) -> None:
        if self.otherwise and self.condition is None:
            raise ZombicideError("else needs if")

    def _phrase(self) -> Message:
        once = self.times == 1
        said = Message("[{steps}]") if once else message("{times} times: [{steps}]", times=self.times)
        return said.filled(steps=steps(self.effects))

    def _rule(self) -> Message:
        if self.condition is None:
            return self._phrase()
        said = message("if {formula}, {what}, or else [{steps}]") if self.otherwise else message("if {formula}, {what}")
        return said.filled(formula=self.condition, what=self._phrase(), steps=steps(self.otherwise))


class Each(BaseEffect, frozen=True, tag="each"):
    """Effects for each survivor, zone, car, item or door in turn, which is then the one of the moment."""

    kind: ClassVar[Literal["each"]]
    of: Things
    effects: "Effects"
    #: Only those for which this holds when their turn comes.
    where: Test = None

    def _phrase(self) -> Message:
        return message("for each {what}: [{steps}]", what=_things(self.of, self.where), steps=steps(self.effects))


class Pick(BaseEffect, frozen=True, tag="pick"):
    """The players or chance pick one survivor, zone, car, item or door, which is then the one of the moment."""

    kind: ClassVar[Literal["pick"]]
    of: Things
    effects: "Effects"
    #: Only those for which this holds. If there is none, nothing happens.
    where: Test = None
    random: bool = False
    #: The players may answer ``done``, and pick none.
    optional: bool = False
    #: The question.
    text: Line = ""

    def __post_init__(self) -> None:
        if self.random and self.optional:
            raise ZombicideError("chance cannot decline, so a pick is either random or optional")

    def _phrase(self) -> Message:
        if self.random:
            said = message("pick one {what} at random: [{steps}]")
        elif self.optional:
            said = message("the players may pick one {what}: [{steps}]")
        else:
            said = message("the players pick one {what}: [{steps}]")
        return said.filled(what=_things(self.of, self.where), steps=steps(self.effects))


class Option(Table, frozen=True):
    """One of the options of :class:`Choose`. It is played as ``choose NAME``."""

    name: Name
    effects: "Effects" = ()
    #: What players are told of it.
    text: Line = ""
    #: The key ``if``: it is offered only if this holds.
    condition: Test = field(default=None, name="if")

    def _phrase(self) -> Message:
        meaning = Message("{text:clause}", {"text": self.text}) if self.text else steps(self.effects)
        return Message("{option} [{steps}]", {"option": self.name, "steps": meaning})


class Choose(BaseEffect, frozen=True, tag="choose"):
    """The players or chance choose one of several options."""

    kind: ClassVar[Literal["choose"]]
    options: Annotated[tuple[Option, ...], Meta(min_length=1, max_length=MAX_OPTIONS)]
    random: bool = False
    #: The question.
    text: Line = ""

    def __post_init__(self) -> None:
        if len({option.name for option in self.options}) < len(self.options):
            raise ZombicideError("two options have the same name")

    def _phrase(self) -> Message:
        said = message("pick at random: {options:or}") if self.random else message("the players choose {options:or}")
        return said.filled(options=[provided(option._phrase(), option.condition) for option in self.options])


def blocks_of(effect: Piece) -> "list[Effects]":
    """The lists of effects within one."""
    match effect:
        case Do():
            return [effect.effects, effect.otherwise]
        case Each() | Pick():
            return [effect.effects]
        case Choose():
            return [option.effects for option in effect.options]
    return []


#: The effects that need a survivor, and by default take whoever set them off.
OnSurvivor = PlaceSurvivor | Give | Take | Heal | Wound | GainXp | SetXp | LeaveBoard | SetSkill | MakeLoud | TakeSeat
#: Those that can be done at once, and so also by an edit.
PlainEffect = (
    OnSurvivor
    | PlaceZombies
    | RemoveZombies
    | PlaceCar
    | PlaceItems
    | SetDoor
    | OpenDoors
    | SetNoise
    | SetSpawn
    | Recruit
    | Reshuffle
    | Tell
    | Win
    | Lose
    | Set
    | DrawZombieCard
    | DiscardZombieCards
    | ActivateZombies
    | Blast
    | SetCar
    | SetActions
    | MoveSpawn
    | RemoveItems
    | RemoveObjectives
)
Effect = PlainEffect | Draw | Attack | Do | Each | Pick | Choose
Effects = Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]
EditEffect = PlainEffect | TakeObjective | FireTrigger | UseAction
#: What can lose a mission.
Cause = Loss | Lose
