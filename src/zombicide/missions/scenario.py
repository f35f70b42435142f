"""What a mission says, once every name is resolved and every default filled in."""

from collections.abc import Container, Iterable, Iterator, Mapping

from zombicide._engine.codes import Fields
from zombicide.content import Content, Rules, SurvivorCard
from zombicide.content.cards import Level
from zombicide.content.editions import EDITIONS
from zombicide.content.limits import MAX_SURVIVORS, MAX_VALUE
from zombicide.content.packs import with_packs
from zombicide.content.skills import SKILL_NAMES, STARTS_WITH, parts_of
from zombicide.missions.board import Board
from zombicide.missions.effects import Do, Each, Effect, PlaceItems, Recruit, blocks_of
from zombicide.missions.format import (
    Car,
    Companion,
    Difficulty,
    Door,
    Lying,
    Manhole,
    MissionFile,
    Noise,
    Objective,
    Spawn,
    Survivor,
    Zombies,
    ZoneDeck,
)
from zombicide.missions.goals import Deliver, Goal, Loss, RoundLimit, for_players
from zombicide.missions.script import OwnAction, Restriction, Variable
from zombicide.missions.triggers import Trigger, When

ENDLESS = 1_000_000
_SURVIVORS_EACH = {1: 4, 2: 3, 3: 2}


class Scenario:
    """The attributes of a mission. Each has the name and the meaning of its key in the file, unless noted."""

    name: str
    briefing: str
    source: str
    number: int | None
    difficulty: Difficulty | None
    edition: int
    rules: Rules
    packs: tuple[str, ...]
    #: The standard content, with that of the packs and the mission's own.
    content: Content
    board: Board
    start: str | None
    #: Their zones.
    exits: tuple[str, ...]
    #: The ``if`` of each exit that has one.
    exit_conditions: Mapping[str, str | bool]
    goals: tuple[Goal, ...]
    #: Those listed, then the edition's own.
    losses: tuple[Loss, ...]
    #: Those listed, then those that the tiles print. So too for objectives and crates.
    doors: tuple[Door, ...]
    #: Those listed, then any other zone that an effect starts.
    spawns: tuple[Spawn, ...]
    objectives: tuple[Objective, ...]
    crates: tuple[str, ...]
    cars: tuple[Car, ...]
    zombies: tuple[Zombies, ...]
    noise: tuple[Noise, ...]
    lying: tuple[Lying, ...]
    triggers: tuple[Trigger, ...]
    variables: Mapping[str, Variable]
    actions: tuple[OwnAction, ...]
    restrictions: tuple[Restriction, ...]
    #: With ``epic``, if there are crates.
    piles: Mapping[str, Mapping[str, int]]
    garages: tuple[str, ...]
    zombie_lines: Mapping[str, Level]
    zone_decks: tuple[ZoneDeck, ...]
    #: Those of the tiles, then those that the file lists.
    manholes: tuple[Manhole, ...]
    no_search: tuple[str, ...]
    explored: tuple[str, ...]
    zombie_exits: tuple[str, ...]
    #: The figures of each type, in the order in which views list the types.
    supply: Mapping[str, int]
    #: The copies of each item in the search deck, without those that are set aside.
    equipment_deck: Mapping[str, int]
    #: The numbers of the cards in the zombie deck.
    zombie_deck: tuple[int, ...]
    #: Whether that deck is rebuilt when it is empty.
    rebuild_zombie_deck: bool
    #: The cards laid on the search deck, the first to be drawn first.
    top_cards: tuple[str, ...]
    starting_cards: tuple[str, ...]
    #: The fixed team, or nothing if the game deals one.
    survivors: tuple[Survivor, ...]
    companions: tuple[Companion, ...]
    team: int | None
    survivors_per_player: int | None
    max_players: int
    recruits: tuple[str, ...] | None


def boxes(mission: Scenario) -> Content:
    """The content of its edition and its packs, without its own."""
    return with_packs(mission.packs, mission.edition)


def has_usual_starting_cards(mission: Scenario) -> bool:
    return sorted(mission.starting_cards) == sorted(EDITIONS[mission.edition].starting_cards)


def effects(mission: Scenario | MissionFile) -> list[Effect]:
    """The effects of all the objectives, triggers and actions, with those within them."""
    return [effect for effect, _ in effects_to_come(mission)]


def effects_to_come(mission: Scenario | MissionFile) -> Iterator[tuple[Effect, int]]:
    """Each effect, with the most times that it can be applied."""
    for objective in mission.objectives or ():
        yield from _within(objective.effects, 1)
    for trigger in mission.triggers:
        yield from _within(trigger.effects, ENDLESS if trigger.repeats else 1)
    for action in mission.actions:
        yield from _within(action.effects, action.per_game or ENDLESS)


def _within(block: Iterable[Effect], times: int) -> Iterator[tuple[Effect, int]]:
    for effect in block:
        yield effect, times
        loops = isinstance(effect, Each) or (isinstance(effect, Do) and effect.times != 1)
        for inner in blocks_of(effect):
            yield from _within(inner, ENDLESS if loops else times)


def conditions(mission: Scenario) -> list[When]:
    """The goals, the losses, and what the triggers wait for."""
    return [*mission.goals, *mission.losses, *(trigger.when for trigger in mission.triggers)]


def last_round(mission: Scenario) -> int:
    """The round after which the game is sure to be lost."""
    limits = [loss.rounds for loss in mission.losses if isinstance(loss, RoundLimit) and loss.condition is None]
    return min((limit for limit in limits if isinstance(limit, int)), default=MAX_VALUE)


def portable_items(mission: Scenario) -> set[str]:
    """Those that can lie in a zone."""
    tables = [*mission.lying, *effects(mission), *conditions(mission)]
    laid = {item for table in tables if isinstance(table, Lying | PlaceItems | Deliver) for item in table.items}
    return laid | {name for name, item in mission.content.items.items() if item.falls}


def item_groups(content: Content) -> dict[str, list[str]]:
    """The items of each of the vocabulary's groups, unless an item has the group's name."""
    items = content.items
    groups = {
        "weapon": [name for name, item in items.items() if item.melee or item.ranged],
        "gun": [name for name, item in items.items() if item.ranged],
        "food": [name for name, item in items.items() if item.food_xp or name in ("canned_food", "rice", "water")],
        "epic": [name for name, item in items.items() if item.epic and not item.ambush],
        "ammo": [name for name, item in items.items() if item.rerolls],
    }
    return {name: members for name, members in groups.items() if name not in items}


def types_meant(mission: Scenario, zombie: str | None) -> tuple[str, ...]:
    """In a goal, a trigger or an expression, a type also means those of its ``deck``. None means all."""
    return (zombie, *mission.content.zombies[zombie].deck) if zombie else tuple(mission.supply)


def recruits(mission: Scenario, team: Container[str]) -> list[str]:
    """Those who can come to join this team, in the order in which they would. Companions never do."""
    calls = [(effect, times) for effect, times in effects_to_come(mission) if isinstance(effect, Recruit)]
    named = [effect.survivor for effect, _ in calls if effect.survivor]
    wanted = sum(ENDLESS if effect.random else times for effect, times in calls if not effect.survivor)
    absent = {each.name for each in mission.companions}
    listed = mission.content.survivors if mission.recruits is None else mission.recruits
    unnamed = [name for name in listed if name not in team and name not in {*named, *absent}][:wanted]
    return [name for name in dict.fromkeys([*unnamed, *named]) if name not in team and name not in absent]


def known_goals(mission: Scenario) -> list[Goal]:
    """The goals, with their numbers of survivors settled if the mission fixes the number of players."""
    if mission.survivors or mission.max_players == 1:
        players = 1 + max((each.player for each in mission.survivors), default=0)
        return [for_players(goal, players) for goal in mission.goals]
    return list(mission.goals)


def is_dealt_to(survivor: Survivor) -> bool:
    """Whether a member of a fixed team takes part in the deal of starting cards."""
    return survivor.hands is None and survivor.reserve is None


def starting_skills(mission: Scenario, survivor: Survivor) -> tuple[str, ...]:
    """The skills that no level has given."""
    if survivor.skills is not None:
        return survivor.skills
    card = mission.content.survivors.get(survivor.name)
    return card.blue if card else ()


def health_of(mission: Scenario, survivor: Survivor) -> int | None:
    """None if it is the rules' ``wounds_to_die``."""
    return survivor.health or mission.content.survivors.get(survivor.name, SurvivorCard()).health


def starts_with(mission: Scenario, survivor: Survivor) -> list[str]:
    """The items that their skills bring."""
    skills = starting_skills(mission, survivor)
    return [skill.removeprefix(STARTS_WITH) for skill in skills if skill.startswith(STARTS_WITH)]


def yellow_skill(mission: Scenario, survivor: Survivor) -> str:
    """The skill that the yellow level gives, also to a survivor whose skills the mission lists."""
    return mission.content.survivors.get(survivor.name, SurvivorCard()).yellow


def numbered_parts(mission: Scenario, skills: Iterable[str]) -> list[int]:
    return [SKILL_NAMES.numbers[part] for part in parts_of(skills, mission.content.skills)]


def numbered_skills(mission: Scenario, survivor: Survivor) -> Fields:
    own = [skill for skill in starting_skills(mission, survivor) if not skill.startswith(STARTS_WITH)]
    return dict(
        own=numbered_parts(mission, own),
        yellow=numbered_parts(mission, [yellow_skill(mission, survivor)]),
        xp=survivor.xp,
        owed_choices=survivor.skills is None,
    )


def largest_team(mission: Scenario) -> int:
    """The most survivors that can ever take part, without the companions."""
    roster = mission.content.survivors.keys()
    if not mission.survivors:
        return min(MAX_SURVIVORS, len(roster)) - len(mission.companions)
    return len(mission.survivors) + len(recruits(mission, {each.name for each in mission.survivors}))


def team_size(mission: Scenario, players: int) -> int:
    """How many survivors the game deals to so many players."""
    if (usual := EDITIONS[mission.edition].team) and mission.survivors_per_player is None:
        return max(players, mission.team or usual)
    each = _SURVIVORS_EACH.get(players, 1) if mission.survivors_per_player is None else mission.survivors_per_player
    return max(players * each, mission.team or 1)


def free_roster(mission: Scenario) -> list[str]:
    """The roster without the companions."""
    companions = {each.name for each in mission.companions}
    return [name for name in mission.content.survivors if name not in companions]


def dealt_team(mission: Scenario, players: int) -> tuple[str, ...]:
    """Those whom the game deals to so many players. They are too few if the roster is."""
    roster = free_roster(mission)
    later = {*(mission.recruits or ()), *(each.survivor for each in effects(mission) if isinstance(each, Recruit))}
    needed = {name for goal in mission.goals for name in getattr(goal, "named", ())}
    candidates = sorted((name for name in roster if name not in later), key=lambda name: name not in needed)
    chosen = candidates[: team_size(mission, players)]
    return tuple(name for name in roster if name in chosen)


def possible_team(mission: Scenario) -> tuple[Survivor, ...]:
    """The fixed team, or else all who might be chosen to start."""
    return mission.survivors or tuple(Survivor(name=n, zone=mission.start or "") for n in free_roster(mission))
