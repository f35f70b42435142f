"""Frozen snapshots of a game of Zombicide. Nothing in it is hidden, so every seat sees the same."""

from collections.abc import Mapping
from typing import Literal

from zombicide._files import FrozenDict
from zombicide._support.records import Outcome, Record
from zombicide._support.words import counted, display_name, the, titled, with_article

__all__ = [
    "CarView",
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
    "table",
]  # fmt: skip
Phase = Literal["setup", "players", "zombies", "end"]
Status = Literal["waiting", "alive", "dead", "escaped"]

_QUESTIONS = {
    "activate": "Who goes next?",
    "action": "What does {who} do?",
    "drive": "Does {who} drive on?",
    "aim": "Where does {who} aim {the_item}?",
    "reroll": "{who} has {hits} from {dice}. Roll again?",
    "hit": "{who} has {hits} to deal in {zone}. Who takes the next?",
    "wound": "{bites} to come in {zone}. Who takes the next?",
    "block": "Does {who} block the wound?",
    "discard": "What does {who} discard?",
    "spawn": "Which spawn zone is next?",
    "hands": "Which two weapons does {who} hold?",
    "trade": "What do {who} and {partner} trade?",
    "skill": "Which skill does {who} learn?",
    "steer": "Where does the {zombie} go from {zone}?",
    "destiny": "{who} has drawn {item}. Draw again?",
    "escape": "Does {who} escape?",
    "roll": "{who} rolls {dice}, needing {accuracy}+. How many hit?",
    "equipment": "Which card does {who} get?",
    "zombie_card": "Which zombie card is drawn for {zone}?",
    "objective": "Which objective does {who} turn over?",
    "ones": "{who} has {hits} from {dice}. How many dice show 1?",
    "recruit": "Who joins the team?",
    "table": "What have the survivors done? Then let the zombies play.",
}


class Prompt(Record, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """The question that is waiting. It prints as that question. Fields that do not apply are None."""

    kind: PromptKind
    #: The seat that must answer; None for chance.
    player: int | None
    #: The survivor whom it concerns.
    survivor: str | None
    #: The zone being attacked, bitten or drawn for, or that of the zombies to steer.
    zone: str | None = None
    #: The weapon or car that rolls, or the card that Destiny weighs.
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

    def __str__(self) -> str:
        return _QUESTIONS[self.kind].format(
            who=titled(self.survivor or ""),
            partner=titled(self.partner or ""),
            zone=self.zone,
            zombie=display_name(self.zombie or ""),
            item=with_article(self.item or ""),
            the_item=the(self.item or ""),
            dice=counted(self.dice or 0, "die"),
            accuracy=self.accuracy,
            hits=counted(self.hits or 0, "hit"),
            bites=counted(self.bites or 0, "bite"),
        )


class ZoneView(Record, frozen=True):
    """What lies in a zone, besides survivors and cars."""

    #: The count of each type: the four standard ones, then any others of the mission.
    zombies: Mapping[str, int]
    noise_tokens: int
    #: Noise that the end phase does not remove.
    permanent_noise: int
    #: The cards that lie here. Counts of 0 are left out.
    items: Mapping[str, int] = FrozenDict()


class SurvivorView(Record, frozen=True):
    """A survivor and their card."""

    player: int
    #: ``waiting`` is for a recruit who has not joined yet.
    status: Status
    #: None unless alive.
    zone: str | None
    xp: int
    level: str
    wounds: int
    #: Whether they have begun their turn in this players' phase.
    activated: bool
    #: Ordinary actions; 0 unless it is their turn.
    actions_left: int
    #: Free actions left, by skill. Counts of 0 are left out.
    free_actions: Mapping[str, int]
    #: Actions from a Born Leader, for their next turn.
    gifted_actions: int
    #: Those of their card. An item that they carry may give more.
    skills: tuple[str, ...]
    hands: tuple[str, ...]
    reserve: tuple[str, ...]
    #: The guns among ``hands`` that must be reloaded.
    empty_in_hands: tuple[str, ...]
    empty_in_reserve: tuple[str, ...]
    car: str | None
    seat: Literal["driver", "passenger"] | None


class DoorView(Record, frozen=True):
    """A door, in the mission's order."""

    between: tuple[str, str]
    open: bool
    #: Whether it is closed and still waits for an objective or an effect.
    locked: bool


class CarView(Record, frozen=True):
    """A car. Its riders are the survivors whose ``car`` it is."""

    kind: Literal["police", "pimpmobile"]
    zone: str
    drivable: bool
    #: True for a pimpmobile that has been searched.
    emptied: bool
    cargo: Mapping[str, int]
    #: The noise that it makes wherever it stands.
    noise: int = 0
    #: Whether it has left the board, from its ``zone``.
    escaped: bool = False


class ObjectiveView(Record, frozen=True):
    """The place of an objective, in the mission's order."""

    zone: str
    taken: bool
    face_down: bool
    #: None if it has no color, or was laid face down.
    color: str | None


class SpawnView(Record, frozen=True):
    """A spawn point, in the mission's order."""

    zone: str
    active: bool


class Progress(Record, frozen=True):
    """How a goal or a losing condition stands. It holds when ``done`` equals ``needed``."""

    text: str
    done: int
    needed: int

    def __str__(self) -> str:
        return f"{self.text} ({self.done}/{self.needed})"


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
    zone_decks: tuple[ZoneDeckView, ...] = ()


class View(Record, frozen=True):
    """The whole table at one moment."""

    round: int
    revision: int
    phase: Phase
    danger: str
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
    #: The hits that the most hurt Abomination has survived.
    abomination_hits: int
    #: The zone that Loud makes the noisiest.
    loud_zone: str | None
