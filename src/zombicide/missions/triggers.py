"""Triggers, and the happenings that they can wait for besides any goal or loss."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from zombicide._files import Line, Name, Table, named
from zombicide._text.english import joined, titled, with_article
from zombicide.content.zombies import ZombieName
from zombicide.errors import ZombicideError
from zombicide.missions.effects import Effects
from zombicide.missions.goals import Goal, Loss, Piece, Rounds, Test, ZoneName, Zones
from zombicide.missions.script import Deed


class Round(Piece, frozen=True, tag="round"):
    """A round begins: the one with this ``number``, or every so many. With both, they are counted from that one."""

    kind: ClassVar[Literal["round"]]
    number: Rounds | None = None
    every: Rounds | None = None

    def __post_init__(self) -> None:
        if not (self.number or self.every):
            raise ZombicideError("round needs number or every")

    def __str__(self) -> str:
        return f"round {self.number or self.every} begins" + (f", and every {self.every} after" if self.every else "")


class DoorOpened(Piece, frozen=True, tag="door_opened"):
    """A door opens: this one, one with this ``link``, or else any."""

    kind: ClassVar[Literal["door_opened"]]
    between: tuple[ZoneName, ZoneName] | None = None
    link: Name | None = None
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"the door between {' and '.join(self.between)} opens" if self.between else "a door opens"


class InZone(Piece, frozen=True):
    """Something that a survivor does. Each key that is given narrows it down."""

    zone: ZoneName | None = None
    zones: Zones = ()
    survivor: Name | None = None

    @property
    def places(self) -> tuple[str, ...]:
        """Empty for anywhere."""
        return (self.zone, *self.zones) if self.zone else self.zones

    def _sentence(self, deed: str, preposition: str = "") -> str:
        where = f" {preposition}{joined(self.places, 'or')}" if self.places else "" if preposition else " a zone"
        return f"{titled(self.survivor) if self.survivor else 'a survivor'} {deed}{where}"


class ZoneEntered(InZone, frozen=True, tag="zone_entered"):
    """A survivor ends a move in a zone, rides into it, or is placed there."""

    kind: ClassVar[Literal["zone_entered"]]

    def __str__(self) -> str:
        return self._sentence("enters")


class Searched(InZone, frozen=True, tag="searched"):
    """A survivor searches a zone, or a car in it."""

    kind: ClassVar[Literal["searched"]]

    def __str__(self) -> str:
        return self._sentence("searches")


class ZoneBurned(InZone, frozen=True, tag="zone_burned"):
    """A Molotov or a blast bursts in a zone."""

    kind: ClassVar[Literal["zone_burned"]]

    def __str__(self) -> str:
        return self._sentence("burns")


class ItemFound(InZone, frozen=True, tag="item_found"):
    """A search gives a card, or an effect gives one out of the deck."""

    kind: ClassVar[Literal["item_found"]]
    item: Annotated[str, named("card")] | None = None

    def __str__(self) -> str:
        return self._sentence(f"finds {with_article(self.item or 'card')}", "in ")


class ItemLost(InZone, frozen=True, tag="item_lost"):
    """A survivor discards a card, loses it to a wound, or dies with it. Using it up does not count."""

    kind: ClassVar[Literal["item_lost"]]
    item: Annotated[str, named("equipment")] | None = None

    def __str__(self) -> str:
        return self._sentence(f"loses {with_article(self.item or 'card')}", "in ")


class ObjectiveTaken(InZone, frozen=True, tag="objective_taken"):
    """A survivor takes an objective."""

    kind: ClassVar[Literal["objective_taken"]]
    color: Name | None = None

    def __str__(self) -> str:
        return self._sentence(f"takes {with_article(f'{self.color} objective' if self.color else 'objective')}", "in ")


class Setup(Piece, frozen=True, tag="setup"):
    """The cards have been dealt, and nobody has acted. The game cannot be won before its effects are done."""

    kind: ClassVar[Literal["setup"]]

    def __str__(self) -> str:
        return "the game begins"


class PlayersPhaseEnded(Piece, frozen=True, tag="players_phase_ended"):
    """The last survivor has had their turn."""

    kind: ClassVar[Literal["players_phase_ended"]]

    def __str__(self) -> str:
        return "the players' phase ends"


class SpawnStep(Piece, frozen=True, tag="spawn_step"):
    """The zombies have activated, and the spawn zones are about to draw."""

    kind: ClassVar[Literal["spawn_step"]]

    def __str__(self) -> str:
        return "the spawn step begins"


class ZombiesPhaseEnded(Piece, frozen=True, tag="zombies_phase_ended"):
    """The spawn zones have drawn."""

    kind: ClassVar[Literal["zombies_phase_ended"]]

    def __str__(self) -> str:
        return "the zombies' phase ends"


class EndPhase(Piece, frozen=True, tag="end_phase"):
    """The noise has been removed, and the round is about to end."""

    kind: ClassVar[Literal["end_phase"]]

    def __str__(self) -> str:
        return "the end phase comes"


class TurnBegan(InZone, frozen=True, tag="turn_began"):
    """A survivor's turn begins, with its actions counted."""

    kind: ClassVar[Literal["turn_began"]]

    def __str__(self) -> str:
        return self._sentence("begins a turn", "in ")


class TurnEnded(InZone, frozen=True, tag="turn_ended"):
    """A survivor's turn ends."""

    kind: ClassVar[Literal["turn_ended"]]

    def __str__(self) -> str:
        return self._sentence("ends a turn", "in ")


class Wounded(InZone, frozen=True, tag="wounded"):
    """A survivor takes a wound."""

    kind: ClassVar[Literal["wounded"]]

    def __str__(self) -> str:
        return self._sentence("is wounded", "in ")


class Died(InZone, frozen=True, tag="died"):
    """A survivor dies."""

    kind: ClassVar[Literal["died"]]

    def __str__(self) -> str:
        return self._sentence("dies", "in ")


class ActionTaken(Piece, frozen=True, tag="action_taken"):
    """A survivor has finished an action: one of these, or any but ``pass``."""

    kind: ClassVar[Literal["action_taken"]]
    actions: Annotated[tuple[Deed, ...], Meta(max_length=32)] = ()
    survivor: Name | None = None

    def __str__(self) -> str:
        return f"{titled(self.survivor) if self.survivor else 'a survivor'} takes " + (
            f"the action {joined(self.actions, 'or')}" if self.actions else "an action"
        )


class Attacked(InZone, frozen=True, tag="attacked"):
    """A survivor has rolled a weapon's dice at a zone. It knows their ``hits``."""

    kind: ClassVar[Literal["attacked"]]

    def __str__(self) -> str:
        return self._sentence("attacks")


class ZombieCardDrawn(InZone, frozen=True, tag="zombie_card_drawn"):
    """A zombie card has been resolved for a zone."""

    kind: ClassVar[Literal["zombie_card_drawn"]]

    def __str__(self) -> str:
        return f"a zombie card is drawn for {joined(self.places, 'or') or 'a zone'}"


class OfZombie(InZone, frozen=True):
    """Something that befalls a zombie. It happens once for each figure."""

    zombie: ZombieName | None = None

    def _about(self, deed: str) -> str:
        return f"{with_article(self.zombie or 'zombie')} {deed} {joined(self.places, 'or') or 'a zone'}"


class ZombieKilled(OfZombie, frozen=True, tag="zombie_killed"):
    """A survivor kills a zombie."""

    kind: ClassVar[Literal["zombie_killed"]]

    def __str__(self) -> str:
        return self._about("is killed in")


class ZombieSpawned(OfZombie, frozen=True, tag="zombie_spawned"):
    """A zombie is placed in a zone."""

    kind: ClassVar[Literal["zombie_spawned"]]

    def __str__(self) -> str:
        return self._about("is placed in")


class ZombieEntered(OfZombie, frozen=True, tag="zombie_entered"):
    """A zombie moves or is shoved into a zone, from ``there``."""

    kind: ClassVar[Literal["zombie_entered"]]

    def __str__(self) -> str:
        return self._about("enters")


class ZombieLeft(OfZombie, frozen=True, tag="zombie_left"):
    """A zombie moves or is shoved out of a zone, to ``there``."""

    kind: ClassVar[Literal["zombie_left"]]

    def __str__(self) -> str:
        return self._about("leaves")


class Activation(Piece, frozen=True, tag="activation"):
    """Zombies are about to activate: any, or those of one type. The effects come before they act."""

    kind: ClassVar[Literal["activation"]]
    zombie: ZombieName | None = None
    #: If true, only extra activations count, and if false only that of the zombies' phase.
    extra: bool | None = None

    def __str__(self) -> str:
        who = f"{with_article(self.zombie)} is" if self.zombie else "zombies are"
        return f"{who} about to {'get an extra activation' if self.extra else 'activate'}"


#: The moments of a round, which no survivor sets off.
Moment = Round | Setup | PlayersPhaseEnded | SpawnStep | ZombiesPhaseEnded | EndPhase | Activation
Happening = (
    Moment | DoorOpened | ZoneEntered | Searched | ZoneBurned | ItemFound | ItemLost | ObjectiveTaken | TurnBegan
    | TurnEnded | Wounded | Died | ActionTaken | Attacked | ZombieCardDrawn | ZombieKilled | ZombieSpawned
    | ZombieEntered | ZombieLeft
)  # fmt: skip
When = Goal | Loss | Happening


class Trigger(Table, frozen=True, kw_only=True):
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

    def __str__(self) -> str:
        return f"{self.when}: {'; '.join(map(str, self.effects))}"
