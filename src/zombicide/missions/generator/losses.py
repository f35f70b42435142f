"""The ways to lose, besides the death of everyone."""

from zombicide._support.words import counted
from zombicide.missions.generator.draft import Draft, Length
from zombicide.missions.generator.layout import distances


def choose_losses(draft: Draft) -> None:
    draws = draft.draws
    # Without a way to lose, a team that only has to wait can shut itself in.
    defends = draft.has_goal("survive")
    if draws.chance(50 if defends else 14):
        count = min(draws.weighted({1: 5, 2: 3, 3: 1}), draft.smallest_team)
        draft.add("losses", kind="deaths", count=count)
        draft.briefing.append("Nobody may die." if count == 1 else f"You lose if {count} survivors die.")
    if draws.chance(15):
        rounds = rounds_needed(draft) * draws.between(11, 17) // 10 + 1
        draft.add("losses", kind="round_limit", rounds=rounds)
        draft.briefing.append(f"You have {rounds} rounds.")
    if draft.length > Length.TINY and draws.chance(45 if defends else 9):
        draws.pick((_zombies_leave, _overrun))(draft)
    elif draft.length > Length.TINY and not draft.has_goal("reach_danger", "kill") and draws.chance(3):
        level = draft.by_length("orange", "orange", "red", "red")
        draft.add("losses", kind="reach_danger", level=level)
        draft.briefing.append(f"Nobody may reach the {level} level.")


def rounds_needed(draft: Draft) -> int:
    """A rough guess: the team walks to the targets, nearest first and the last one last, at two zones a round."""
    ways, here, left, steps = draft.ways(), draft.starts[0], list(draft.targets), 0
    while left:
        distance = distances(ways, [here])
        here = min(left[:-1] or left, key=distance.__getitem__)
        left.remove(here)
        steps += distance[here] + 1
    return 2 + steps // 2 + draft.extra_rounds


def _sheltered(draft: Draft, zones: list[str]) -> str | None:
    """A zone that the team reaches well before the zombies do, if there is one."""
    threats = distances(draft.ways(), [*draft.zones_of("spawns"), *draft.zones_of("zombies")])
    safe = [zone for zone in zones if threats[zone] >= 3 and draft.distance[zone] <= threats[zone]]
    return draft.draws.pick(safe) if safe else None


def _zombies_leave(draft: Draft) -> None:
    if zone := _sheltered(draft, draft.away(draft.layout.outskirts)):
        count = draft.draws.between(4, 8) + rounds_needed(draft) // 2
        draft.lists["zombie_exits"] = [zone]
        draft.add("noise", zone=zone, tokens=draft.draws.between(3, 7), permanent=True)
        draft.add("losses", kind="zombies_leave", count=count)
        draft.briefing.append(f"You lose once {counted(count, 'zombie')} have left by {zone}.")


def _overrun(draft: Draft) -> None:
    layout = draft.layout
    if zone := _sheltered(draft, layout.zones if draft.has_goal("survive") else layout.rooms):
        if layout.is_room(zone):  # Opening the building must not lose the game.
            draft.lists["explored"] += layout.region[zone]
        draft.add("losses", kind="overrun", zones=[zone])
        draft.briefing.append(f"Keep the zombies out of {zone}.")
