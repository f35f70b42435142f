"""The effects that place, give, open and tell. :mod:`zombicide.effects` has them too."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta, structs

from zombicide._engine.codes import MAX_PLAYERS
from zombicide._files import FrozenDict, Name
from zombicide._text.english import counted, joined, plural, the
from zombicide._text.messages import Message, clauses, message, plural_message
from zombicide.content.cards import Equipment
from zombicide.content.limits import (
    MAX_LISTED_ITEMS,
    MAX_NOISE,
    MAX_SET_NOISE,
    MAX_TRIGGERS,
    MAX_XP,
)
from zombicide.content.zombies import COUNTS_SCHEMA, ZOMBIES, Figures, TypesAsKeywords, ZombieName, standard_first
from zombicide.errors import ZombicideError
from zombicide.missions.goals import Expression, Place, Test, ZoneName
from zombicide.missions.phrases import car_or_that, door, item_or, place, survivor_or, zombie_groups
from zombicide.missions.script_effects import BaseEffect

XP = Annotated[int, Meta(ge=0, le=MAX_XP)]
Text = Annotated[str, Meta(max_length=10_000)]
Items = Annotated[tuple[Equipment, ...], Meta(max_length=MAX_LISTED_ITEMS)]


class ZombieEffect(BaseEffect, frozen=True, kw_only=True, metaclass=TypesAsKeywords):
    """The base of the effects in which each type of zombie is a key."""

    _default_counts: ClassVar[Mapping[str, int]] = dict.fromkeys(ZOMBIES, 0)
    #: The number of figures of each type, without zeros. A file gives each type as a key of the table itself.
    counts: Annotated[Mapping[ZombieName, Figures | Expression], COUNTS_SCHEMA] = FrozenDict()

    def __post_init__(self) -> None:
        structs.force_setattr(self, "counts", standard_first(self.counts))


class PlaceZombies(ZombieEffect, frozen=True, tag="place_zombies"):
    """Zombies arrive in a zone, as by a line of a zombie card. Each type is a key, as in ``walker=2``.

    ``counts`` holds them as a mapping, and may be given instead.
    """

    kind: ClassVar[Literal["place_zombies"]]
    zone: Place
    #: If false, exactly these come: no escort, no substitute, no devouring and no shortage.
    escorts: bool = True

    if TYPE_CHECKING:

        def __init__(
            self,
            zone: str,
            escorts: bool = True,
            *,
            counts: Mapping[str, int | str] = ...,
            condition: Test = None,
            **types: int | str,
        ): ...

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.counts:
            raise ZombicideError("place_zombies needs at least one walker, or another type of zombie")

    def _phrase(self) -> Message:
        placed = message("place {groups:and} in {zone}", groups=zombie_groups(self.counts), zone=place(self.zone))
        return clauses(placed, not self.escorts and message("with no escort"))

    def __str__(self) -> str:
        groups = (
            counted(n, name) if isinstance(n, int) else f"({n}) {plural(name)}" for name, n in self.counts.items()
        )
        return f"places {joined(groups, 'and')} in {self.zone}"


class RemoveZombies(ZombieEffect, frozen=True, tag="remove_zombies"):
    """Zombies go from a zone back to the supply. Each type is a key, as in ``walker=2``.

    ``counts`` holds them as a mapping, and may be given instead.
    """

    kind: ClassVar[Literal["remove_zombies"]]
    zone: Place
    #: In place of counts: every zombie there.
    all: bool = False
    #: If one is named, they count as that survivor's kills, and give XP.
    survivor: Name | None = None

    if TYPE_CHECKING:

        def __init__(
            self,
            zone: str,
            all: bool = False,
            survivor: str | None = None,
            *,
            counts: Mapping[str, int | str] = ...,
            condition: Test = None,
            **types: int | str,
        ): ...

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.all == bool(self.counts):
            raise ZombicideError("remove_zombies needs either counts, such as walker = 1, or all = true")

    def _phrase(self) -> Message:
        kills, removes = message("{who} kills {groups:and} in {zone}"), message("remove {groups:and} from {zone}")
        return (kills if self.survivor else removes).filled(
            groups=zombie_groups(self.counts) or [message("every zombie")]
        )


class PlaceSurvivor(BaseEffect, frozen=True, tag="place_survivor"):
    """A survivor stands in a zone, out of any car."""

    kind: ClassVar[Literal["place_survivor"]]
    zone: Place
    survivor: Name | None = None

    def _phrase(self) -> Message:
        return message("put {who} in {zone}")


class PlaceCar(BaseEffect, frozen=True, tag="place_car"):
    """A car stands in a street, with its riders. It runs nobody over."""

    kind: ClassVar[Literal["place_car"]]
    #: By default the ``car`` of the moment.
    car: Name | None = None
    zone: Place = "here"

    def _phrase(self) -> Message:
        return message("put {what} in {zone}").filled(what=car_or_that(self.car))


class Give(BaseEffect, frozen=True, tag="give"):
    """A survivor gets an item, and then rearranges."""

    kind: ClassVar[Literal["give"]]
    #: By default the ``card`` of the moment.
    item: Equipment | None = None
    survivor: Name | None = None
    #: Whether it comes out of the deck or the discards, if one is there. By default only an edit's does.
    from_deck: bool | None = None
    #: It comes out of the discards if one is there, even though the deck has one too.
    from_discards: bool = False

    def _phrase(self) -> Message:
        said = message("{who} gets {what} from the deck") if self.from_deck else message("{who} gets {what}")
        said = message("{who} gets {what} from the discards") if self.from_discards else said
        return said.filled(what=item_or(self.item, message("that card")))


class Take(BaseEffect, frozen=True, tag="take"):
    """A survivor discards an item."""

    kind: ClassVar[Literal["take"]]
    #: By default the ``card`` of the moment.
    item: Equipment | None = None
    survivor: Name | None = None
    #: It is used up: it leaves the game, and does not set ``item_lost`` off.
    spent: bool = False

    def _phrase(self) -> Message:
        said = message("{who} uses up {what}") if self.spent else message("{who} discards {what}")
        return said.filled(what=item_or(self.item, message("that card")))


class Heal(BaseEffect, frozen=True, tag="heal"):
    """A survivor loses one wound."""

    kind: ClassVar[Literal["heal"]]
    survivor: Name | None = None

    def _phrase(self) -> Message:
        return message("{who} heals a wound")


class Wound(BaseEffect, frozen=True, tag="wound"):
    """A survivor takes wounds, which can be blocked and cost cards as usual."""

    kind: ClassVar[Literal["wound"]]
    survivor: Name | None = None
    count: Annotated[int, Meta(ge=1, le=99)] | Expression = 1

    def _phrase(self) -> Message:
        return plural_message("{who} takes {count} wound", "{who} takes {count} wounds", self.count)


class GainXp(BaseEffect, frozen=True, tag="gain_xp"):
    """A survivor gains experience, and any levels that it earns."""

    kind: ClassVar[Literal["gain_xp"]]
    xp: XP | Expression
    survivor: Name | None = None

    def _phrase(self) -> Message:
        return message("{who} gains {xp} XP")


class SetXp(BaseEffect, frozen=True, tag="set_xp"):
    """A survivor has this much experience. Levels are gained, or lost with their skills."""

    kind: ClassVar[Literal["set_xp"]]
    xp: XP | Expression
    survivor: Name | None = None

    def _phrase(self) -> Message:
        return message("{who} now has {xp} XP")


class PlaceItems(BaseEffect, frozen=True, tag="place_items"):
    """Cards from outside the deck are laid in a zone. It allows ``pickup`` and ``drop`` for them."""

    kind: ClassVar[Literal["place_items"]]
    zone: Place
    items: Items

    def __post_init__(self) -> None:
        if not self.items:
            raise ZombicideError("place_items needs at least one item")

    def _phrase(self) -> Message:
        return message("lay {items:and} in {zone}")


def _door_changes(doors: Message, opened: Test, locked: bool | None, draw: bool) -> Message:
    if isinstance(opened, str):
        opening = message("open {doors:and} if {formula}, or else close it", formula=opened)
    else:
        opening = message("open {doors:and}") if opened else message("close {doors:and}")
    changes = [
        opened is not None and opening,
        opened and not draw and message("drawing no zombie cards"),
        locked is not None and (message("lock {doors:and}") if locked else message("unlock {doors:and}")),
    ]
    return clauses(*(change.filled(doors=doors) for change in changes if change))


class SetDoor(BaseEffect, frozen=True, tag="set_door"):
    """The door between two zones opens or closes, whatever locks it, or is locked or unlocked."""

    kind: ClassVar[Literal["set_door"]]
    #: By default, between ``here`` and ``there``.
    between: tuple[ZoneName, ZoneName] | None = None
    open: Test = None
    #: If false, a building that it opens draws no zombie cards, now or later.
    draw: bool = True
    locked: bool | None = None

    def __post_init__(self) -> None:
        if self.open is None and self.locked is None:
            raise ZombicideError("set_door needs open or locked")

    def _phrase(self) -> Message:
        return _door_changes(
            door(self.between) if self.between else message("that door"), self.open, self.locked, self.draw
        )


class OpenDoors(BaseEffect, frozen=True, tag="open_doors"):
    """The doors that have this ``link`` open."""

    kind: ClassVar[Literal["open_doors"]]
    link: Name
    #: As for :class:`SetDoor`.
    draw: bool = True

    def _phrase(self) -> Message:
        return _door_changes(message("the {link} doors", link=self.link), True, None, self.draw)


class SetNoise(BaseEffect, frozen=True, tag="set_noise"):
    """A zone has this many noise tokens, or a car makes this much noise wherever it goes."""

    kind: ClassVar[Literal["set_noise"]]
    zone: Place | None = None
    tokens: Annotated[int, Meta(ge=0, le=MAX_NOISE)] | Expression = 1
    #: It concerns the noise that the end phase leaves. A car's is always permanent.
    permanent: bool = False
    #: The tokens are added to those there.
    add: bool = False
    car: Name | None = None

    def __post_init__(self) -> None:
        if (self.zone is None) == (self.car is None):
            raise ZombicideError("set_noise needs either a zone or a car")
        if (self.permanent or self.car) and isinstance(self.tokens, int) and self.tokens > MAX_SET_NOISE:
            raise ZombicideError(f"{self.tokens} permanent tokens are too many; the limit is {MAX_SET_NOISE}")

    def _phrase(self) -> Message:
        if self.car:
            noise = message("the noise of {car:the}")
        else:
            noise = message("the permanent noise in {zone}") if self.permanent else message("the noise in {zone}")
        change = message("raise {what} by {tokens}") if self.add else message("set {what} to {tokens}")
        return change.filled(what=noise.filled(**self._fields()))

    def __str__(self) -> str:
        where = f"of {the(self.car)}" if self.car else f"in {self.zone}"
        noise = f"the {'permanent ' if self.permanent else ''}noise {where}"
        return f"raises {noise} by {self.tokens}" if self.add else f"sets {noise} to {self.tokens}"


class SetSpawn(BaseEffect, frozen=True, tag="set_spawn"):
    """A spawn zone starts or stops."""

    kind: ClassVar[Literal["set_spawn"]]
    zone: Place
    active: bool = True

    def _phrase(self) -> Message:
        return message("{zone} starts to spawn") if self.active else message("{zone} stops spawning")


class Recruit(BaseEffect, frozen=True, tag="recruit"):
    """A recruit joins, for the player with the fewest survivors on the board: the one named, any, or else the next."""

    kind: ClassVar[Literal["recruit"]]
    survivor: Name | None = None
    random: bool = False
    #: By default that of whoever sets it off.
    zone: Place | None = None
    #: What they bring, from outside the deck.
    items: Items = ()
    #: The experience with which they join.
    xp: XP | Expression = 0
    #: The player whom they join instead, from 0.
    player: Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)] | Expression | None = None

    def __post_init__(self) -> None:
        if self.survivor and self.random:
            raise ZombicideError("a recruit is either named or random, not both")

    def _phrase(self) -> Message:
        who = survivor_or(self.survivor, message("a random recruit") if self.random else message("the next recruit"))
        return clauses(
            message("{who} joins in {zone}", who=who, zone=place(self.zone)),
            self.xp and message("with {xp} XP", xp=self.xp),
            self.items and message("carrying {items:and}", items=self.items),
            self.player is not None and message("for player {amount}", amount=self.player),
        )


class Reshuffle(BaseEffect, frozen=True, tag="reshuffle"):
    """A deck is shuffled with its discards."""

    kind: ClassVar[Literal["reshuffle"]]
    deck: Literal["equipment", "zombie"]
    #: Picks that zone's own zombie deck, in place of the common one.
    zone: Place | None = None

    def __post_init__(self) -> None:
        if self.zone and self.deck == "equipment":
            raise ZombicideError("a zone's own equipment deck has no discards; leave zone out")

    def _phrase(self) -> Message:
        if self.deck == "equipment":
            return message("reshuffle the equipment deck")
        return message("reshuffle the zombie deck of {zone}") if self.zone else message("reshuffle the zombie deck")


class Tell(BaseEffect, frozen=True, tag="tell"):
    """The players are told a piece of the story."""

    kind: ClassVar[Literal["tell"]]
    text: Text

    def __post_init__(self) -> None:
        if not self.text:
            raise ZombicideError("tell needs a text")

    def _phrase(self) -> Message:
        return message('read out "{text}"')

    def __str__(self) -> str:
        return "tells a story"


class Win(BaseEffect, frozen=True, tag="win"):
    """The game is won, after any text is told."""

    kind: ClassVar[Literal["win"]]
    text: Text = ""

    def _phrase(self) -> Message:
        return message('read out "{text}", and the game is won') if self.text else message("the game is won")


class Lose(BaseEffect, frozen=True, tag="lose"):
    """The game is lost, after any text is told. Except in an edit, the outcome gives that text as the cause."""

    kind: ClassVar[Literal["lose"]]
    text: Text = ""

    def _phrase(self) -> Message:
        return message('read out "{text}", and the game is lost') if self.text else message("the game is lost")

    def __str__(self) -> str:
        return "loses the game"

    def _message(self) -> Message:
        """As the cause of an outcome."""
        return Message("{text:clause}") if self.text else message("the mission has failed")


class LeaveBoard(BaseEffect, frozen=True, tag="escape"):
    """A survivor escapes, wherever they stand."""

    kind: ClassVar[Literal["escape"]]
    survivor: Name | None = None

    def _phrase(self) -> Message:
        return message("{who} escapes")


class TakeObjective(BaseEffect, frozen=True, tag="take_objective"):
    """For edits only: a survivor takes the first objective in their zone, with its XP and its effects."""

    kind: ClassVar[Literal["take_objective"]]
    survivor: Name | None = None

    def _phrase(self) -> Message:
        return message("{who} takes an objective")


class FireTrigger(BaseEffect, frozen=True, tag="fire_trigger"):
    """For edits only: sets off the trigger with this index among the mission's, counted from 0."""

    kind: ClassVar[Literal["fire_trigger"]]
    index: Annotated[int, Meta(ge=0, le=MAX_TRIGGERS - 1)]
    survivor: Name | None = None

    def _phrase(self) -> Message:
        return message("fire trigger {index}")


class UseAction(BaseEffect, frozen=True, tag="use_action"):
    """For edits only: the effects of one of the mission's own actions, whatever its place, ``if``, cost and limits."""

    kind: ClassVar[Literal["use_action"]]
    name: Name
    survivor: Name | None = None

    def _phrase(self) -> Message:
        return message("{who} uses {name}")
