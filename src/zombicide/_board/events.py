"""The classes of :mod:`zombicide.events`. The core tells an event by giving a number for each field, in order."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from msgspec.structs import asdict

from zombicide._board.box_events import BossDrawn, CrateTaken, FoodEaten, LeaderChanged, ZombiesRushed
from zombicide._board.effect_events import (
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
from zombicide._board.script_events import (
    ActionUsed,
    Blasted,
    CarChanged,
    CardRemoved,
    DieRolled,
    ObjectiveRemoved,
    PileDrawn,
    SkillsChanged,
    SpawnMoved,
    VariableSet,
    ZombieCardDiscarded,
)
from zombicide._board.view import OnceATurn, Progress, Prompt
from zombicide._engine.records import Answered, Event, GameEnded, Logged
from zombicide._text.messages import Message, message, plural_message, sentences
from zombicide.content import ZOMBIES
from zombicide.content.cards import Level

__all__ = [
    "AbominationHit",
    "AbominationsCounted",
    "ActionGifted",
    "ActionUsed",
    "ActionsCounted",
    "Answered",
    "Blasted",
    "BossDrawn",
    "CarChanged",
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
    "CardRemoved",
    "CargoMoved",
    "CrateTaken",
    "DangerChanged",
    "DeckRebuilt",
    "DiceRolled",
    "DieRolled",
    "DoorClosed",
    "DoorLocked",
    "DoorOpened",
    "DoorUnlocked",
    "Edited",
    "Exploded",
    "FoodEaten",
    "GameEnded",
    "GoalProgressed",
    "InventoryChanged",
    "ItemsCombined",
    "LeaderChanged",
    "LevelLost",
    "LevelReached",
    "Logged",
    "LoudnessChanged",
    "NoiseMade",
    "NoiseSet",
    "NothingFound",
    "ObjectiveRemoved",
    "ObjectiveTaken",
    "PileDrawn",
    "Prompted",
    "RoundBegan",
    "RoundEnded",
    "SeatChanged",
    "SkillsChanged",
    "SpawnMoved",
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
    "VariableSet",
    "WoundAvoided",
    "XpGained",
    "ZombieCardDiscarded",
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
    "ZombiesRushed",
    "ZombiesShoved",
    "ZombiesSpawned",
]

Source = Literal["deck", "top", "starting_cards", "pimpmobile", "box", "discards", "zone_deck", "pile"]
_MOST_FACES_TOLD = 14


class Prompted(Event, frozen=True):
    """The game waits for an answer."""

    kind: ClassVar[Literal["prompted"]]
    minor = True
    prompt: Prompt
    #: What the active survivor has used by now, as in their view.
    used: tuple[OnceATurn, ...]

    def _message(self) -> Message:
        return Message("{prompt}")


class RoundBegan(Event, frozen=True):
    """The players' phase of a round begins."""

    kind: ClassVar[Literal["round_began"]]
    round: int
    first_player: int

    def _message(self) -> Message:
        return message("Round {round} begins.")


class ZombiesPhaseBegan(Event, frozen=True):
    """The zombies' phase begins, and no survivor counts as activated any more."""

    kind: ClassVar[Literal["zombies_phase_began"]]

    def _message(self) -> Message:
        return message("The zombies stir.")


class RoundEnded(Event, frozen=True):
    """The end phase: all noise tokens are removed."""

    kind: ClassVar[Literal["round_ended"]]
    minor = True
    round: int

    def _message(self) -> Message:
        return message("Round {round} ends.")


class TurnBegan(Event, frozen=True):
    """A survivor is activated."""

    kind: ClassVar[Literal["turn_began"]]
    survivor: str

    def _message(self) -> Message:
        return message("It is {survivor}'s turn.")


class ActionsCounted(Event, frozen=True):
    """The actions left in this turn have changed."""

    kind: ClassVar[Literal["actions_counted"]]
    minor = True
    survivor: str
    actions_left: int
    free_actions: Mapping[str, int]

    def _message(self) -> Message:
        return plural_message(
            "{survivor} has {count} action left.", "{survivor} has {count} actions left.", self.actions_left
        )


class TurnEnded(Event, frozen=True):
    """A turn is over, and its actions are gone."""

    kind: ClassVar[Literal["turn_ended"]]
    minor = True
    survivor: str
    #: Whether ``pass`` gave up an ordinary action. A story may want to tell that, though the event is minor.
    passed: bool

    def _message(self) -> Message:
        return message("{survivor} passes.") if self.passed else message("{survivor}'s turn ends.")


class SurvivorMoved(Event, frozen=True):
    """A survivor walked, or was placed by an effect."""

    kind: ClassVar[Literal["survivor_moved"]]
    survivor: str
    origin: str
    zone: str
    #: The zones that a long move passed, in order: the shortest way, and of several the first in board order.
    via: tuple[str, ...]

    def _message(self) -> Message:
        if self.via:
            return message("{survivor} moves through {via:and} to {zone}.")
        return message("{survivor} moves to {zone}.")


class NoiseMade(Event, frozen=True):
    """A noise token was placed; the zone now has ``tokens``."""

    kind: ClassVar[Literal["noise_made"]]
    zone: str
    tokens: int

    def _message(self) -> Message:
        return message("The noise in {zone} rises to {tokens}.")


class LoudnessChanged(Event, frozen=True):
    """Loud made a zone the noisiest or, with None, has ended."""

    kind: ClassVar[Literal["loudness_changed"]]
    survivor: str
    zone: str | None

    def _message(self) -> Message:
        if self.zone:
            return message("{survivor} makes a racket in {zone}.")
        return message("{survivor} falls quiet.")


class DoorOpened(Event, frozen=True):
    """A door was opened."""

    kind: ClassVar[Literal["door_opened"]]
    between: tuple[str, str]

    def _message(self) -> Message:
        return message("The door between {between:and} opens.")


class DoorClosed(Event, frozen=True):
    """A door was closed. It is ``locked`` if it still waits for an objective or an effect."""

    kind: ClassVar[Literal["door_closed"]]
    between: tuple[str, str]
    locked: bool

    def _message(self) -> Message:
        return message("The door between {between:and} closes.")


class DoorUnlocked(Event, frozen=True):
    """An objective or an effect has unlocked a door."""

    kind: ClassVar[Literal["door_unlocked"]]
    between: tuple[str, str]

    def _message(self) -> Message:
        return message("The door between {between:and} is unlocked.")


class CardDrawn(Event, frozen=True):
    """A card left its source for a survivor, who may not get to keep it."""

    kind: ClassVar[Literal["card_drawn"]]
    survivor: str
    item: str
    source: Source

    def _message(self) -> Message:
        if self.source in ("deck", "top", "pimpmobile", "zone_deck", "pile"):
            return message("{survivor} finds {item:a}.")
        return message("{survivor} gets {item:a}.")


class NothingFound(Event, frozen=True):
    """A search ended early, since no card was left that it could give."""

    kind: ClassVar[Literal["nothing_found"]]
    survivor: str

    def _message(self) -> Message:
        return message("Nothing is left for {survivor} to find.")


class CardDiscarded(Event, frozen=True):
    """A survivor gave a card up. :class:`CardPiled` follows if it goes to the discards."""

    kind: ClassVar[Literal["card_discarded"]]
    survivor: str
    item: str

    def _message(self) -> Message:
        return message("{survivor} discards {item:the}.")


class CardPiled(Event, frozen=True):
    """A card joined the equipment deck or its discards."""

    kind: ClassVar[Literal["card_piled"]]
    minor = True
    item: str
    pile: Literal["deck", "discards"]

    def _message(self) -> Message:
        if self.pile == "deck":
            return message("{item:The} joins the deck.")
        return message("{item:The} joins the discards.")


class CardPassed(Event, frozen=True):
    """A card changed owner in a trade."""

    kind: ClassVar[Literal["card_passed"]]
    survivor: str
    receiver: str
    item: str

    def _message(self) -> Message:
        return message("{survivor} hands {item:the} to {receiver}.")


class ItemsCombined(Event, frozen=True):
    """Two parts became this item."""

    kind: ClassVar[Literal["items_combined"]]
    survivor: str
    item: str

    def _message(self) -> Message:
        return message("{survivor} makes {item:a}.")


class InventoryChanged(Event, frozen=True):
    """All of a survivor's cards, after any change to them."""

    kind: ClassVar[Literal["inventory_changed"]]
    minor = True
    survivor: str
    hands: tuple[str, ...]
    reserve: tuple[str, ...]
    empty_in_hands: tuple[str, ...]
    empty_in_reserve: tuple[str, ...]
    reserve_size: int

    def _message(self) -> Message:
        return message("{survivor} holds {hands:and}, with {reserve:and} in reserve.")


class DeckRebuilt(Event, frozen=True):
    """A deck was shuffled with its discards, and with any cards that lay on top of it."""

    kind: ClassVar[Literal["deck_rebuilt"]]
    deck: Literal["equipment", "zombie"]
    #: The zone whose own zombie deck it is, if it is not the common one.
    zone: str | None
    #: For a zombie deck, all its cards, as a view counts them.
    cards: Mapping[int, int] | None

    def _message(self) -> Message:
        if self.deck == "zombie":
            return message("The zombie deck is reshuffled.")
        return message("The equipment deck is reshuffled.")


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


class SurvivorEscaped(Event, frozen=True):
    """A survivor left the board, and any car, by an exit."""

    kind: ClassVar[Literal["survivor_escaped"]]
    survivor: str
    zone: str

    def _message(self) -> Message:
        return message("{survivor} escapes.")


class SurvivorJoined(Event, frozen=True):
    """A recruit came onto the board."""

    kind: ClassVar[Literal["survivor_joined"]]
    survivor: str
    zone: str
    player: int

    def _message(self) -> Message:
        return message("{survivor} joins the team in {zone}.")


class ActionGifted(Event, frozen=True):
    """Born Leader gave an action for the receiver's next turn."""

    kind: ClassVar[Literal["action_gifted"]]
    survivor: str
    receiver: str

    def _message(self) -> Message:
        return message("{survivor} gives {receiver} an action.")


class SeatChanged(Event, frozen=True):
    """A survivor took a seat or, with None, got out."""

    kind: ClassVar[Literal["seat_changed"]]
    survivor: str
    car: str | None
    seat: Literal["driver", "passenger"] | None

    def _message(self) -> Message:
        if self.car is None:
            return message("{survivor} gets out of the car.")
        if self.seat == "driver":
            return message("{survivor} takes the wheel of {car:the}.")
        return message("{survivor} takes a passenger's seat in {car:the}.")


class CarMoved(Event, frozen=True):
    """A car moved, with all who sit in it."""

    kind: ClassVar[Literal["car_moved"]]
    car: str
    origin: str
    zone: str

    def _message(self) -> Message:
        return message("{car:The} moves to {zone}.")


class CarSearched(Event, frozen=True):
    """A car was searched. A pimpmobile is then empty."""

    kind: ClassVar[Literal["car_searched"]]
    survivor: str
    car: str

    def _message(self) -> Message:
        return message("{survivor} searches {car:the}.")


class CargoMoved(Event, frozen=True):
    """An item went into a car, or came out."""

    kind: ClassVar[Literal["cargo_moved"]]
    survivor: str
    car: str
    item: str
    loaded: bool

    def _message(self) -> Message:
        if self.loaded:
            return message("{survivor} puts {item:the} into {car:the}.")
        return message("{survivor} takes {item:the} out of {car:the}.")


class ObjectiveTaken(Event, frozen=True):
    """The ``index``-th objective of the view was taken. It was the mission's ``token``-th, counted from 0."""

    kind: ClassVar[Literal["objective_taken"]]
    survivor: str
    zone: str
    index: int
    token: int
    color: str | None

    def _message(self) -> Message:
        if self.color:
            return message("{survivor} takes the {color} objective in {zone}.")
        return message("{survivor} takes the objective in {zone}.")


class SpawnNeutralized(Event, frozen=True):
    """The ``index``-th spawn point of the view is shut down."""

    kind: ClassVar[Literal["spawn_neutralized"]]
    survivor: str
    zone: str
    index: int

    def _message(self) -> Message:
        return message("{survivor} neutralizes the spawn zone {zone}.")


class SpawnStarted(Event, frozen=True):
    """An objective or an effect has started the ``index``-th spawn point of the view."""

    kind: ClassVar[Literal["spawn_started"]]
    zone: str
    index: int

    def _message(self) -> Message:
        return message("Zombies will now spawn in {zone}.")


class GoalProgressed(Event, frozen=True):
    """The ``index``-th goal of the view, or losing condition, stands differently."""

    kind: ClassVar[Literal["goal_progressed"]]
    minor = True
    index: int
    losing: bool
    progress: Progress

    def _message(self) -> Message:
        return Message("{progress}")


class ZombieCardDrawn(Event, frozen=True):
    """A zombie card was drawn for a zone, and read at this level."""

    kind: ClassVar[Literal["zombie_card_drawn"]]
    minor = True
    number: int
    zone: str
    danger: Level

    def _message(self) -> Message:
        return message("Zombie card {number} is drawn for {zone}.")


class ZombiesActivated(Event, frozen=True):
    """These types take one step: they bite, or else move."""

    kind: ClassVar[Literal["zombies_activated"]]
    minor = True
    zombies: tuple[str, ...]

    def _message(self) -> Message:
        if set(ZOMBIES) <= set(self.zombies):
            return message("All the zombies act.")
        return message("The {zombies:plural,and} act.")


class ZombiesSpawned(Event, frozen=True):
    """Figures came from the supply."""

    kind: ClassVar[Literal["zombies_spawned"]]
    zone: str
    zombie: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "{count} {zombie} appears in {zone}.", "{count} {zombie:plural} appear in {zone}.", self.count
        )


class ZombiesDevoured(Event, frozen=True):
    """A new Abomination sent figures back to the supply."""

    kind: ClassVar[Literal["zombies_devoured"]]
    zone: str
    zombie: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "The Abomination devours {count} {zombie} in {zone}.",
            "The Abomination devours {count} {zombie:plural} in {zone}.",
            self.count,
        )


class ZombiesMoved(Event, frozen=True):
    """``count`` figures arrived in a zone. A split took ``added`` from the supply; the rest left ``origin``."""

    kind: ClassVar[Literal["zombies_moved"]]
    origin: str
    zone: str
    zombie: str
    count: int
    added: int

    def _message(self) -> Message:
        if self.added:
            return plural_message(
                "{count} {zombie} goes from {origin} to {zone} (the split adds {added} from the supply).",
                "{count} {zombie:plural} go from {origin} to {zone} (the split adds {added} from the supply).",
                self.count,
            )
        return plural_message(
            "{count} {zombie} goes from {origin} to {zone}.",
            "{count} {zombie:plural} go from {origin} to {zone}.",
            self.count,
        )


class ZombiesShoved(Event, frozen=True):
    """A survivor used Shove. A :class:`ZombiesMoved` follows for each type."""

    kind: ClassVar[Literal["zombies_shoved"]]
    survivor: str
    origin: str
    zone: str

    def _message(self) -> Message:
        return message("{survivor} shoves the zombies into {zone}.")


class ZombiesConverted(Event, frozen=True):
    """Figures went back to the supply, and as many of another type took their place."""

    kind: ClassVar[Literal["zombies_converted"]]
    zone: str
    zombie: str
    into: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "{count} {zombie} in {zone} turns into {into:a}.",
            "{count} {zombie:plural} in {zone} turn into {into:plural}.",
            self.count,
        )


class ZombiesLeft(Event, frozen=True):
    """Figures that had stepped into a zombie exit went back to the supply."""

    kind: ClassVar[Literal["zombies_left"]]
    zone: str
    zombie: str
    count: int

    def _message(self) -> Message:
        return plural_message(
            "{count} {zombie} leaves the board at {zone}.",
            "{count} {zombie:plural} leave the board at {zone}.",
            self.count,
        )


class SupplyRanOut(Event, frozen=True):
    """Too few figures were left, so all of that type act once more."""

    kind: ClassVar[Literal["supply_ran_out"]]
    zombie: str

    def _message(self) -> Message:
        return message("The supply of {zombie:plural} has run out, so they act again.")


AnyEvent = (
    CrateTaken | FoodEaten | LeaderChanged | ZombiesRushed | BossDrawn
    | ActionUsed | VariableSet | DieRolled | Blasted | CarChanged | SkillsChanged | SpawnMoved
    | ObjectiveRemoved | CardRemoved | PileDrawn | ZombieCardDiscarded | AbominationHit | AbominationsCounted
    | ActionGifted | ActionsCounted | Answered | CarEscaped | CarMoved | CarNoiseSet | CarSearched
    | CardDiscarded | CardDrawn | CardLaid | CardPassed | CardPickedUp | CardPiled | CargoMoved | DangerChanged
    | DeckRebuilt | DiceRolled | DoorClosed | DoorLocked | DoorOpened | DoorUnlocked | Edited | Exploded | GameEnded
    | GoalProgressed | InventoryChanged | ItemsCombined | LevelLost | LevelReached | Logged | LoudnessChanged
    | NoiseMade | NoiseSet | NothingFound | ObjectiveTaken | Prompted | RoundBegan | RoundEnded | SeatChanged
    | SpawnNeutralized | SpawnStarted | SpawnStopped | SupplyRanOut | SurvivorDied | SurvivorEscaped | SurvivorHealed
    | SurvivorJoined | SurvivorMoved | SurvivorSprayed | SurvivorWounded | Told | TriggerFired | TurnBegan | TurnEnded
    | WoundAvoided | XpGained | ZombieCardDrawn | ZombiesActivated | ZombiesAttacked | ZombiesConverted
    | ZombiesDevoured | ZombiesKilled | ZombiesLeft | ZombiesMoved | ZombiesPhaseBegan | ZombiesRemoved
    | ZombiesShoved | ZombiesSpawned
)  # fmt: skip
