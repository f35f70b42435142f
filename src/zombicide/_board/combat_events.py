"""The events of attacks, experience and wounds."""

from typing import ClassVar, Literal

from msgspec.structs import asdict

from zombicide._engine.records import Event
from zombicide._text.messages import Message, message, plural_message, sentences
from zombicide.content.cards import Level

_MOST_FACES_TOLD = 14


class DiceRolled(Event, frozen=True):
    """One roll of a weapon, or of a car. ``faces`` is empty if the caller threw the dice."""

    kind: ClassVar[Literal["dice_rolled"]]
    survivor: str
    weapon: str
    zone: str
    dice: int
    accuracy: int
    hits: int
    faces: tuple[int, ...]
    #: If some hits killed nothing: the types in the zone that need more damage than this weapon does.
    too_tough: tuple[str, ...] = ()

    def _message(self) -> Message:
        if 0 < len(self.faces) <= _MOST_FACES_TOLD:
            roll = message("{survivor} attacks {zone} with {weapon:the} and rolls {faces:and}, needing {accuracy}+.")
        else:
            roll = plural_message(
                "{survivor} attacks {zone} with {weapon:the} and rolls {count} die, needing {accuracy}+.",
                "{survivor} attacks {zone} with {weapon:the} and rolls {count} dice, needing {accuracy}+.",
                self.dice,
            )
        result = plural_message("{count} hit.", "{count} hits.", self.hits) if self.hits else message("A miss.")
        wasted = self.too_tough and message("That is too weak to hurt {zombies:the,or}.", zombies=self.too_tough)
        return sentences(roll.filled(**asdict(self)), result, wasted)


class Exploded(Event, frozen=True):
    """A Molotov burst."""

    kind: ClassVar[Literal["exploded"]]
    survivor: str
    item: str
    zone: str

    def _message(self) -> Message:
        return message("{survivor} throws {item:a} into {zone}.")


class ZombiesKilled(Event, frozen=True):
    """Zombies died and went back to the supply."""

    kind: ClassVar[Literal["zombies_killed"]]
    survivor: str
    zone: str
    zombie: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "{survivor} kills {count} {zombie} in {zone}.",
            "{survivor} kills {count} {zombie:plural} in {zone}.",
            self.count,
        )


class AbominationHit(Event, frozen=True):
    """An Abomination was hurt; it has taken ``hits`` in all."""

    kind: ClassVar[Literal["abomination_hit"]]
    zone: str
    hits: int

    def _message(self) -> Message:
        return plural_message(
            "The Abomination has taken {count} hit.", "The Abomination has taken {count} hits.", self.hits
        )


class AbominationsCounted(Event, frozen=True):
    """The hits that each hurt Abomination of a zone has ``survived``, after some were hit, moved or removed."""

    kind: ClassVar[Literal["abominations_counted"]]
    minor = True
    zone: str
    survived: tuple[int, ...]

    def _message(self) -> Message:
        return message("The hits on Abominations in {zone}: {hits}.", hits=sum(self.survived))


class XpGained(Event, frozen=True):
    """A survivor gained experience, and now has ``xp``. An effect can make the gain negative."""

    kind: ClassVar[Literal["xp_gained"]]
    minor = True
    survivor: str
    gain: int
    xp: int

    def _message(self) -> Message:
        return message("{survivor} has {xp} XP.")


class LevelReached(Event, frozen=True):
    """A survivor rose a level."""

    kind: ClassVar[Literal["level_reached"]]
    survivor: str
    level: Level
    skill: str | None
    reserve_size: int

    def _message(self) -> Message:
        if self.skill:
            return message("{survivor} reaches the {level} level and gains the skill {skill}.")
        return message("{survivor} reaches the {level} level.")


class DangerChanged(Event, frozen=True):
    """The board's danger level rose or fell."""

    kind: ClassVar[Literal["danger_changed"]]
    danger: Level

    def _message(self) -> Message:
        return message("The danger level is now {danger}.")


class ZombiesAttacked(Event, frozen=True):
    """The zombies in a zone attack."""

    kind: ClassVar[Literal["zombies_attacked"]]
    zone: str
    bites: int

    def _message(self) -> Message:
        return plural_message(
            "Zombies attack in {zone}: {count} bite.", "Zombies attack in {zone}: {count} bites.", self.bites
        )


class WoundAvoided(Event, frozen=True):
    """A wound was blocked with an item or, with None, ignored by Tough."""

    kind: ClassVar[Literal["wound_avoided"]]
    survivor: str
    item: str | None

    def _message(self) -> Message:
        if self.item:
            return message("{survivor} blocks a wound with {item:the}.")
        return message("{survivor} shrugs off a bite.")


class SurvivorSprayed(Event, frozen=True):
    """A kill sprayed its killer. The wounds follow once all the action's hits are dealt."""

    kind: ClassVar[Literal["survivor_sprayed"]]
    survivor: str
    zombie: str
    wounds: int

    def _message(self) -> Message:
        return plural_message(
            "{survivor} is sprayed with {zombie} blood: {count} wound.",
            "{survivor} is sprayed with {zombie} blood: {count} wounds.",
            self.wounds,
        )


class SurvivorWounded(Event, frozen=True):
    """A survivor took one wound."""

    kind: ClassVar[Literal["survivor_wounded"]]
    survivor: str

    def _message(self) -> Message:
        return message("{survivor} is wounded.")


class SurvivorHealed(Event, frozen=True):
    """A survivor's wound is gone."""

    kind: ClassVar[Literal["survivor_healed"]]
    survivor: str

    def _message(self) -> Message:
        return message("{survivor} is healed.")


class SurvivorDied(Event, frozen=True):
    """A survivor left the board, and any car, with as many ``wounds`` as kill."""

    kind: ClassVar[Literal["survivor_died"]]
    survivor: str
    zone: str
    wounds: int

    def _message(self) -> Message:
        return message("{survivor} dies in {zone}.")
