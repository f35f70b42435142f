"""All that is known of older saves: how their data becomes today's, and which rules have been corrected since.

It works on plain data and spells the old names out, so that a change elsewhere cannot change what an old save means.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

Data = dict[str, Any]


def sorts_keys(format: int) -> bool:
    """Whether the checksum ignores the order of keys. In format 1 that order is also the roster's."""
    return format != 1


def upgrade_options(format: int, options: Data, setup: Any) -> Data | None:
    """Other options, if those of the save no longer give the game that it was. ``setup`` is what they give."""
    if format > 1 or setup.game != "zombicide":
        return None
    # These games never drew for two rooms with an open door between them, and go on as they began.
    mission = setup.options.mission
    rooms = {name for name, zone in mission.board.zones.items() if zone.kind == "room"}
    joined = [door.between[0] for door in mission.doors if door.open and rooms >= set(door.between)]
    explored = list(dict.fromkeys([*mission.explored, *joined]))
    return options | {"mission": options["mission"] | {"explored": explored}} if joined else None


def upgrade_position(format: int, position: Data, setup: Any) -> Data:
    if format > 2:
        return position
    return _board_position(position, setup.catalog) if setup.game == "zombicide" else _card_position(position)


def was_corrected(format: int, before: Any, events: Sequence[Any]) -> bool:
    """Whether a step may have gone otherwise under the rules that wrote this format. ``before`` is its State."""
    setup = before._setup
    if format > 2 or setup.game != "zombicide":
        return False
    mission = setup.options.mission
    for event in events:
        if event.kind in ("edited", "trigger_fired"):
            return True
        if event.kind == "objective_taken" and mission.objectives[event.token].effects:
            return True
        if event.kind == "zombies_killed":
            skills = setup.working_skills(before, event.survivor)
            if mission.content.zombies[event.zombie].leaves or any(skill.startswith("reaper") for skill in skills):
                return True
    return False


# Formats 1 and 2 laid each game's position out by hand.

_BOARD_KEYS = {
    "round": "round", "activated": "activated", "zombies": "hordes", "supply": "supply", "noise": "noise_tokens",
    "unexplored": "unexplored_rooms", "kills": "kills", "zombies_gone": "zombies_gone",
}  # fmt: skip
_PENDING_KEYS = {
    **{key: key for key in ("phase", "prompt", "asked", "ending", "given", "taken", "toughened", "steers", "remains")},
    "fed": "survivor_zones",
    "filling": "rooms_to_fill",
}
#: For each job, today's names for the old "survivor", "zone" and "count".
_TASK_KEYS = {
    **dict.fromkeys(["dealing", "equipping", "promoting"], ("next", "", "")),
    **dict.fromkeys(["leveling_up", "escaping", "rearranging", "revealing"], ("survivor", "", "")),
    "trading": ("partner", "", ""),
    "searching": ("", "", "draws_left"),
    "attacking": ("", "", "current_roll"),
    "wounding": ("survivor", "", "wounds_left"),
    "driving": ("", "ahead", "zones_entered"),
    "running_over": ("", "", "rolls_made"),
    "rewarding": ("survivor", "", "effects_done"),
    "firing": ("cause", "", "effects_done"),
    "stepping": ("", "next", "steps_left"),
    "biting": ("", "zone", "bites_left"),
    **dict.fromkeys(["drawing_zombies", "placing"], ("", "zone", "")),
}
_LEVELS = ("blue", "yellow", "orange", "red")


def _renamed(old: Data, keys: dict[str, str]) -> Data:
    return {new: old[key] for key, new in keys.items() if old.get(key) is not None}


def _texts(numbers: Iterable[int]) -> list[str]:
    return list(map(str, numbers))


def _listed(counts: Counter[str]) -> list[str]:
    """Each card as often as it is counted. A damaged count could otherwise fill the memory."""
    if any(count > 255 for count in counts.values()):
        raise ValueError("a count is out of range")
    return list(counts.elements())


def _by_place(rows: Iterable[Any]) -> Data:
    return {str(place): row for place, row in enumerate(rows, 1)}


def _places(cards: Sequence[str], left: Iterable[str]) -> list[str]:
    """Where in a list of cards those that are left stand. Of several copies, the first is taken first."""
    wanted, places = Counter(left), []
    for place, card in reversed(list(enumerate(cards, 1))):
        places += [str(place)] * (wanted[card] > 0)
        wanted[card] -= 1
    if +wanted:
        raise ValueError(f"the mission lays out no such card as {next(wanted.elements())}")
    return places


def _board_position(old: Data, catalog: Any) -> Data:
    turn, decks, changes, cars = old.get("turn"), old["decks"], old.get("changes", {}), old.get("cars", {})
    pending = old.get("pending") or {
        "phase": "players",
        "prompt": "action",
        "asked": old["survivors"][old["turn"]["survivor"]]["player"],
        "tasks": [{"job": "players_phase"}, {"job": "taking_turn"}],
    }
    tasks, resting = pending.get("tasks", []), dict[str, Data]()
    for zone, zombie, count in pending.get("resting", []):
        resting.setdefault(zone, {})[zombie] = count
    hurt = old.get("hurt_abominations") or [
        (zone, old["abomination_hits"])
        for zone, horde in old.get("zombies", {}).items()
        if horde.get("abomination") and old.get("abomination_hits")
    ]
    noise = sorted(changes.get("permanent_noise", {}).items(), key=lambda each: catalog.zones.numbers[each[0]])
    # Format 1 keeps the types that have run short in their task.
    short_of = [zombie for task in tasks if task["job"] == "running_short" for zombie in task.get("zombies", [])]

    def zombie_deck(deck: dict[str, int]) -> Data:
        cards = Counter[str]()
        for number, count in deck.items():
            cards[str(catalog.alike_cards[int(number)])] += count
        return dict(cards)

    return {
        **_renamed(old, _BOARD_KEYS),
        **_renamed(pending, _PENDING_KEYS),
        **({"turn": _turn(turn), "cleared_zones": turn.get("cleared", [])} if turn else {}),
        **dict(zip(("loud_by", "loud_zone"), old.get("loud", ()), strict=False)),
        "player": str(old["player"]),
        "first_player": str(old["first_player"]),
        "loss": pending.get("loss", 1) - 1,
        "tasks": [_task(task, turn, catalog) for task in tasks],
        "rolls": [roll and _roll(roll) for roll in pending.get("rolls", [])],
        "team": {name: _survivor(survivor) for name, survivor in old["survivors"].items()},
        "open_doors": list(map(" ".join, old.get("open_doors", []))),
        "locks": list(map(" ".join, changes.get("locked_doors", []))),
        "cars": {
            name: _renamed(car, {"zone": "zone", "emptied": "searched", "noise": "noise"}) for name, car in cars.items()
        },
        "cargo": {name: car["cargo"] for name, car in cars.items() if "cargo" in car},
        "escaped_cars": changes.get("escaped_cars", []),
        "deck": decks["equipment"],
        "discards": decks["equipment_discards"],
        "top_left": _places(catalog.mission.top_cards, decks["top"]),
        "starters_left": _places(catalog.starters, pending.get("starting_cards", [])),
        "pimp_weapons": decks["pimpmobile"],
        "zombie_deck": zombie_deck(decks["zombie"]),
        "equipment_decks": _by_place(changes.get("equipment_decks", [])),
        "zombie_decks": _by_place(map(zombie_deck, changes.get("zombie_decks", []))),
        "lying": changes.get("lying", {}),
        "places_left": _texts(old.get("objectives_left", [])),
        "tokens_taken": _texts(old.get("tokens_taken", [])),
        "neutralized": _texts(old.get("neutralized_spawns", [])),
        "started_spawns": _texts(changes.get("started_spawns", [])),
        "spawns_due": _texts(pending.get("spawns_due", [])),
        "short_of": [*pending.get("short_of", []), *short_of],
        "resting": resting,
        "hurt_abominations": [{"zone": zone, "hits": hits} for zone, hits in hurt],
        "noise_changes": [{"zone": zone, "tokens": tokens} for zone, tokens in noise],
        "trigger_states": _by_place(
            trigger | {"due": dict(Counter(who or "*" for who in trigger.get("due", [])))}
            for trigger in changes.get("triggers", [])
        ),
    }


def _turn(old: Data) -> Data:
    left = {"ordinary": old["actions_left"], **old.get("free_actions", {})}
    return {"actor": old["survivor"], "left": left, "used": old.get("used", [])}


def _survivor(old: Data) -> Data:
    def cards(place: str) -> list[str]:
        empty = old.get(f"empty_in_{place}", [])
        return [*_listed(Counter(old.get(place, [])) - Counter(empty)), *(f"{gun} empty" for gun in empty)]

    same = ("status", "level", "zone", "xp", "wounds", "car", "driving", "wounds_due")
    return _renamed(old, {key: key for key in same} | {"gifted_actions": "gifted", "chores": "pending_flags"}) | {
        "player": str(old["player"]),
        "learned": [old.get("learned", {}).get(level) for level in ("orange", "red")],
        "hands": cards("hands"),
        "reserve": cards("reserve"),
    }


def _task(old: Data, turn: Data | None, catalog: Any) -> Data:
    job = old["job"]
    # In format 1, only the survivor whose turn it is takes objectives.
    nobody = turn["survivor"] if turn and "objective" in old else "*"
    values = old.get("survivor", nobody), old.get("zone", "*"), old.get("count", 0)
    task = {key: value for key, value in zip(_TASK_KEYS.get(job, ()), values, strict=False) if key}
    task |= _renamed(
        old, {key: key for key in ("job", "stage", "rerolls", "zones_gone")} | {"item": "weighed_by_destiny"}
    )
    task |= {key: str(old[key]) for key in ("objective", "trigger") if key in old}
    if job == "placing":
        task |= {"level": _LEVELS[values[2]], "card": str(catalog.alike_cards[old["card"]])}
    if job == "stepping":
        zombies = "later steps" if old.get("later_steps") else old["zombies"][0] if len(old["zombies"]) == 1 else "*"
        task["zombies"] = f"{zombies} for a shortage" if old.get("for_a_shortage") else zombies
    return task


def _roll(old: Data) -> Data:
    same = ("weapon", "zone", "dice", "accuracy", "damage", "hits", "by_priority", "ones", "misses", "reaps")
    figures, by_car = [*old["zombies"], *old["survivors"]], old.get("by_car")
    alone = figures[0] if by_car and len(figures) == 1 else None
    return _renamed(old, {key: key for key in same}) | {
        "use": old.get("use") or ("car" if by_car else "ranged" if old["by_priority"] else "melee"),
        "target": "only friends" if old.get("only_friends") else alone,
    }


def _zombie_cards(levels: Iterable[int]) -> list[str]:
    return [f"zombie_{level}" for level in levels]


def _card_position(old: Data) -> Data:
    table = old["table"]
    returned = table.get("returned", [])[::-1]
    seats: dict[str, Data] = {}
    for seat, (player, hidden) in enumerate(zip(table["players"], old["hidden_zombies"], strict=True)):
        is_zombie = player.get("status") == "zombie"
        seats[str(seat)] = {key: player.get(key, {}) for key in ("hand", "deck", "discards")} | {
            "shown": [] if is_zombie else _listed(Counter(player.get("known", {}))),
            "glimpsed": {},
            "hidden_zombies": hidden,
            "is_zombie": is_zombie,
            "must_discard": player.get("must_discard", False),
            "threats": _zombie_cards(player.get("threats", [])),
        }
    for glimpse in old.get("glimpses", []):
        viewer = "*" if glimpse["viewer"] is None else str(glimpse["viewer"])
        seats[str(glimpse["player"])]["glimpsed"][viewer] = dict(Counter(_zombie_cards(glimpse["levels"])))
    same = ("stage", "prompt", "asked", "ending", "mode", "result", "played", "card", "owed", "budget", "random_piles")
    return _renamed(old, {key: key for key in same}) | {
        "round": table.get("round", 1),
        "active": str(table["active"]),
        "adder": str(old.get("adder", 0)),
        "seats": seats,
        "supply": table["supply"],
        "horde": _zombie_cards(table.get("horde", [])),
        "zombie_deck": dict(Counter(_zombie_cards(table["zombie_deck"]))),
        "zombie_discards": dict(Counter(_zombie_cards(table.get("zombie_discards", [])))),
        "returned": _zombie_cards(each["level"] for each in returned),
        "returned_by": [str(each["player"]) for each in returned],
    }
