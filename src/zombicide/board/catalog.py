"""The numbers by which the core knows one setup's zones, survivors, cars and cards."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from zcore.board.compiler import starting_cards
from zombicide._files import FrozenDict
from zombicide._support.codes import Numbering
from zombicide.board.codes import BOTH, CAR, FIRST_SURVIVOR
from zombicide.content import ZombieCard
from zombicide.content.skills import COUNTED_SKILLS, SKILL_NAMES
from zombicide.missions import Mission, goals
from zombicide.missions.format import Survivor
from zombicide.missions.scenario import is_dealt_to


class Catalog:
    def __init__(self, mission: Mission, players: int, team: tuple[Survivor, ...]) -> None:
        self.mission, self.players, self.team = mission, players, team
        self.goals = [goals.for_players(goal, players) for goal in mission.goals]
        self.zones = Numbering(mission.board.zones)
        self.survivors = Numbering(each.name for each in team)
        self.items = Numbering(sorted(mission.content.items))
        self.cars = Numbering(car.name for car in mission.cars)
        self.zombies = Numbering(mission.supply)
        self.skills = Numbering([*SKILL_NAMES.names, *sorted(mission.content.skills)])
        self.doors = Numbering(door.between for door in mission.doors)
        self.links = Numbering(dict.fromkeys(door.link for door in mission.doors if door.link))
        loaded = {item for goal in mission.goals if isinstance(goal, goals.LoadCars) for item in goal.items}
        self.cargo = Numbering(sorted(loaded))
        #: The cards of the opening deal.
        self.starters = starting_cards(mission.starting_cards, "pan", sum(map(is_dealt_to, team)))

        lowest: dict[ZombieCard, int] = {}
        #: Each zombie card's number, to the lowest that reads alike. The core knows only those.
        self.alike_cards = {n: lowest.setdefault(card, n) for n, card in sorted(mission.content.zombie_cards.items())}
        self.zombie_deck = Counter(self.alike_cards[number] for number in mission.zombie_deck)
        self.zombie_cards = Numbering(sorted(self.zombie_deck))
        tokens = [replace(objective, zone="") for objective in mission.objectives]
        #: For each objective token, the first that reads alike.
        self.alike_tokens = [tokens.index(token) for token in tokens]

    def weapon(self, number: int) -> str:
        return "both" if number == BOTH else "car" if number == CAR else str(self.items.names[number])

    def figure(self, number: int) -> str:
        return str(
            self.zombies.names[number] if number < FIRST_SURVIVOR else self.survivors.names[number - FIRST_SURVIVOR]
        )

    # These three follow `Card` in zcore/board/position.pxd.

    def card_of(self, item: str, empty: bool = False) -> int:
        return 2 * (self.items.numbers[item] + 1) + empty

    def item_of(self, card: int) -> str:
        return str(self.items.names[card // 2 - 1])

    def inventory(self, hands: Sequence[int], reserve: Sequence[int]) -> dict[str, tuple[str, ...]]:
        """The four fields that describe a survivor's cards."""
        return {
            "hands": tuple(self.item_of(card) for card in sorted(hands) if card),
            "reserve": tuple(self.item_of(card) for card in reserve),
            "empty_in_hands": tuple(self.item_of(card) for card in sorted(hands) if card % 2),
            "empty_in_reserve": tuple(self.item_of(card) for card in reserve if card % 2),
        }


def free_actions(left: Sequence[int]) -> FrozenDict[str, int]:
    """From a turn's counts of actions: the ordinary ones, those of each counted skill, and perhaps Break-in's."""
    skills = (*SKILL_NAMES.names[1:COUNTED_SKILLS], "break_in")
    return FrozenDict({skill: count for skill, count in zip(skills, left[1:], strict=False) if count})
