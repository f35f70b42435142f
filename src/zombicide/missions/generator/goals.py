"""What the team has to do: one task or two, and often a way out afterwards."""

from collections import Counter
from collections.abc import Callable, Sequence

from zombicide._text.english import counted, display_name, joined, titled
from zombicide.missions.generator.draft import SUPPLIES, Draft, Entry, Length
from zombicide.missions.generator.pieces import add_car

Step = Callable[[Draft], None]

_WANTED = (
    "gasoline", "glass_bottles", "flashlight", "scope", "heavy_ammo", "light_ammo", "shotgun", "rifle",
    "plenty_of_bullets", "plenty_of_shells",
)  # fmt: skip
_CARGO = ("battery", "medicine", "radio", "toolbox")


def choose_goals(draft: Draft) -> None:
    draws = draft.draws
    weights = {task: tiny if draft.length is Length.TINY else usual for task, (usual, tiny, _) in _TASKS.items()}
    weights[_take_crates] *= bool(draft.layout.crates)
    weights[_neutralize] *= draft.by_length(1, 1, 1, 1, 2)
    task = draws.weighted(weights)
    if task is not None:
        task(draft)
        if draws.chance(draft.by_length(0, 8, 20, 35, 40)):
            # The deck may not hold the cards for two tasks.
            unfit = (task, _carry) if draft.has_goal("load_cars", "deliver") else (task,)
            draws.weighted({each: weights[each] for each in _SECOND_TASKS if each not in unfit})(draft)
    if draws.chance(_TASKS[task][2] // draft.by_length(3, 1, 1, 1)) or task is None:
        # A car that has left the board is in no zone, so its load could not count there.
        by_car = 0 if any("zones" in goal for goal in draft.lists["goals"]) else draft.by_length(0, 8, 12, 12, 14)
        draws.weighted({_escape: 76, _escape_in_cars: by_car * (8 if task is _load_cars else 1), _occupy: 14})(draft)


def _take_objectives(draft: Draft) -> None:
    draws = draft.draws
    count = min(draft.count((1, 1), (1, 3), (3, 5), (4, 8), (4, 7)), len(draft.layout.zones) // 2)
    tokens = [draft.add("objectives", zone=draft.target(draft.room_or_street())) for _ in range(count)]
    sort = draws.weighted({"all": 76, "some": 10, "color": 14}) if count > 2 else "all"
    if sort == "all":
        draft.add("goals", kind="take_objectives")
        draft.briefing.append("Take every objective.")
    elif sort == "some":
        goal = draft.add("goals", kind="take_objectives", count=draws.between(2, count - 1))
        draft.briefing.append(f"Take any {goal['count']} objectives.")
    else:
        color = draft.new_color()
        for token in tokens[: draws.between(1, 2)]:
            token["color"] = color
        draft.add("goals", kind="take_objectives", color=color)
        draft.briefing.append(f"Take every {color} objective.")


def _take_crates(draft: Draft) -> None:
    printed = draft.layout.crates
    for _ in range(min(draft.count((1, 1), (1, 2), (2, 4), (3, 6)), len(printed))):
        draft.lists["crates"].append(draft.target([room for room in printed if room not in draft.lists["crates"]]))
    draft.add("goals", kind="condition", text="Take every crate", **{"if": "crates() == 0"})
    draft.briefing.append("Take every crate.")


def _wanted_cards(draft: Draft) -> dict[str, int]:
    draws = draft.draws
    count = draft.count((1, 1), (1, 2), (2, 3), (3, 4))
    others = draft.in_box(*_WANTED)
    cards = [*draws.shuffled(SUPPLIES), draws.pick(SUPPLIES)] if draws.chance(70) else draws.shuffled(others)
    draft.extra_rounds += 5 + 2 * count
    return dict(Counter(cards[:count]))


def _in_words(cards: dict[str, int]) -> str:
    return joined([display_name(name) + f" ({count})" * (count > 1) for name, count in cards.items()], "and")


def _carry(draft: Draft) -> None:
    goal = draft.add("goals", kind="carry", items=_wanted_cards(draft))
    draft.briefing.append(f"Find and keep these cards: {_in_words(goal['items'])}.")


def _reach_danger(draft: Draft) -> None:
    level = draft.draws.pick(
        draft.by_length(
            ["yellow"],
            ["yellow"],
            ["yellow", "orange", "orange"],
            ["orange", "orange", "red"],
            ["orange", "red", "red"],
        )
    )
    if level == "yellow" and any(survivor["xp"] for survivor in draft.lists["survivors"]):
        level = "orange"
    if not draft.lists["objectives"]:
        for _ in range(draft.count((2, 2), (0, 2), (1, 4), (3, 5), (4, 7))):
            draft.add("objectives", zone=draft.target(draft.room_or_street()))
    draft.add("goals", kind="reach_danger", level=level)
    draft.extra_rounds += {"yellow": 4, "orange": 12, "red": 22}[level]
    draft.briefing.append(f"Bring a survivor to the {level} level.")


def _kill(draft: Draft) -> None:
    draws = draft.draws
    sort = draws.weighted({"any": 4, "type": 3, "abomination": draft.by_length(0, 2, 4, 4)})
    if sort == "any":
        count = draft.count((1, 2), (4, 10), (10, 25), (20, 45))
        draft.add("goals", kind="kill", count=count)
        draft.place_zombies(draft.target(draft.away(draft.layout.main_streets)), "walker", min(count, 3))
        draft.extra_rounds += 2 + count // 3
        draft.briefing.append(f"Kill {counted(count, 'zombie')}.")
        return
    hint = ""
    if sort == "type":
        zombie, count = draft.zombie_type(), draft.count((1, 1), (1, 3), (2, 4), (3, 4))
        for _ in range(count):
            zones = draft.away(draft.room_or_street()) or draft.away(draft.layout.zones)
            draft.place_zombies(draft.target(zones), zombie, 1)
    else:
        zombie, count = draft.abomination(), 1
        draft.place_zombies(draft.target(draft.away(draft.layout.zones), far=True), zombie, 1)
        draft.extra_rounds += 8
        if draft.length is Length.FULL and draft.layout.edition == 1 and draws.chance(35):
            attack = {"range": [0, draws.between(1, 2)], "dice": draws.between(1, 3), "accuracy": 4, "damage": 3}
            draft.add_item("big_gun", ranged=attack)
            draft.add(
                "objectives", zone=draft.target(draft.layout.rooms), effects=[{"kind": "give", "item": "big_gun"}]
            )
            hint = " One objective holds a gun that can kill it."
        elif draws.chance(60):
            molotov = {"kind": "give", "item": "molotov"}
            draft.add("objectives", zone=draft.target(draft.layout.rooms), effects=[molotov])
            hint = " One objective holds a Molotov."
    draft.add("goals", kind="kill", zombie=zombie, count=count)
    draft.extra_rounds += 3
    title = draft.content.zombies[zombie].title if draft.layout.edition == 2 else ""
    draft.briefing.append(f"Kill {counted(count, title or zombie)}.{hint}")


def _survive(draft: Draft) -> None:
    rounds = draft.count((2, 4), (4, 7), (7, 11), (10, 16))
    draft.add("goals", kind="survive", rounds=rounds)
    draft.extra_rounds += rounds
    draft.briefing.append(f"Hold out for {rounds} rounds.")


def _neutralize(draft: Draft) -> None:
    draft.add("goals", kind="neutralize_spawns")
    draft.extra_rounds += 3
    draft.briefing.append("Neutralize every active spawn zone.")


def _open_doors(draft: Draft) -> None:
    doors = draft.lists["doors"]
    closed = sorted(draft.draws.shuffled(doors), key=lambda door: draft.distance[door["between"][0]])
    most = draft.by_length(1, 3, 5, 8)
    for door in closed[:most]:
        door.pop("open", None)
        draft.targets.append(min(door["between"], key=draft.distance.__getitem__))
    for door in closed[most:]:
        door["open"] = True
    draft.add("goals", kind="open_doors")
    draft.briefing.append("Open every door.")


def _load_cars(draft: Draft) -> None:
    draws, streets = draft.draws, draft.layout.main_streets
    count = draft.count((1, 1), (1, 2), (2, 4), (3, 6), (4, 6))
    goal = draft.add("goals", kind="load_cars", items=list(SUPPLIES), count=count)
    is_driven = draws.chance(35)
    for _ in range(draws.between(1, 2)):
        add_car(draft, draft.target(streets), drivable=is_driven or draws.chance(40))
    if is_driven:
        goal["zones"] = [draft.target(streets, far=True)]
    draft.extra_rounds += 4 + 2 * count
    where = f", and drive them to {goal['zones'][0]}" if is_driven else ""
    draft.briefing.append(f"Load the cars with {counted(count, 'card')} of food or water{where}.")


def _deliver(draft: Draft) -> None:
    draws = draft.draws
    goal = draft.target(draft.room_or_street())
    if draft.length > Length.TINY and draws.chance(25):
        cards = _wanted_cards(draft)
    else:
        name, count = draws.pick(_CARGO), draft.count((1, 1), (1, 2), (2, 3), (3, 4))
        if draws.chance(50):
            draft.add_item(name)
        else:
            name = draws.pick(draft.in_box(*SUPPLIES, "gasoline"))
        cards = {name: count}
        for _ in range(count):
            zones = [zone for zone in draft.room_or_street() if zone != goal]
            draft.add("lying", zone=draft.target(zones or draft.layout.streets), items=[name])
    draft.targets.append(draft.targets.pop(draft.targets.index(goal)))
    draft.add("goals", kind="deliver", items=cards, zones=[goal])
    draft.extra_rounds += 3
    draft.briefing.append(f"Put these cards down in {goal}: {_in_words(cards)}.")


def _clear_zombies(draft: Draft) -> None:
    draws, layout = draft.draws, draft.layout
    shut = [room for room in layout.rooms if not any(start in layout.region[room] for start in draft.starts)]
    goal = draft.add("goals", kind="clear_zombies")
    if shut and draft.length > Length.TINY and draws.chance(60):
        goal["zones"] = list(layout.region[draft.target(shut, far=True)])
        zones = draws.some(goal["zones"], draft.count((1, 1), (1, 2), (2, 4), (3, 5)))
        draft.briefing.append(f"Clear the building of {goal['zones'][0]} of zombies.")
    else:
        streets = draft.away(layout.main_streets)
        zones = [draft.target(streets) for _ in range(draft.count((1, 1), (2, 3), (3, 4), (4, 6)))]
        draft.briefing.append("Clear the board of zombies.")
    for zone in zones:
        draft.place_zombies(zone, "walker", draft.count((1, 1), (1, 2), (1, 3), (1, 3)))
    draft.extra_rounds += 5


def _choose_survivors(draft: Draft, goal: Entry, weights: dict[str, int]) -> str:
    """Chooses which survivors must meet the goal, writes that into it, and returns it in words."""
    draws = draft.draws
    sort = draws.weighted(weights)
    if sort == "named":
        names = draws.some(draft.team, min(draws.weighted({1: 3, 2: 1}), draft.smallest_team))
        goal |= {"named": names, "survivors": len(names)}
        return joined(map(titled, names), "and")
    if sort == "number":
        goal["survivors"] = count = min(draft.count((1, 1), (1, 3), (1, 4), (2, 4)), draft.smallest_team)
        if count > 1 and not draft.lists["survivors"] and draws.chance(30):
            goal["survivors"] = [count, count + 1, count + 1, count]
            return f"{count} survivors ({count + 1} with two or three players)"
        return counted(count, "survivor")
    goal["survivors"] = sort
    return "the whole team" if sort == "all" else "everyone alive"


def _choose_exit(draft: Draft, zones: Sequence[str]) -> str:
    """Usually a distant zone. If another goal comes first, it is sometimes the start."""
    draws = draft.draws
    if draft.lists["goals"] and draft.starts[0] in zones and draws.chance(18):
        draft.targets.append(draft.starts[0])
        return draft.starts[0]
    edge = [zone for zone in draft.away(zones) if zone in draft.layout.outskirts]
    on_edge = edge and draft.length > Length.TINY and draws.chance(85)
    return draft.target(edge if on_edge else zones, far=not draft.lists["goals"] or draws.chance(65))


def _escape(draft: Draft) -> None:
    draws, goals = draft.draws, draft.lists["goals"]
    zones = draft.layout.rooms if draft.length > Length.TINY and draws.chance(10) else draft.layout.streets
    exits = draft.lists["exits"] = [_choose_exit(draft, zones)]
    if draws.chance(10) and (other := draws.pick(draft.layout.outskirts or zones)) not in (*exits, *draft.starts):
        exits.append(other)
    goal: Entry = {"kind": "escape"}
    who = _choose_survivors(
        draft,
        goal,
        {
            "living": 58,
            "all": draft.by_length(14, 14, 14, 14, 50),
            "number": draft.by_length(150, 25, 18, 18),
            "named": 10,
        },
    )
    if goals and goals[-1]["kind"] == "carry" and draws.chance(65):
        goal["carrying"] = goals.pop()["items"]
        who += ", with those cards,"
    elif draft.length >= Length.MEDIUM and not draft.has_goal("load_cars", "deliver") and draws.chance(6):
        goal |= {"each_holding": list(SUPPLIES), "survivors": min(2, draft.smallest_team)}
        goal.pop("named", None)
        who = f"{counted(goal['survivors'], 'survivor')}, each holding food or water,"
        draft.extra_rounds += 8
    draft.briefing.append(f"{'Then get' if goals else 'Get'} {who} out by {joined(exits, 'or')}.")
    goals.append(goal)


def _escape_in_cars(draft: Draft) -> None:
    streets = draft.layout.main_streets
    draft.lists["exits"] = [_choose_exit(draft, streets)]
    for car in draft.lists["cars"]:
        car["drivable"] = True
    while len(draft.lists["cars"]) < 2:  # Six survivors need two.
        add_car(draft, draft.target(streets), drivable=True)
    goal = draft.add("goals", kind="escape", in_cars=True)
    who = _choose_survivors(draft, goal, {"living": 5, "number": 4, "named": 1})
    draft.extra_rounds += 2
    draft.briefing.append(f"Drive {who} out by {draft.lists['exits'][0]}.")


def _occupy(draft: Draft) -> None:
    draws = draft.draws
    by_car = draft.length > Length.TINY and draws.chance(12)
    zones = draft.away(draft.layout.main_streets if by_car else draft.room_or_street())
    zone = draft.target(zones or draft.away(draft.layout.zones), far=True)
    goal = draft.add("goals", kind="occupy", zones=[zone], clear=draws.chance(55), in_cars=by_car)
    for _ in range(2 * by_car):
        add_car(draft, draft.target(draft.layout.main_streets), drivable=True)
    who = _choose_survivors(
        draft, goal, {"living": draft.by_length(0, 30, 40, 40), "all": 4, "number": 40, "named": 12}
    )
    how = " by car" * by_car + ", and clear it of zombies" * goal["clear"]
    draft.briefing.append(f"Bring {who} to {zone}{how}.")


#: Each task's weight, its weight in a tiny mission, and the percentage that end with a way out. None is no task.
_TASKS: dict[Step | None, tuple[int, int, int]] = {
    _take_objectives: (38, 35, 70),
    _take_crates: (8, 0, 60),
    _carry: (8, 0, 70),
    _reach_danger: (5, 4, 25),
    _kill: (8, 10, 35),
    _survive: (4, 8, 40),
    _neutralize: (4, 4, 25),
    _open_doors: (3, 4, 35),
    _load_cars: (5, 0, 55),
    _deliver: (6, 5, 30),
    _clear_zombies: (4, 4, 0),
    _occupy: (6, 14, 0),
    None: (8, 14, 100),
}
_SECOND_TASKS = (_take_objectives, _carry, _reach_danger, _kill, _neutralize)
