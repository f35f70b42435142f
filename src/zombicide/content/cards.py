"""Equipment cards, survivor cards and zombie cards."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from zombicide._files import Line, Name, Table, Title, named
from zombicide.content.limits import MAX_COPIES, MAX_ITEMS, MAX_XP
from zombicide.content.skills import STARTS_WITH, Skill, Skills
from zombicide.content.zombies import ZombieCounts, ZombieName
from zombicide.errors import ZombicideError

#: The danger levels, lowest first.
Level = Literal["blue", "yellow", "orange", "red"]
LEVELS: tuple[Level, ...] = get_args(Level)

Copies = Annotated[int, Meta(ge=0, le=MAX_COPIES)]
Range = Annotated[int, Meta(ge=0, le=250)]
#: How many wounds kill.
Health = Annotated[int, Meta(ge=1, le=5)]
#: An item that a survivor can own: neither a wound nor an ambush.
Equipment = Annotated[str, named("equipment")]


class Attack(Table, frozen=True, kw_only=True):
    """One way in which a weapon attacks."""

    #: At least 1, unless ``kills_all``.
    dice: Annotated[int, Meta(ge=0, le=30)] = 0
    #: The lowest face that hits.
    accuracy: Annotated[int, Meta(ge=2, le=6)] = 4
    damage: Annotated[int, Meta(ge=1, le=9)] = 1
    loud: bool = False
    #: The nearest and the farthest zone; ``(0, 0)`` in melee.
    range: tuple[Range, Range] = (0, 0)
    #: Empty after each shot.
    reloads: bool = False
    #: The player deals the hits, as with a sniper rifle.
    picks_targets: bool = False
    #: Spent to kill every figure in the zone with no roll, as a Molotov is.
    kills_all: bool = False

    def __post_init__(self) -> None:
        if self.range[0] > self.range[1]:
            raise ZombicideError(f"range must give the nearest zone first, as in {sorted(self.range)}")
        if not self.kills_all and not self.dice:
            raise ZombicideError("an attack needs dice, 1 or more")
        if self.kills_all and (
            self.dice or self.reloads or self.picks_targets or (self.accuracy, self.damage) != (4, 1)
        ):
            raise ZombicideError("kills_all makes no roll: leave out dice, accuracy, damage, reloads and picks_targets")


class Item(Table, frozen=True, kw_only=True):
    """A kind of equipment card."""

    #: Copies in the search deck.
    deck: Copies = 0
    melee: Attack | None = None
    ranged: Attack | None = None
    #: Whether it has the dual mark.
    dual: bool = False
    opens_doors: Literal["quiet", "loud"] | None = None
    #: Can be discarded to cancel a wound.
    blocks_wound: bool = False
    #: More cards in each search.
    extra_draws: Annotated[int, Meta(ge=0, le=2)] = 0
    #: The ranged weapons that this ammunition gives a re-roll.
    rerolls: Annotated[tuple[Name, ...], Meta(max_length=MAX_ITEMS)] = ()
    #: Drawing it places a Walker, as Aaahh!! does. Nobody can carry it.
    ambush: bool = False
    #: The two items that combine into this one.
    made_of: Annotated[tuple[Name, ...], Meta(max_length=2)] = ()
    #: The parts stay in it until it is discarded, instead of being discarded on combining.
    keeps_parts: bool = False
    #: Whether it goes to the discards, and so comes back in a new deck.
    joins_discards: bool = True
    #: One copy lies in the pimpmobiles.
    pimpmobile: bool = False
    #: Skills for whoever carries it.
    gives: Skills = ()
    #: How many slots it fills.
    slots: Annotated[int, Meta(ge=0, le=2)] = 1
    #: It fits no slot of the reserve.
    hand_only: bool = False
    tradable: bool = True
    #: Whether a wound can take it.
    lost_to_wounds: bool = True
    #: Whether it falls in the zone when its carrier dies, to be picked up. By default, if the mission lays it anywhere.
    falls: bool | None = None
    #: The experience for eating it. With 0 it cannot be eaten.
    food_xp: Annotated[int, Meta(ge=0, le=MAX_XP)] = 0
    #: Its carrier shoots into dark zones as into any other.
    lights: bool = False
    #: Copies in the epic deck, which crates draw from.
    epic: Copies = 0
    #: Its printed name, if that is more than its name with capitals.
    title: Title = ""
    #: A line for players, which :meth:`Words.explain <zombicide.Words.explain>` gives before the figures.
    text: Line = ""

    def __post_init__(self) -> None:
        melee = self.melee
        if melee and (melee.range != (0, 0) or melee.reloads or melee.picks_targets or melee.kills_all):
            raise ZombicideError("range, reloads, picks_targets and kills_all belong to a ranged attack, not to melee")
        if self.dual and not (melee or self.ranged):
            raise ZombicideError("only a weapon can be dual: give it a melee or a ranged attack")
        if self.made_of and len(set(self.made_of)) != 2:
            raise ZombicideError("made_of needs two different items")
        if self.keeps_parts and not self.made_of:
            raise ZombicideError("keeps_parts needs made_of")
        if self.hand_only and self.slots != 1:
            raise ZombicideError("a card that is hand_only fills one slot")
        if self.ambush:
            plain = Item(deck=self.deck, epic=self.epic, title=self.title, text=self.text)
            if traits := [n for n in self.__struct_fields__ if n != "ambush" and getattr(self, n) != getattr(plain, n)]:
                raise ZombicideError(f"nobody can carry an ambush card, so it cannot have {', '.join(traits)}")


class SurvivorCard(Table, frozen=True, kw_only=True):
    """A survivor's skill tree: all of blue, then yellow, then one of orange and one of red."""

    blue: Skills = ()
    yellow: Skill = "extra_action"
    orange: Skills = ()
    red: Skills = ()
    #: By default the rules' ``wounds_to_die``.
    health: Health | None = None
    #: A kid is Slippery for one move a turn.
    kid: bool = False

    def __post_init__(self) -> None:
        if any(skill.startswith(STARTS_WITH) for skill in (self.yellow, *self.orange, *self.red)):
            raise ZombicideError("a starts_with skill works only at blue")
        if any(len(set(choices)) < len(choices) for choices in (self.orange, self.red)):
            raise ZombicideError("a level offers the same skill twice")


class ZombieLine(ZombieCounts, frozen=True, kw_only=True):
    """What a zombie card does at one danger level: it activates a type again, places figures, or both in that order.

    ``counts`` maps each type to its figures, without their escorts.
    """

    activate: ZombieName | None = None


class ZombieCard(Table, frozen=True, kw_only=True):
    """A zombie card, with a line for each danger level."""

    blue: ZombieLine = ZombieLine()
    yellow: ZombieLine = ZombieLine()
    orange: ZombieLine = ZombieLine()
    red: ZombieLine = ZombieLine()
    #: The figures come out of the manholes on the survivors' tiles.
    manhole: bool = False
    #: The figures that it places take one activation at once.
    rush: bool = False

    def __post_init__(self) -> None:
        if self.blue.activate and not self.blue.counts:
            raise ZombicideError("an extra activation does nothing at blue: leave that line out")
        if self.manhole and any(line.activate and not line.counts for line in (self.yellow, self.orange, self.red)):
            raise ZombicideError("a manhole card places figures, and cannot only activate a type")
