"""A mission in the making, and the ways to choose its zones."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any, TypeVar

from zombicide.content.editions import EDITIONS, core_box
from zombicide.content.packs import pack, with_packs
from zombicide.missions.generator.draws import Draws
from zombicide.missions.generator.layout import Layout, distances

T = TypeVar("T")
#: A table of the mission file.
Entry = dict[str, Any]

SUPPLIES = ("canned_food", "rice", "water")
WEAPONS = (
    "baseball_bat",
    "chainsaw",
    "katana",
    "kukri",
    "machete",
    "pistol",
    "rifle",
    "sawed_off",
    "shotgun",
    "sub_mg",
)
MOST_SPAWNS = 6
_COLORS = ("blue", "green", "white", "yellow", "purple", "pink")


class Length(IntEnum):
    """How much a mission asks of the team."""

    TINY = 0
    SHORT = 1
    MEDIUM = 2
    LONG = 3
    #: As a published mission does.
    FULL = 4


class Draft:
    """The keys of the file so far, and what later steps need to know of the earlier ones."""

    def __init__(
        self, draws: Draws, layout: Layout, packs: tuple[str, ...], special_rules: int, length: Length | None
    ) -> None:
        self.draws, self.layout, self.packs, self.special_rules = draws, layout, packs, special_rules
        self.edition = EDITIONS[layout.edition]
        self.content = with_packs(packs) if packs else core_box(layout.edition)
        drawn = draws.weighted({Length.TINY: 12, Length.SHORT: 23, Length.MEDIUM: 40, Length.LONG: 25})
        self.length = drawn if length is None else length
        #: The keys that hold lists, such as ``doors``.
        self.lists: defaultdict[str, list[Any]] = defaultdict(list)
        #: The other keys.
        self.keys: Entry = {"board": {"tiles": layout.text}}
        self.briefing: list[str] = []
        #: Where survivors begin. The first is the mission's ``start``.
        self.starts: list[str] = []
        #: The steps from the start to each zone, through any door.
        self.distance: dict[str, int] = {}
        #: The zones that the goals send the team to.
        self.targets: list[str] = []
        #: The names that a goal can ask for, and the fewest who can begin the game.
        self.team, self.smallest_team = list(self.content.survivors), self.edition.team or 4
        #: The rounds that the goals take besides the walk.
        self.extra_rounds = 0
        self.has_triggers = draws.chance(26)
        self._colors = draws.shuffled(_COLORS[:3]) + list(_COLORS[3:])

    def add(self, key: str, /, **entry: Any) -> Entry:
        self.lists[key].append(entry)
        return entry

    def add_item(self, name: str, **keys: Any) -> None:
        """A card of the mission's own, which no search finds."""
        self.keys.setdefault("content", {"items": {}})["items"][name] = keys | {"joins_discards": False}

    def add_trigger(self, when: Entry, text: str, *effects: Entry) -> None:
        self.add("triggers", when=when, effects=[{"kind": "tell", "text": text}, *effects])

    def has_goal(self, *kinds: str) -> bool:
        return any(goal["kind"] in kinds for goal in self.lists["goals"])

    def zones_of(self, key: str) -> list[str]:
        return [entry["zone"] for entry in self.lists[key]]

    def by_length(self, *options: T) -> T:
        """The option for this mission's length, given from the shortest up. The last serves for any longer."""
        return options[min(self.length, len(options) - 1)]

    def count(self, *ranges: tuple[int, int]) -> int:
        """A number in the range for this mission's length."""
        return self.draws.between(*self.by_length(*ranges))

    def new_color(self) -> str:
        return self._colors.pop(0)

    def ways(self, *, locked_too: bool = True) -> dict[str, list[str]]:
        """Each zone's neighbors, once the doors are open."""
        ways = {zone: list(beyond) for zone, beyond in self.layout.ways.items()}
        doors = [door["between"] for door in self.lists["doors"] if locked_too or not is_locked(door)]
        for one, other in (*doors, *self.keys["board"].get("passages", ())):
            ways[one].append(other)
            ways[other].append(one)
        return ways

    def before_locks(self) -> list[str]:
        """The zones that the team can reach without unlocking anything."""
        return list(distances(self.ways(locked_too=False), self.starts[:1]))

    def away(self, zones: Iterable[str]) -> list[str]:
        """The zones in which no survivor starts."""
        return [zone for zone in zones if zone not in self.starts]

    def nearest(self, zones: Sequence[str], steps: int) -> str:
        """One of the zones whose distance from the start is closest to this."""
        return min(self.draws.shuffled(zones), key=lambda zone: abs(self.distance[zone] - steps))

    def target(self, zones: Sequence[str], *, far: bool = False) -> str:
        """Picks a zone for a goal, at a distance that suits the mission's length. Unused zones are preferred."""
        options = [zone for zone in self.away(zones) if zone not in self.targets] or self.away(zones) or zones
        if self.length is Length.FULL and self.draws.chance(85):  # Each building has its own door to be opened.
            used = {room for zone in self.targets if self.layout.is_room(zone) for room in self.layout.region[zone]}
            options = [zone for zone in options if zone not in used] or options
        most = min(self.by_length(2, 5, 8, 13, 24), max(self.distance[zone] for zone in options))
        if far:
            zone = self.nearest(options, self.draws.between(most - most // 3, most))
        else:
            within = [zone for zone in options if self.distance[zone] <= most]
            zone = self.draws.pick(within) if within else self.nearest(options, 0)
        self.targets.append(zone)
        return zone

    def room_or_street(self) -> list[str]:
        """The rooms or the streets, for a token. A tiny mission seldom asks for a door to be opened."""
        return self.layout.rooms if self.draws.chance(self.by_length(20, 65, 80, 85, 94)) else self.layout.streets

    def in_box(self, *items: str) -> list[str]:
        """Those of the items that the edition has."""
        return [name for name in items if name in core_box(self.layout.edition).items]

    def weapon(self) -> str:
        found = [name for each in self.packs for name, item in pack(each).items.items() if item.melee or item.ranged]
        return self.draws.pick([*self.in_box(*WEAPONS), *found])

    def zombie_type(self) -> str:
        """A random type, leaving out those that only a Molotov kills."""
        weights = {name: 3 for name, zombie in self.content.zombies.items() if zombie.min_damage == 1}
        weights |= {name: 1 for name, zombie in self.content.zombies.items() if zombie.min_damage == 2}
        return self.draws.weighted(weights | {"walker": 14})

    def abomination(self) -> str:
        """The type of one that starts on the board."""
        deck = self.content.zombies["abomination"].deck
        return self.draws.pick(deck) if deck else "abomination"

    def place_zombies(self, zone: str, zombie: str, count: int) -> None:
        """Places as many of these as the supply allows."""
        left = self.content.zombies[zombie].supply - sum(group.get(zombie, 0) for group in self.lists["zombies"])
        if left:
            self.add("zombies", zone=zone, **{zombie: min(count, left)})

    def to_dict(self) -> Entry:
        lists = {key: entries for key, entries in self.lists.items() if entries}
        if self.layout.doors:  # A list that is left out would be the one that the tiles print.
            lists = {"objectives": [], "crates": []} | lists
        return self.keys | lists | {"briefing": " ".join(self.briefing), "packs": list(self.packs)}


def is_locked(door: Entry) -> bool:
    return "locked" in door or "locked_by" in door
