"""Triggers, and the happenings that they can wait for besides any goal or loss."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from zombicide._files import Line, Name, Table, named
from zombicide._text.messages import Message, Worded, message, story
from zombicide.content.zombies import ZombieName
from zombicide.errors import ZombicideError
from zombicide.missions.effects import Effects
from zombicide.missions.goals import Goal, Loss, Piece, ReachDanger, Rounds, Test, ZoneName, Zones
from zombicide.missions.phrases import door, item_or, provided, steps, survivor_or
from zombicide.missions.script import Deed

_ANY_CARD = message("any card")
_ACTIVATIONS = {
    None: message("{who} are about to activate"),
    True: message("{who} are about to get an extra activation"),
    False: message("{who} are about to activate in the zombies' phase"),
}


class Round(Piece, frozen=True, tag="round"):
    """A round begins: the one with this ``number``, or every so many. With both, they are counted from that one."""

    kind: ClassVar[Literal["round"]]
    number: Rounds | None = None
    every: Rounds | None = None

    def __post_init__(self) -> None:
        if not (self.number or self.every):
            raise ZombicideError("round needs number or every")

    def _phrase(self) -> Message:
        if not self.every:
            return message("round {round} begins", round=self.number)
        first = self.number or self.every
        return message("round {series}, and so on, begins", series=[first + n * self.every for n in range(3)])


class DoorOpened(Piece, frozen=True, tag="door_opened"):
    """A door opens: this one, one with this ``link``, or else any."""

    kind: ClassVar[Literal["door_opened"]]
    between: tuple[ZoneName, ZoneName] | None = None
    link: Name | None = None
    survivor: Name | None = None

    def _phrase(self) -> Message:
        other = message("one of the {link} doors", link=self.link) if self.link else message("a door")
        opens = message("{survivor} opens {doors:or}") if self.survivor else message("{doors:or} opens")
        return opens.filled(doors=door(self.between) if self.between else other)


class InZone(Piece, frozen=True):
    """Something that a survivor does. Each key that is given narrows it down."""

    zone: ZoneName | None = None
    zones: Zones = ()
    survivor: Name | None = None

    @property
    def places(self) -> tuple[str, ...]:
        """Empty for anywhere."""
        return (self.zone, *self.zones) if self.zone else self.zones

    def _fields(self) -> dict[str, object]:
        who = survivor_or(self.survivor, message("a survivor"))
        return super()._fields() | {"who": who, "zones": self.places or message("any zone")}


class ZoneEntered(InZone, frozen=True, tag="zone_entered"):
    """A survivor ends a move in a zone, rides into it, or is placed there."""

    kind: ClassVar[Literal["zone_entered"]]

    def _phrase(self) -> Message:
        return message("{who} enters {zones:or}")


class Searched(InZone, frozen=True, tag="searched"):
    """A survivor searches a zone, or a car in it."""

    kind: ClassVar[Literal["searched"]]

    def _phrase(self) -> Message:
        return message("{who} searches {zones:or}")


class ZoneBurned(InZone, frozen=True, tag="zone_burned"):
    """A Molotov or a blast bursts in a zone."""

    kind: ClassVar[Literal["zone_burned"]]

    def _phrase(self) -> Message:
        if self.survivor:
            return message("{who} sets off a Molotov or a blast in {zones:or}")
        return message("a Molotov or a blast bursts in {zones:or}")


class ItemFound(InZone, frozen=True, tag="item_found"):
    """A search gives a card, or an effect gives one out of the deck."""

    kind: ClassVar[Literal["item_found"]]
    item: Annotated[str, named("card")] | None = None

    def _phrase(self) -> Message:
        return message("{who} finds {what} in {zones:or}", what=item_or(self.item, _ANY_CARD))


class ItemLost(InZone, frozen=True, tag="item_lost"):
    """A survivor discards a card, loses it to a wound, or dies with it. Using it up does not count."""

    kind: ClassVar[Literal["item_lost"]]
    item: Annotated[str, named("equipment")] | None = None

    def _phrase(self) -> Message:
        return message("{who} loses {what} in {zones:or}", what=item_or(self.item, _ANY_CARD))


class ObjectiveTaken(InZone, frozen=True, tag="objective_taken"):
    """A survivor takes an objective."""

    kind: ClassVar[Literal["objective_taken"]]
    color: Name | None = None

    def _phrase(self) -> Message:
        token = message("any {color} objective", color=self.color) if self.color else message("an objective")
        return message("{who} takes {what} in {zones:or}", what=token)


class Setup(Piece, frozen=True, tag="setup"):
    """The cards have been dealt, and nobody has acted. The game cannot be won before its effects are done."""

    kind: ClassVar[Literal["setup"]]

    def _phrase(self) -> Message:
        return message("the game begins")


class PlayersPhaseEnded(Piece, frozen=True, tag="players_phase_ended"):
    """The last survivor has had their turn."""

    kind: ClassVar[Literal["players_phase_ended"]]

    def _phrase(self) -> Message:
        return message("the players' phase ends")


class SpawnStep(Piece, frozen=True, tag="spawn_step"):
    """The zombies have activated, and the spawn zones are about to draw."""

    kind: ClassVar[Literal["spawn_step"]]

    def _phrase(self) -> Message:
        return message("the spawn step begins")


class ZombiesPhaseEnded(Piece, frozen=True, tag="zombies_phase_ended"):
    """The spawn zones have drawn."""

    kind: ClassVar[Literal["zombies_phase_ended"]]

    def _phrase(self) -> Message:
        return message("the zombies' phase ends")


class EndPhase(Piece, frozen=True, tag="end_phase"):
    """The noise has been removed, and the round is about to end."""

    kind: ClassVar[Literal["end_phase"]]

    def _phrase(self) -> Message:
        return message("the end phase comes")


class TurnBegan(InZone, frozen=True, tag="turn_began"):
    """A survivor's turn begins, with its actions counted."""

    kind: ClassVar[Literal["turn_began"]]

    def _phrase(self) -> Message:
        return message("{who} begins a turn in {zones:or}")


class TurnEnded(InZone, frozen=True, tag="turn_ended"):
    """A survivor's turn ends."""

    kind: ClassVar[Literal["turn_ended"]]

    def _phrase(self) -> Message:
        return message("{who} ends a turn in {zones:or}")


class Wounded(InZone, frozen=True, tag="wounded"):
    """A survivor takes a wound."""

    kind: ClassVar[Literal["wounded"]]

    def _phrase(self) -> Message:
        return message("{who} is wounded in {zones:or}")


class Died(InZone, frozen=True, tag="died"):
    """A survivor dies."""

    kind: ClassVar[Literal["died"]]

    def _phrase(self) -> Message:
        return message("{who} dies in {zones:or}")


class ActionTaken(Piece, frozen=True, tag="action_taken"):
    """A survivor has finished an action: one of these, or any but ``pass``."""

    kind: ClassVar[Literal["action_taken"]]
    actions: Annotated[tuple[Deed, ...], Meta(max_length=32)] = ()
    survivor: Name | None = None

    def _phrase(self) -> Message:
        said = (
            message("{who} has taken the action {actions:or}") if self.actions else message("{who} has taken an action")
        )
        return said.filled(who=survivor_or(self.survivor, message("a survivor")))


class Attacked(InZone, frozen=True, tag="attacked"):
    """A survivor has rolled a weapon's dice at a zone. It knows their ``hits``."""

    kind: ClassVar[Literal["attacked"]]

    def _phrase(self) -> Message:
        return message("{who} has rolled an attack at {zones:or}")


class ZombieCardDrawn(InZone, frozen=True, tag="zombie_card_drawn"):
    """A zombie card has been resolved for a zone."""

    kind: ClassVar[Literal["zombie_card_drawn"]]

    def _phrase(self) -> Message:
        return message("a zombie card is drawn for {zones:or}")


class OfZombie(InZone, frozen=True):
    """Something that befalls a zombie. It happens once for each figure."""

    zombie: ZombieName | None = None

    def _fields(self) -> dict[str, object]:
        what = message("{zombie:a}", zombie=self.zombie) if self.zombie else message("any zombie")
        return super()._fields() | {"what": what}


class ZombieKilled(OfZombie, frozen=True, tag="zombie_killed"):
    """A survivor kills a zombie."""

    kind: ClassVar[Literal["zombie_killed"]]

    def _phrase(self) -> Message:
        return message("{who} kills {what} in {zones:or}")


class ZombieSpawned(OfZombie, frozen=True, tag="zombie_spawned"):
    """A zombie is placed in a zone."""

    kind: ClassVar[Literal["zombie_spawned"]]

    def _phrase(self) -> Message:
        return message("{what} is placed in {zones:or}")


class ZombieEntered(OfZombie, frozen=True, tag="zombie_entered"):
    """A zombie moves or is shoved into a zone, from ``there``."""

    kind: ClassVar[Literal["zombie_entered"]]

    def _phrase(self) -> Message:
        return message("{what} enters {zones:or}")


class ZombieLeft(OfZombie, frozen=True, tag="zombie_left"):
    """A zombie moves or is shoved out of a zone, to ``there``."""

    kind: ClassVar[Literal["zombie_left"]]

    def _phrase(self) -> Message:
        return message("{what} leaves {zones:or}")


class Activation(Piece, frozen=True, tag="activation"):
    """Zombies are about to activate: any, or those of one type. The effects come before they act."""

    kind: ClassVar[Literal["activation"]]
    zombie: ZombieName | None = None
    #: If true, only extra activations count, and if false only that of the zombies' phase.
    extra: bool | None = None

    def _phrase(self) -> Message:
        who = message("{zombie:plural}", zombie=self.zombie) if self.zombie else message("any zombies")
        return _ACTIVATIONS[self.extra].filled(who=who)


#: The moments of a round, which no survivor sets off.
Moment = Round | Setup | PlayersPhaseEnded | SpawnStep | ZombiesPhaseEnded | EndPhase | Activation
Happening = (
    Moment | DoorOpened | ZoneEntered | Searched | ZoneBurned | ItemFound | ItemLost | ObjectiveTaken | TurnBegan
    | TurnEnded | Wounded | Died | ActionTaken | Attacked | ZombieCardDrawn | ZombieKilled | ZombieSpawned
    | ZombieEntered | ZombieLeft
)  # fmt: skip
When = Goal | Loss | Happening


class Trigger(Table, Worded, frozen=True, kw_only=True):
    """Effects that are applied when something happens, or when a goal or a loss comes to hold."""

    when: When
    effects: Effects
    #: Whether it fires each time, and not only the first. One that waits for ``every`` so many rounds always does.
    repeat: bool = False
    #: The key ``if``. Unless it holds when the trigger's turn comes, nothing happens, and it can be set off again.
    condition: Test = field(default=None, name="if")
    #: The rule in words, for players.
    text: Line = ""

    @property
    def repeats(self) -> bool:
        """Whether it can fire more than once."""
        return self.repeat or (isinstance(self.when, Round) and self.when.every is not None)

    def _message(self) -> Message:
        if self.text:
            return story(self.text)
        said = message("Whenever {moment}: {steps}.") if self.repeats else message("Once, when {moment}: {steps}.")
        return said.filled(moment=provided(self._moment(), self.condition), steps=steps(self.effects))

    def _moment(self) -> Message:
        when = self.when
        if isinstance(when, ReachDanger):
            return provided(message("a survivor reaches the {level} danger level", level=when.level), when.condition)
        if isinstance(when, Happening | Loss):
            return when._rule()
        return message("the survivors manage to {goal}", goal=when)

    def __str__(self) -> str:
        return f"{provided(self.when._rule(), self.condition)}: {'; '.join(map(str, self.effects))}"
