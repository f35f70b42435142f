"""The warning that a deal of the starting cards can leave a team with no way to open a door that it needs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from zombicide._text.english import joined
from zombicide.missions.flow import Fact, Flow
from zombicide.missions.format import Survivor
from zombicide.missions.reach import Deal, Reach, is_door_tool, walk
from zombicide.missions.scenario import Scenario, conditions, dealt_team, is_dealt_to, team_size
from zombicide.missions.stock import cards_to_deal

#: Only a team that starts in many separate places has more deals that differ. Those with few tools come first.
_MOST_DEALS = 100
#: Stands for any card that makes no difference to where a team can get.
_OTHER = ""


def hopeless_deals(flow: Flow) -> Iterator[str]:
    """At most one warning, as ``key: cause``."""
    teams = _teams(flow.mission)
    is_stuck = {team: _can_be_stuck(flow, team) for team in set(teams.values())}
    if not (players := [count for count, team in teams.items() if is_stuck[team]]):
        return
    who = "" if len(players) == len(teams) else f"with {joined(map(str, players), 'or')} playing, "
    team = teams[players[0]]
    if any(map(is_dealt_to, team)):
        yield f"starting_cards: {who}a deal can leave the team with no way to open a door that it needs to win"
    else:
        yield "survivors: the team can be left with no way to open a door that it needs to win"


def _teams(mission: Scenario) -> dict[int, tuple[Survivor, ...]]:
    """The team that starts, for each number of players that can play."""
    if mission.survivors:
        return {1: mission.survivors}
    names = {players: dealt_team(mission, players) for players in range(1, mission.max_players + 1)}
    return {
        players: tuple(Survivor(name=name, zone=mission.start or "") for name in team)
        for players, team in names.items()
        if len(team) == team_size(mission, players)
    }


def _can_be_stuck(flow: Flow, team: Sequence[Survivor]) -> bool:
    mission = flow.mission
    groups = _groups(mission, team)
    cards = [name if _matters(flow, name) else _OTHER for name in cards_to_deal(mission, team)]
    hands = groups.total()
    cards += [_OTHER] * (hands - len(cards))
    if mission.rules.starting_deal == "all" and hands:  # Each group gets the fewest cards that it can.
        each, odd = divmod(len(cards), hands)
        groups = Counter({zone: count * each + max(0, odd - (hands - count)) for zone, count in groups.items()})
    tools = {name for name in cards if name and is_door_tool(mission, name)}
    cards.sort(key=lambda name: (name in tools, name))
    for deal in islice(_deals(cards, list(groups.items())), _MOST_DEALS):
        if all(tools.intersection(hand) for hand in deal.values()):
            continue
        is_lost = not Reach(flow, team, deal, lucky=False).can_win()
        if is_lost and Reach(flow, team, deal, lucky=False, with_tools=True).can_win():
            return True
    return False


def _groups(mission: Scenario, team: Sequence[Survivor]) -> Counter[str]:
    """A zone for each group that can meet without opening a door, with the number of cards that it is dealt."""
    groups: Counter[str] = Counter()
    for zone in dict.fromkeys(each.zone for each in team):
        near = walk(mission, [zone], [door for door in mission.doors if door.open]) if groups else set()
        first = next((other for other in groups if other in near), zone)
        groups[first] += sum(is_dealt_to(each) for each in team if each.zone == zone)
    return groups


def _matters(flow: Flow, name: str) -> bool:
    mission = flow.mission
    if any(flow.readers(Fact(word, name)) for word in ("holds", "in_hand", "loaded")):
        return True
    item = mission.content.items[name]
    if item.opens_doors or item.gives or item.made_of or (item.ranged and item.ranged.kills_all):
        return True
    asked = [getattr(each, key, ()) for each in conditions(mission) for key in ("items", "carrying", "each_holding")]
    asked += [[getattr(each, "item", None)] for each in conditions(mission)]
    return any(name in names for names in [*asked, *(each.made_of for each in mission.content.items.values())])


def _deals(cards: list[str], groups: list[tuple[str, int]]) -> Iterator[Deal]:
    if not groups:
        yield {}
        return
    (zone, count), *others = groups
    for hand in dict.fromkeys(combinations(cards, count)):
        for deal in _deals(list((Counter(cards) - Counter(hand)).elements()), others):
            yield {zone: [name for name in hand if name != _OTHER], **deal}
