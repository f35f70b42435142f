"""Frozen snapshots of a game of Zombicide. Nothing in it is hidden, so every seat sees the same."""

from collections.abc import Mapping
from typing import Literal

from zombicide._engine.records import Event, Outcome, Record
from zombicide._text.messages import Message, Worded, message, plural_message, story
from zombicide.content.cards import Level
from zombicide.missions.goals import Goal, Loss

__all__ = [
    "CarView",
    "CrateView",
    "DecksView",
    "DoorView",
    "ObjectiveView",
    "Progress",
    "Prompt",
    "SpawnView",
    "SurvivorView",
    "View",
    "ZoneDeckView",
    "ZoneView",
]

PromptKind = Literal[
    "activate", "action", "drive", "aim", "reroll", "hit", "wound", "block", "discard", "spawn", "hands", "trade",
    "skill", "steer", "destiny", "escape", "roll", "equipment", "zombie_card", "objective", "ones", "recruit",
    "table", "choice", "die", "pick", "sixes", "boss",
]  # fmt: skip
Phase = Literal["setup", "players", "zombies", "end"]
OnceATurn = Literal[
    "search", "reroll", "medic", "born_leader", "destiny", "loud", "shove", "sprint", "slippery", "charge", "jump"
]
Status = Literal["waiting", "alive", "dead", "escaped"]

_QUESTIONS = {
    "activate": message("Who goes next?"),
    "action": message("What does {survivor} do?"),
    "drive": message("Does {survivor} drive on?"),
    "aim": message("Where does {survivor} aim {item:the}?"),
    "block": message("Does {survivor} block the wound?"),
    "discard": message("What does {survivor} discard?"),
    "spawn": message("Which spawn zone is next?"),
    "hands": message("Which two weapons does {survivor} hold?"),
    "trade": message("What do {survivor} and {partner} trade?"),
    "skill": message("Which skill does {survivor} learn?"),
    "steer": message("Where does {zombie:the} go from {zone}?"),
    "destiny": message("{survivor} has drawn {item:a}. Draw again?"),
    "escape": message("Does {survivor} escape?"),
    "equipment": message("Which card does {survivor} get?"),
    "zombie_card": message("Which zombie card is drawn for {zone}?"),
    "objective": message("Which objective does {survivor} turn over?"),
    "recruit": message("Who joins the team?"),
    "choice": message("What do the players choose?"),
    "sixes": message("How many of the dice that hit show 6?"),
    "boss": message("Which Abomination is drawn for {zone}?"),
    "die": message("What does a die with {sides} sides show?"),
    "pick": message("What does chance pick?"),
    "table": message("What have the survivors done? Then let the zombies play."),
}


class Prompt(Record, Worded, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """The question that is waiting. It prints as that question. Fields that do not apply are None."""

    kind: PromptKind
    #: The seat that must answer; None for chance.
    player: int | None
    #: The survivor whom it concerns.
    survivor: str | None
    #: The zone being attacked, bitten or drawn for, or that of the zombies to steer.
    zone: str | None = None
    #: The weapon or car that rolls, or the card that Destiny may redraw.
    item: str | None = None
    #: The other side of a trade.
    partner: str | None = None
    #: The dice of this roll; at ``reroll``, of the whole action.
    dice: int | None = None
    accuracy: int | None = None
    damage: int | None = None
    #: At ``reroll`` and ``ones`` the hits thrown, and at ``hit`` those still to be dealt.
    hits: int | None = None
    #: The bites still to come in the zone.
    bites: int | None = None
    #: The type to steer.
    zombie: str | None = None
    #: The sides of the die that an effect rolls.
    sides: int | None = None
    #: The mission's own question, at ``choice`` and ``pick``.
    text: str | None = None

    def _message(self) -> Message:
        if self.text:
            return story(self.text)
        match self.kind:
            case "equipment" if self.survivor is None:
                return message("Which card is drawn?")
            case "reroll":
                return plural_message(
                    "{survivor} has {count} hit out of {dice}. Roll again?",
                    "{survivor} has {count} hits out of {dice}. Roll again?",
                    self.hits or 0,
                )
            case "ones":
                return plural_message(
                    "{survivor} has {count} hit out of {dice}. How many dice show 1?",
                    "{survivor} has {count} hits out of {dice}. How many dice show 1?",
                    self.hits or 0,
                )
            case "hit":
                return plural_message(
                    "{survivor} has {count} hit to deal in {zone}. Who takes the next?",
                    "{survivor} has {count} hits to deal in {zone}. Who takes the next?",
                    self.hits or 0,
                )
            case "wound":
                return plural_message(
                    "{count} bite to come in {zone}. Who takes the next?",
                    "{count} bites to come in {zone}. Who takes the next?",
                    self.bites or 0,
                )
            case "roll":
                return plural_message(
                    "{survivor} rolls {count} die, needing {accuracy}+. How many hit?",
                    "{survivor} rolls {count} dice, needing {accuracy}+. How many hit?",
                    self.dice or 0,
                )
        return _QUESTIONS[self.kind]


class ZoneView(Record, frozen=True):
    """What lies in a zone, besides survivors and cars."""

    #: The count of each type: the four standard ones, then any others of the mission.
    zombies: Mapping[str, int]
    noise_tokens: int
    #: Noise that the end phase does not remove.
    permanent_noise: int
    #: The cards that lie here. Counts of 0 are left out.
    items: Mapping[str, int]
    #: For each Abomination here, the hits that it has survived. The first is the next to be hit or to move.
    abomination_hits: tuple[int, ...]


class SurvivorView(Record, frozen=True):
    """A survivor and their card."""

    player: int
    #: ``waiting`` is for a recruit who has not joined yet.
    status: Status
    #: None unless alive.
    zone: str | None
    xp: int
    level: Level
    wounds: int
    #: Whether they have begun their turn in this players' phase.
    activated: bool
    #: Ordinary actions; 0 unless it is their turn.
    actions_left: int
    #: Free actions left, by skill. Counts of 0 are left out.
    free_actions: Mapping[str, int]
    #: Actions from a Born Leader, for their next turn.
    gifted_actions: int
    #: Those of their card, as the mission's effects have changed them. An item that they carry may give more.
    skills: tuple[str, ...]
    hands: tuple[str, ...]
    reserve: tuple[str, ...]
    #: The guns among ``hands`` that must be reloaded.
    empty_in_hands: tuple[str, ...]
    empty_in_reserve: tuple[str, ...]
    car: str | None
    seat: Literal["driver", "passenger"] | None
    #: How many cards the reserve has room for.
    reserve_size: int
    #: The once-a-turn actions and skills that they have used in this turn. Empty unless it is their turn.
    used: tuple[OnceATurn, ...]
    #: How many wounds kill them.
    health: int
    #: A companion takes no turns, and goes where their ``leader`` goes.
    companion: bool
    leader: str | None


class DoorView(Record, frozen=True):
    """A door, in the mission's order."""

    between: tuple[str, str]
    open: bool
    #: Whether it is closed and still waits for an objective or an effect.
    locked: bool


class CarView(Record, frozen=True):
    """A car. Its riders are the survivors whose ``car`` it is."""

    kind: Literal["police", "pimpmobile", "muscle"]
    zone: str
    drivable: bool
    #: True for a pimpmobile that has been searched.
    emptied: bool
    cargo: Mapping[str, int]
    #: The noise that it makes wherever it stands.
    noise: int
    #: Whether it has left the board, from its ``zone``.
    escaped: bool
    searchable: bool
    #: A wreck cannot be driven, searched or sat in.
    wrecked: bool


class ObjectiveView(Record, frozen=True):
    """The place of an objective, in the mission's order."""

    zone: str
    taken: bool
    face_down: bool
    #: None if it has no color, or was laid face down.
    color: str | None


class CrateView(Record, frozen=True):
    """A crate: those in zones in the mission's order, then those in cars."""

    #: None for one in a ``car``.
    zone: str | None
    car: str | None
    taken: bool


class SpawnView(Record, frozen=True):
    """A spawn point, in the mission's order."""

    zone: str
    active: bool


class Progress(Record, Worded, frozen=True):
    """How a goal or a losing condition stands. It holds when ``done`` equals ``needed``."""

    #: The goal in English.
    text: str
    done: int
    needed: int
    #: The goal or the losing condition itself, with its fields.
    goal: Goal | Loss

    def _message(self) -> Message:
        return message("{goal} ({done}/{needed})")


class ZoneDeckView(Record, frozen=True):
    """What is left of the decks that some zones draw from instead. None stands for a deck that is the common one."""

    zones: tuple[str, ...]
    equipment: Mapping[str, int] | None
    zombie: Mapping[int, int] | None


class DecksView(Record, frozen=True):
    """What is left to draw. Counts of 0 are left out."""

    #: The cards of ``top`` included.
    equipment: Mapping[str, int]
    equipment_discards: Mapping[str, int]
    #: Cards that the mission has laid on the deck, the next first.
    top: tuple[str, ...]
    #: By card number. Cards that read alike count under the lowest.
    zombie: Mapping[int, int]
    #: The weapons still to be found in pimpmobiles.
    pimpmobile: tuple[str, ...]
    #: In the mission's order.
    zone_decks: tuple[ZoneDeckView, ...]
    #: The cards that the mission has set aside, by the name of their pile.
    piles: Mapping[str, Mapping[str, int]]
    #: The types left in the Abomination deck. It is rebuilt when a card is wanted and none can come.
    bosses: tuple[str, ...]


class View(Record, frozen=True):
    """The whole table at one moment."""

    round: int
    revision: int
    phase: Phase
    danger: Level
    first_player: int
    #: The survivor whose turn it is.
    active: str | None
    prompt: Prompt | None
    outcome: Outcome | None
    #: In board order.
    zones: Mapping[str, ZoneView]
    #: In team order.
    survivors: Mapping[str, SurvivorView]
    doors: tuple[DoorView, ...]
    cars: Mapping[str, CarView]
    objectives: tuple[ObjectiveView, ...]
    spawns: tuple[SpawnView, ...]
    goals: tuple[Progress, ...]
    losses: tuple[Progress, ...]
    #: Figures that are not on the board.
    supply: Mapping[str, int]
    decks: DecksView
    #: The zone that Loud makes the noisiest.
    loud_zone: str | None
    #: The mission's variables. One that each survivor, car or zone has is a mapping from their names.
    variables: Mapping[str, int | Mapping[str, int]]
    crates: tuple[CrateView, ...]

    def after(self, event: Event) -> "View":
        """The view once one more event has happened, for a screen that shows them one at a time.

        After all the events of an answer or an edit, it equals the game's own view.
        """
        from zombicide._board.following import after  # It imports this module.

        return after(self, event)
