"""The numbers by which the core knows one setup's zones, survivors, cars and cards."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from zcore.board.compiler import starting_cards
from zombicide._files import FrozenDict
from zombicide._support.codes import Numbering
from zombicide.board.codes import BOTH, CAR
from zombicide.content import ZombieCard
from zombicide.content.cards import SKILL_NAMES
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
    """From a turn's counts of actions, of which the first is of the ordinary ones."""
    return FrozenDict({SKILL_NAMES.names[skill]: count for skill, count in enumerate(left) if skill and count})
