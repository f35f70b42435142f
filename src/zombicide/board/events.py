"""The classes of :mod:`zombicide.events`. The core tells an event by giving a number for each field, in order."""

from collections.abc import Mapping
from typing import Literal

from zombicide._support.records import Answered, Event, GameEnded
from zombicide._support.words import (
    added_by_split,
    counted,
    display_name,
    joined,
    listed,
    plural,
    the,
    titled,
    with_article,
)
from zombicide.board.effect_events import (
    CardLaid,
    CardPickedUp,
    CarEscaped,
    CarNoiseSet,
    DoorLocked,
    Edited,
    LevelLost,
    NoiseSet,
    SpawnStopped,
    Told,
    TriggerFired,
    ZombiesRemoved,
)
from zombicide.board.view import Progress, Prompt
from zombicide.content import ZOMBIES

__all__ = [
    "AbominationHit",
    "ActionGifted",
    "ActionsCounted",
    "Answered",
    "CarEscaped",
    "CarMoved",
    "CarNoiseSet",
    "CarSearched",
    "CardDiscarded",
    "CardDrawn",
    "CardLaid",
    "CardPassed",
    "CardPickedUp",
    "CardPiled",
    "CargoMoved",
    "DangerChanged",
    "DeckRebuilt",
    "DiceRolled",
    "DoorClosed",
    "DoorLocked",
    "DoorOpened",
    "DoorUnlocked",
    "Edited",
    "Exploded",
    "GameEnded",
    "GoalProgressed",
    "InventoryChanged",
    "ItemsCombined",
    "LevelLost",
    "LevelReached",
    "LoudnessChanged",
    "NoiseMade",
    "NoiseSet",
    "ObjectiveTaken",
    "Prompted",
    "RoundBegan",
    "RoundEnded",
    "SeatChanged",
    "SpawnNeutralized",
    "SpawnStarted",
    "SpawnStopped",
    "SupplyRanOut",
    "SurvivorDied",
    "SurvivorEscaped",
    "SurvivorHealed",
    "SurvivorJoined",
    "SurvivorMoved",
    "SurvivorSprayed",
    "SurvivorWounded",
    "Told",
    "TriggerFired",
    "TurnBegan",
    "TurnEnded",
    "WoundAvoided",
    "XpGained",
    "ZombieCardDrawn",
    "ZombiesActivated",
    "ZombiesAttacked",
    "ZombiesConverted",
    "ZombiesDevoured",
    "ZombiesKilled",
    "ZombiesLeft",
    "ZombiesMoved",
    "ZombiesPhaseBegan",
    "ZombiesRemoved",
    "ZombiesShoved",
    "ZombiesSpawned",
]

Source = Literal["deck", "top", "starting_cards", "pimpmobile", "box", "discards", "zone_deck"]
_MOST_FACES_TOLD = 14


class Prompted(Event, frozen=True):
    """The game waits for an answer."""

    minor = True
    prompt: Prompt

    def __str__(self) -> str:
        return str(self.prompt)


class RoundBegan(Event, frozen=True):
    """The players' phase of a round begins."""

    round: int
    first_player: int

    def __str__(self) -> str:
        return f"Round {self.round} begins."


class ZombiesPhaseBegan(Event, frozen=True):
    """The zombies' phase begins, and no survivor counts as activated any more."""

    def __str__(self) -> str:
        return "The zombies stir."


class RoundEnded(Event, frozen=True):
    """The end phase: all noise tokens are removed."""

    minor = True
    round: int

    def __str__(self) -> str:
        return f"Round {self.round} ends."


class TurnBegan(Event, frozen=True):
    """A survivor is activated."""

    survivor: str

    def __str__(self) -> str:
        return f"It is {titled(self.survivor)}'s turn."


class ActionsCounted(Event, frozen=True):
    """The actions left in this turn have changed."""

    minor = True
    survivor: str
    actions_left: int
    free_actions: Mapping[str, int]

    def __str__(self) -> str:
        return f"{titled(self.survivor)} has {counted(self.actions_left, 'action')} left."


class TurnEnded(Event, frozen=True):
    """A turn is over, and its actions are gone."""

    minor = True
    survivor: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)}'s turn ends."


class SurvivorMoved(Event, frozen=True):
    """A survivor walked, or was placed by an effect."""

    survivor: str
    origin: str
    zone: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} moves to {self.zone}."


class NoiseMade(Event, frozen=True):
    """A noise token was placed; the zone now has ``tokens``."""

    zone: str
    tokens: int

    def __str__(self) -> str:
        return f"The noise in {self.zone} rises to {self.tokens}."


class LoudnessChanged(Event, frozen=True):
    """Loud made a zone the noisiest or, with None, has ended."""

    survivor: str
    zone: str | None

    def __str__(self) -> str:
        return f"{titled(self.survivor)} {f'makes a racket in {self.zone}' if self.zone else 'falls quiet'}."


class DoorOpened(Event, frozen=True):
    """A door was opened."""

    between: tuple[str, str]

    def __str__(self) -> str:
        return f"The door between {' and '.join(self.between)} opens."


class DoorClosed(Event, frozen=True):
    """A door was closed. It is ``locked`` if it still waits for an objective or an effect."""

    between: tuple[str, str]
    locked: bool

    def __str__(self) -> str:
        return f"The door between {' and '.join(self.between)} closes."


class DoorUnlocked(Event, frozen=True):
    """An objective or an effect has unlocked a door."""

    between: tuple[str, str]

    def __str__(self) -> str:
        return f"The door between {' and '.join(self.between)} is unlocked."


class CardDrawn(Event, frozen=True):
    """A card left its source for a survivor, who may not get to keep it."""

    survivor: str
    item: str
    source: Source

    def __str__(self) -> str:
        verb = "finds" if self.source in ("deck", "top", "pimpmobile", "zone_deck") else "gets"
        return f"{titled(self.survivor)} {verb} {with_article(self.item)}."


class CardDiscarded(Event, frozen=True):
    """A survivor gave a card up. :class:`CardPiled` follows if it goes to the discards."""

    survivor: str
    item: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} discards {the(self.item)}."


class CardPiled(Event, frozen=True):
    """A card joined the equipment deck or its discards."""

    minor = True
    item: str
    pile: Literal["deck", "discards"]

    def __str__(self) -> str:
        return f"The {display_name(self.item)} joins the {self.pile}."


class CardPassed(Event, frozen=True):
    """A card changed owner in a trade."""

    survivor: str
    receiver: str
    item: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} hands {the(self.item)} to {titled(self.receiver)}."


class ItemsCombined(Event, frozen=True):
    """Two parts became this item."""

    survivor: str
    item: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} makes {with_article(self.item)}."


class InventoryChanged(Event, frozen=True):
    """All of a survivor's cards, after any change to them."""

    minor = True
    survivor: str
    hands: tuple[str, ...]
    reserve: tuple[str, ...]
    empty_in_hands: tuple[str, ...]
    empty_in_reserve: tuple[str, ...]

    def __str__(self) -> str:
        return f"{titled(self.survivor)} holds {listed(self.hands)}, with {listed(self.reserve)} in reserve."


class DeckRebuilt(Event, frozen=True):
    """A deck was shuffled with its discards, and with any cards that lay on top of it."""

    deck: Literal["equipment", "zombie"]
    #: For a zombie deck that is this zone's own.
    zone: str | None = None

    def __str__(self) -> str:
        return f"The {self.deck} deck is reshuffled."


class DiceRolled(Event, frozen=True):
    """One roll of a weapon, or of a car. ``faces`` is empty if the caller threw the dice."""

    survivor: str
    weapon: str
    zone: str
    dice: int
    accuracy: int
    hits: int
    faces: tuple[int, ...]

    def __str__(self) -> str:
        few = 0 < len(self.faces) <= _MOST_FACES_TOLD
        thrown = joined(map(str, self.faces), "and") if few else counted(self.dice, "die")
        attack = f"{titled(self.survivor)} attacks {self.zone} with {the(self.weapon)}"
        result = counted(self.hits, "hit") if self.hits else "a miss"
        return f"{attack} and rolls {thrown}, needing {self.accuracy}+: {result}."


class Exploded(Event, frozen=True):
    """A Molotov burst."""

    survivor: str
    item: str
    zone: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} throws {with_article(self.item)} into {self.zone}."


class ZombiesKilled(Event, frozen=True):
    """Zombies died and went back to the supply."""

    survivor: str
    zone: str
    zombie: str
    count: int

    def __str__(self) -> str:
        return f"{titled(self.survivor)} kills {counted(self.count, self.zombie)} in {self.zone}."


class AbominationHit(Event, frozen=True):
    """An Abomination was hurt; it has taken ``hits`` in all."""

    zone: str
    hits: int

    def __str__(self) -> str:
        return f"The abomination has taken {counted(self.hits, 'hit')}."


class XpGained(Event, frozen=True):
    """A survivor gained experience, and now has ``xp``. An effect can make the gain negative."""

    minor = True
    survivor: str
    gain: int
    xp: int

    def __str__(self) -> str:
        return f"{titled(self.survivor)} has {self.xp} XP."


class LevelReached(Event, frozen=True):
    """A survivor rose a level."""

    survivor: str
    level: str
    skill: str | None

    def __str__(self) -> str:
        gain = f" and gains the skill {display_name(self.skill)}" if self.skill else ""
        return f"{titled(self.survivor)} reaches the {self.level} level{gain}."


class DangerChanged(Event, frozen=True):
    """The board's danger level rose or fell."""

    danger: str

    def __str__(self) -> str:
        return f"The danger level is now {self.danger}."


class ZombiesAttacked(Event, frozen=True):
    """The zombies in a zone attack."""

    zone: str
    bites: int

    def __str__(self) -> str:
        return f"Zombies attack in {self.zone}: {counted(self.bites, 'bite')}."


class WoundAvoided(Event, frozen=True):
    """A wound was blocked with an item or, with None, ignored by Tough."""

    survivor: str
    item: str | None

    def __str__(self) -> str:
        deed = f"blocks a wound with {the(self.item)}" if self.item else "shrugs off a bite"
        return f"{titled(self.survivor)} {deed}."


class SurvivorSprayed(Event, frozen=True):
    """A kill sprayed its killer. The wounds follow once all the action's hits are dealt."""

    survivor: str
    zombie: str
    wounds: int

    def __str__(self) -> str:
        blood = f"{display_name(self.zombie)} blood"
        return f"{titled(self.survivor)} is sprayed with {blood}: {counted(self.wounds, 'wound')}."


class SurvivorWounded(Event, frozen=True):
    """A survivor took one wound."""

    survivor: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} is wounded."


class SurvivorHealed(Event, frozen=True):
    """A survivor's wound is gone."""

    survivor: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} is healed."


class SurvivorDied(Event, frozen=True):
    """A survivor left the board, and any car, with as many wounds as kill."""

    survivor: str
    zone: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} dies in {self.zone}."


class SurvivorEscaped(Event, frozen=True):
    """A survivor left the board, and any car, by an exit."""

    survivor: str
    zone: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} escapes."


class SurvivorJoined(Event, frozen=True):
    """A recruit came onto the board."""

    survivor: str
    zone: str
    player: int

    def __str__(self) -> str:
        return f"{titled(self.survivor)} joins the team in {self.zone}."


class ActionGifted(Event, frozen=True):
    """Born Leader gave an action for the receiver's next turn."""

    survivor: str
    receiver: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} gives {titled(self.receiver)} an action."


class SeatChanged(Event, frozen=True):
    """A survivor took a seat or, with None, got out."""

    survivor: str
    car: str | None
    seat: Literal["driver", "passenger"] | None

    def __str__(self) -> str:
        if self.car is None:
            return f"{titled(self.survivor)} gets out of the car."
        seat = "the wheel of" if self.seat == "driver" else "a passenger's seat in"
        return f"{titled(self.survivor)} takes {seat} {the(self.car)}."


class CarMoved(Event, frozen=True):
    """A car moved, with all who sit in it."""

    car: str
    origin: str
    zone: str

    def __str__(self) -> str:
        car = the(self.car)
        return f"{car[:1].upper()}{car[1:]} moves to {self.zone}."


class CarSearched(Event, frozen=True):
    """A car was searched. A pimpmobile is then empty."""

    survivor: str
    car: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} searches {the(self.car)}."


class CargoMoved(Event, frozen=True):
    """An item went into a car, or came out."""

    survivor: str
    car: str
    item: str
    loaded: bool

    def __str__(self) -> str:
        verb, way = ("puts", "into") if self.loaded else ("takes", "out of")
        return f"{titled(self.survivor)} {verb} {the(self.item)} {way} {the(self.car)}."


class ObjectiveTaken(Event, frozen=True):
    """The ``index``-th objective of the view was taken. It was the mission's ``token``-th, counted from 0."""

    survivor: str
    zone: str
    index: int
    token: int
    color: str | None

    def __str__(self) -> str:
        token = f"{display_name(self.color)} objective" if self.color else "objective"
        return f"{titled(self.survivor)} takes the {token} in {self.zone}."


class SpawnNeutralized(Event, frozen=True):
    """The ``index``-th spawn point of the view is shut down."""

    survivor: str
    zone: str
    index: int

    def __str__(self) -> str:
        return f"{titled(self.survivor)} neutralizes the spawn zone {self.zone}."


class SpawnStarted(Event, frozen=True):
    """An objective or an effect has started the ``index``-th spawn point of the view."""

    zone: str
    index: int

    def __str__(self) -> str:
        return f"Zombies will now spawn in {self.zone}."


class GoalProgressed(Event, frozen=True):
    """The ``index``-th goal of the view, or losing condition, stands differently."""

    minor = True
    index: int
    losing: bool
    progress: Progress

    def __str__(self) -> str:
        return str(self.progress)


class ZombieCardDrawn(Event, frozen=True):
    """A zombie card was drawn for a zone, and read at this level."""

    minor = True
    number: int
    zone: str
    danger: str

    def __str__(self) -> str:
        return f"Zombie card {self.number} is drawn for {self.zone}."


class ZombiesActivated(Event, frozen=True):
    """These types take one step: they bite, or else move."""

    minor = True
    zombies: tuple[str, ...]

    def __str__(self) -> str:
        if set(ZOMBIES) <= set(self.zombies):
            return "All the zombies act."
        return f"The {display_name(joined(map(plural, self.zombies), 'and'))} act."


class ZombiesSpawned(Event, frozen=True):
    """Figures came from the supply."""

    zone: str
    zombie: str
    count: int

    def __str__(self) -> str:
        return f"{counted(self.count, self.zombie)} {'appears' if self.count == 1 else 'appear'} in {self.zone}."


class ZombiesDevoured(Event, frozen=True):
    """A new Abomination sent figures back to the supply."""

    zone: str
    zombie: str
    count: int

    def __str__(self) -> str:
        return f"The abomination devours {counted(self.count, self.zombie)} in {self.zone}."


class ZombiesMoved(Event, frozen=True):
    """``count`` figures arrived in a zone. A split took ``added`` from the supply; the rest left ``origin``."""

    origin: str
    zone: str
    zombie: str
    count: int
    added: int

    def __str__(self) -> str:
        verb = "goes" if self.count == 1 else "go"
        return (
            f"{counted(self.count, self.zombie)} {verb} from {self.origin} to {self.zone}{added_by_split(self.added)}."
        )


class ZombiesShoved(Event, frozen=True):
    """A survivor used Shove. A :class:`ZombiesMoved` follows for each type."""

    survivor: str
    origin: str
    zone: str

    def __str__(self) -> str:
        return f"{titled(self.survivor)} shoves the zombies into {self.zone}."


class ZombiesConverted(Event, frozen=True):
    """Figures went back to the supply, and as many of another type took their place."""

    zone: str
    zombie: str
    into: str
    count: int

    def __str__(self) -> str:
        verb = "turns" if self.count == 1 else "turn"
        return f"{counted(self.count, self.zombie)} in {self.zone} {verb} into {counted(self.count, self.into)}."


class ZombiesLeft(Event, frozen=True):
    """Figures that had stepped into a zombie exit went back to the supply."""

    zone: str
    zombie: str
    count: int

    def __str__(self) -> str:
        return (
            f"{counted(self.count, self.zombie)} {'leaves' if self.count == 1 else 'leave'} the board at {self.zone}."
        )


class SupplyRanOut(Event, frozen=True):
    """Too few figures were left, so all of that type act once more."""

    zombie: str

    def __str__(self) -> str:
        return f"The supply of {display_name(plural(self.zombie))} has run out, so they act again."
