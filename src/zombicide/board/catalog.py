"""The numbers by which the core knows one setup's zones, survivors, cars and cards."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from zcore.board.compiler import starting_cards
from zombicide._files import FrozenDict
from zombicide._support.codes import Numbering
from zombicide.board.codes import BOTH, CAR, FIRST_SURVIVOR
from zombicide.content import ZombieCard
from zombicide.content.skills import COUNTED_SKILLS, SKILL_NAMES
from zombicide.missions import Mission, goals
from zombicide.missions.effects import Cause, Lose
from zombicide.missions.format import Survivor
from zombicide.missions.scenario import conditions, effects, is_dealt_to, portable_items


class Catalog:
    def __init__(self, mission: Mission, players: int, team: tuple[Survivor, ...], whole_box: bool) -> None:
        """With ``whole_box``, the zombie cards that are in no deck get numbers too."""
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
        loaded = {item for each in conditions(mission) if isinstance(each, goals.LoadCars) for item in each.items}
        loaded.update(*(goal.carrying for goal in mission.goals if isinstance(goal, goals.Escape) and goal.in_cars))
        self.cargo = Numbering(sorted(loaded))
        self.portable = Numbering(sorted(portable_items(mission)))
        self.texts = Numbering(dict.fromkeys(getattr(effect, "text", "") for effect in effects(mission)))
        declared = {each.text.rstrip("."): each for each in effects(mission) if isinstance(each, Lose)}
        #: The causes for which the game can be lost. The last is for an effect without a text, or an edit.
        self.losses: list[Cause] = [*mission.losses, *(each for text, each in declared.items() if text), Lose()]
        #: The cards of the opening deal.
        self.starters = starting_cards(mission.starting_cards, "pan", sum(map(is_dealt_to, team)))

        lowest: dict[ZombieCard, int] = {}
        #: Each zombie card's number, to the lowest that reads alike. The core knows only those.
        self.alike_cards = {n: lowest.setdefault(card, n) for n, card in sorted(mission.content.zombie_cards.items())}
        #: The zones' own decks of each sort.
        self.equipment_decks = [deck for deck in mission.zone_decks if deck.equipment is not None]
        self.zombie_decks = [deck for deck in mission.zone_decks if deck.zombie is not None]
        in_decks = {*mission.zombie_deck, *(number for deck in self.zombie_decks for number in deck.zombie or ())}
        self.zombie_cards = Numbering(sorted({self.alike_cards[number] for number in in_decks}))
        spare = set(self.alike_cards.values()) - set(self.zombie_cards.names) if whole_box else ()
        self.boxed_cards = Numbering([*self.zombie_cards.names, *sorted(spare)])
        tokens = [replace(objective, zone="") for objective in mission.objectives]
        #: For each objective token, the first that reads alike.
        self.alike_tokens = [tokens.index(token) for token in tokens]

    def zombie_row(self, numbers: Iterable[int]) -> list[int]:
        """A deck of zombie cards, as the copies of each kind."""
        return self.zombie_cards.row(Counter(self.alike_cards[number] for number in numbers))

    def loss(self, number: int) -> Cause:
        return self.losses[min(number, len(self.losses) - 1)]

    def loss_number(self, text: str) -> int:
        """That of the ``lose`` effect with this text."""
        texts = [each.text.rstrip(".") if isinstance(each, Lose) else None for each in self.losses]
        return texts.index(text.rstrip(".") if text.rstrip(".") in texts else "")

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
