"""The ways to lose, besides the death of everyone."""

from zombicide.missions.generator.draft import Draft, Entry, Length
from zombicide.missions.generator.layout import distances

MOST_ROUNDS = 40


def choose_losses(draft: Draft) -> None:
    draws = draft.draws
    # Without a way to lose, a team that only has to wait can shut itself in.
    defends = draft.has_goal("survive")
    if draws.chance(50 if defends else 14) and not draft.edition.first_death_loses:
        draft.add("losses", kind="deaths", count=min(draws.weighted({1: 5, 2: 3, 3: 1}), draft.smallest_team))
    if draws.chance(15):
        rounds = rounds_needed(draft) * draws.between(11, 17) // 10 + 1
        draft.add("losses", kind="round_limit", rounds=min(rounds, MOST_ROUNDS))
    if draft.length is Length.FULL and draft.has_goal("neutralize_spawns") and draws.chance(45):
        _zombies_leave(draft)
    elif draft.length > Length.TINY and draws.chance(45 if defends else 9):
        draws.pick((_zombies_leave, _overrun))(draft)
    elif draft.length > Length.TINY and draws.chance(4):
        _danger_limit(draft)
    draft.briefing += map(loss_in_words, draft.lists["losses"])


def loss_in_words(loss: Entry) -> str:
    """Its sentence in the briefing."""
    match loss["kind"]:
        case "deaths":
            return "Nobody may die." if loss["count"] == 1 else f"You lose if {loss['count']} survivors die."
        case "round_limit":
            return f"You have {loss['rounds']} rounds."
        case "zombies_leave":
            return f"You lose once {loss['count']} zombies have left the board."
        case "condition":
            return f"You lose if {loss['text'][0].lower()}{loss['text'][1:]}."
        case "overrun":
            return f"Keep the zombies out of {loss['zones'][0]}."
    return f"Nobody may reach the {loss['level']} level."


def rounds_needed(draft: Draft) -> int:
    """A rough guess: the team walks to the targets, nearest first and the last one last, at two zones a round."""
    ways, here, left, steps = draft.ways(), draft.starts[0], list(draft.targets), 0
    while left:
        distance = distances(ways, [here])
        here = min(left[:-1] or left, key=distance.__getitem__)
        left.remove(here)
        steps += distance[here] + 1
    return 2 + steps // 2 + draft.extra_rounds


def _defensible_zone(draft: Draft, zones: list[str]) -> str | None:
    """A zone that the team reaches well before the zombies do, if there is one."""
    threats = distances(draft.ways(), [*draft.zones_of("spawns"), *draft.zones_of("zombies")])
    safe = [zone for zone in zones if threats[zone] >= 3 and draft.distance[zone] <= threats[zone]]
    return draft.draws.pick(safe) if safe else None


def _zombies_leave(draft: Draft) -> None:
    draws, is_full = draft.draws, draft.length is Length.FULL
    for _ in range(draws.between(1, 2) if is_full else 1):
        free = [zone for zone in draft.away(draft.layout.outskirts) if zone not in draft.lists["zombie_exits"]]
        if zone := _defensible_zone(draft, free):
            count = draws.between(4, 8) + rounds_needed(draft) // 2
            draft.lists["zombie_exits"].append(zone)
            draft.add("noise", zone=zone, tokens=draws.between(3, 7), permanent=True)
    if draft.lists["zombie_exits"]:
        draft.add("losses", kind="zombies_leave", count=draws.between(3, count) if is_full else count)


def _overrun(draft: Draft) -> None:
    layout = draft.layout
    if zone := _defensible_zone(draft, layout.zones if draft.has_goal("survive") else layout.rooms):
        if layout.is_room(zone):  # Opening the building must not lose the game.
            draft.lists["explored"] += layout.region[zone]
        draft.add("losses", kind="overrun", zones=[zone])


def _danger_limit(draft: Draft) -> None:
    """Only where the XP that the goals bring can be shared out below the limit."""
    xp = sum(token["xp"] for token in draft.lists["objectives"])
    if not draft.has_goal("reach_danger", "kill") and xp <= 8 * draft.smallest_team:
        draft.add("losses", kind="reach_danger", level=draft.by_length("orange", "orange", "red", "red"))
