"""The cards and the zombies that can come into a game, and where they come from."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from zcore.board.compile.compiler import starting_cards
from zombicide.content.cards import LEVELS
from zombicide.content.zombies import ZombieCounts, brought_by
from zombicide.missions.effects import Give, PlaceItems, Recruit, ZombieEffect
from zombicide.missions.format import Lying, Survivor, ZoneDeck
from zombicide.missions.scenario import ENDLESS, Scenario, effects_to_come, is_dealt_to, possible_team, starts_with


class Pile(NamedTuple):
    name: str


Source = Literal["deck", "deal", "pimpmobile"] | Pile | Survivor | ZoneDeck | Lying | Give | PlaceItems | Recruit


def stock(mission: Scenario) -> Counter[str]:
    """The most copies of each item that can come into the game."""
    return with_combinations(mission, (cards for _, cards in card_sources(mission, possible_team(mission))))


def named_stock(mission: Scenario) -> Counter[str]:
    """Without the gifts of whichever card the moment concerns."""
    sources = card_sources(mission, possible_team(mission))
    return with_combinations(mission, (cards for each, cards in sources if not isinstance(each, Give) or each.item))


def card_sources(mission: Scenario, team: Sequence[Survivor]) -> Iterator[tuple[Source, Counter[str]]]:
    """Each way in which this team could get cards, with the most that it gives."""
    yield "deck", Counter(mission.equipment_deck) + Counter(mission.top_cards)
    yield "deal", Counter(cards_to_deal(mission, team))
    if any(car.kind == "pimpmobile" for car in mission.cars):
        yield "pimpmobile", Counter(name for name, item in mission.content.items.items() if item.pimpmobile)
    for each in team:
        own = starts_with(mission, each) if is_dealt_to(each) else (*(each.hands or ()), *(each.reserve or ()))
        yield each, Counter(own)
    yield from ((deck, Counter(deck.equipment)) for deck in mission.zone_decks)
    yield from ((Pile(name), Counter(cards)) for name, cards in mission.piles.items())
    yield from ((cards, Counter(cards.items)) for cards in mission.lying)
    for effect, times in effects_to_come(mission):
        if isinstance(effect, Give | PlaceItems | Recruit):
            given = [effect.item] if isinstance(effect, Give) and effect.item else mission.content.items
            once = Counter(list(given) if isinstance(effect, Give) else effect.items)
            yield effect, Counter({name: copies * times for name, copies in once.items()})


def cards_to_deal(mission: Scenario, team: Iterable[Survivor]) -> list[str]:
    """The starting cards, with the Pans that this team needs."""
    hands = sum(map(is_dealt_to, team))
    if mission.rules.starting_deal == "all" or "pan" not in mission.content.items:
        return list(mission.starting_cards) if hands else []
    return starting_cards(mission.starting_cards, "pan", hands)


def with_combinations(mission: Scenario, piles: Iterable[Counter[str]]) -> Counter[str]:
    """The cards of all these piles, and what can be made of them."""
    items = mission.content.items
    cards: Counter[str] = Counter()
    for pile in piles:
        cards.update(pile)
    # Parts come back with the discards, so they can be combined again and again.
    for name in [name for name in cards if items[name].keeps_parts]:
        cards.update(dict.fromkeys(items[name].made_of, cards[name]))
    cards.update({n: ENDLESS for n, item in items.items() if item.made_of and all(cards[p] for p in item.made_of)})
    return +cards


def zombies_from(
    mission: Scenario, groups: Iterable[ZombieCounts | ZombieEffect], drawn: Container[str], draws_zombies: bool
) -> set[str]:
    """The types that these groups of figures, the ``drawn`` equipment and any zombie cards can bring."""
    if draws_zombies:
        numbers = {*mission.zombie_deck, *(number for deck in mission.zone_decks for number in deck.zombie or ())}
        groups = [*groups, *(getattr(mission.content.zombie_cards[n], level) for n in numbers for level in LEVELS)]
    met = {zombie for group in groups for zombie in group.counts}
    if any(item.ambush and name in drawn for name, item in mission.content.items.items()):
        met.add("walker")
    for _ in mission.content.zombies:
        for zombie in [mission.content.zombies[name] for name in met]:
            met |= brought_by(zombie) | {*zombie.converts.values(), *filter(None, [zombie.leaves])}
    return met
