"""The work that is under way in a position, by names. Only a save that starts away from the action prompt needs it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from zcore.board import codes
from zombicide._support.setups import Saved
from zombicide.board.plan import ZOMBIE_NAMES, Fields, Numbering, Plan
from zombicide.board.reading import item_of, lower_name, weapon_name
from zombicide.board.view import PromptKind
from zombicide.missions.scenario import is_dealt_to
from zombicide.state import CHANCE

Byte = Annotated[int, Meta(ge=0, le=255)]
Count = Annotated[int, Meta(ge=0, le=65535)]
Ordinal = Annotated[int, Meta(ge=1, lt=2**31)]

# What follows repeats the layout of zcore/board/position.pxd, whose table says what each job keeps in its task.
_MAX_TASKS = 12
_GAME_OVER = -2
_WITHOUT_SHORTAGE = 16
_ALL_FIGURES = 0xFFFF
_WITH_A_SURVIVOR = {
    "dealing",
    "equipping",
    "promoting",
    "leveling_up",
    "escaping",
    "rearranging",
    "trading",
    "wounding",
}
_WITH_A_ZONE = {"driving", "stepping", "biting", "drawing_zombies"}
_WITH_AN_OBJECTIVE = {"revealing", "rewarding"}
_STAGES = {
    "searching": Numbering(["zone", "police_car", "pimpmobile"]),
    "attacking": Numbering(["aiming", "rolling", "dealing_hits"]),
    "wounding": Numbering(["taking_a_wound", "losing_a_card"]),
    "driving": Numbering(["pulling_out", "rolling_on", "choosing_road"]),
    "stepping": Numbering(["waking", "feeding", "marching"]),
    "spawning": Numbering(["waiting", "begun"]),
}


class Task(Saved):
    job: str
    stage: str | None = None
    #: Where a job goes through the team or the board, these two are the next in turn, and None after the last.
    survivor: str | None = None
    zone: str | None = None
    #: The draws, wounds, bites or steps left; or the zones entered, rolls made or effects done.
    count: Count = 0
    objective: Ordinal | None = None
    #: The card that Destiny weighs.
    item: str | None = None
    rerolls: Byte = 0
    zombies: tuple[str, ...] = ()
    for_a_shortage: bool = False


class Roll(Saved):
    weapon: str
    zone: str
    dice: Count
    accuracy: Byte
    damage: Byte
    hits: Count
    by_priority: bool
    #: The figures that it may hit.
    zombies: tuple[str, ...]
    survivors: tuple[str, ...]
    by_car: bool = False


class Pending(Saved):
    phase: str
    #: None once the game is over.
    prompt: PromptKind | None = None
    #: None for chance.
    asked: Byte | None = None
    ending: str | None = None
    #: Which of the mission's losing conditions ended the game.
    loss: Ordinal | None = None
    #: The outermost first.
    tasks: Annotated[tuple[Task, ...], Meta(max_length=_MAX_TASKS)] = ()
    rolls: tuple[Roll | None, Roll | None] = (None, None)
    starting_cards: tuple[str, ...] = ()
    #: The items that have gone each way in this trade.
    given: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()
    #: Those who have used Tough in this zombies' phase.
    toughened: tuple[str, ...] = ()
    #: The zones that held a survivor when this step of the zombies began.
    fed: tuple[str, ...] = ()
    #: The rooms, and the spawn points, that are about to draw a zombie card.
    filling: tuple[str, ...] = ()
    spawns_due: tuple[Ordinal, ...] = ()


def card_of(plan: Plan, item: str) -> int:
    return 2 * (plan.items.numbers[item] + 1)


def ordinals(members: int) -> tuple[int, ...]:
    return tuple(place + 1 for place in range(members.bit_length()) if members >> place & 1)


def set_of_ordinals(numbers: Iterable[int]) -> int:
    if max(numbers := set(numbers), default=0) > 32:
        raise ValueError("an objective or a spawn point does not exist")
    return sum(1 << number - 1 for number in numbers)


def still_listed(cards: Sequence[str], places: int) -> tuple[str, ...]:
    return tuple(card for place, card in enumerate(cards) if places >> place & 1)


def places_of(cards: Sequence[str], left: Iterable[str]) -> int:
    """The inverse of still_listed: of several copies, the first is taken first."""
    wanted, places = Counter(left), 0
    for place in reversed(range(len(cards))):
        if wanted[cards[place]]:
            wanted[cards[place]] -= 1
            places |= 1 << place
    if wanted.total():
        raise ValueError(f"the mission lays out no such card as {next(wanted.elements())}")
    return places


def _starting_cards(plan: Plan) -> tuple[str, ...]:
    cards = plan.mission.starting_cards
    return cards + ("pan",) * (sum(map(is_dealt_to, plan.team)) - len(cards))


def name_pending(plan: Plan, fields: Fields, marked: Mapping[str, tuple[str, ...]]) -> Pending | None:
    """None at the action prompt, where all of it goes without saying."""
    head = fields["head"]
    if head["prompt"] == codes.Prompt.ASK_ACTION:
        return None
    return Pending(
        phase=lower_name(codes.Phase(fields["phase"])),
        prompt=lower_name(codes.Prompt(head["prompt"])).removeprefix("ask_") if head["prompt"] else None,
        asked=head["to_act"] if head["to_act"] >= 0 else None,
        ending=lower_name(codes.Ending(head["ending"])) if head["ending"] else None,
        loss=fields["loss"] + 1 if head["ending"] == codes.Ending.LOSS_CONDITION else None,
        tasks=tuple(_name_task(plan, task) for task in fields["tasks"][: fields["depth"]]),
        rolls=(_name_roll(plan, fields["rolls"][0]), _name_roll(plan, fields["rolls"][1])),
        starting_cards=still_listed(_starting_cards(plan), fields["starters_left"]),
        given=tuple(plan.items.in_set(fields["given"])),
        taken=tuple(plan.items.in_set(fields["taken"])),
        toughened=tuple(plan.survivors.in_set(fields["toughened"])),
        fed=marked["fed"],
        filling=marked["filling"],
        spawns_due=ordinals(fields["spawns_due"]),
    )


def _name_task(plan: Plan, fields: Fields) -> Task:
    job, detail = lower_name(codes.Job(fields["job"])), fields["detail"]
    task = Task(job, _STAGES[job].names[fields["stage"]] if job in _STAGES else None, count=fields["count"])
    if job in _WITH_A_SURVIVOR:
        task.survivor = (*plan.survivors.names, None)[fields["who"]]
    if job in _WITH_A_ZONE and task.stage != "choosing_road":
        task.zone = (*plan.zones.names, None)[fields["zone"]]
    if job in _WITH_AN_OBJECTIVE:
        task.objective, task.count = fields["count"] + 1, fields["stage"]
    if job == "searching":
        task.item = item_of(plan, detail) if detail else None
    elif job == "attacking":
        task.rerolls = detail
    else:
        task.zombies, task.for_a_shortage = tuple(ZOMBIE_NAMES.in_set(detail)), bool(detail & _WITHOUT_SHORTAGE)
    return task


def _name_roll(plan: Plan, fields: Fields) -> Roll | None:
    if not fields["dice"]:
        return None
    return Roll(
        weapon=weapon_name(plan, fields["weapon"]),
        zone=plan.zones.names[fields["zone"]],
        **{key: fields[key] for key in ("dice", "accuracy", "damage", "hits")},
        by_priority=bool(fields["by_priority"]),
        zombies=tuple(ZOMBIE_NAMES.in_set(fields["figures"])),
        survivors=tuple(plan.survivors.in_set(fields["figures"] >> codes.Marker.FIRST_SURVIVOR)),
        by_car=fields["weapon"] == codes.Marker.CAR,
    )


def number_pending(plan: Plan, pending: Pending | None, actors_player: int) -> Fields:
    """The core's fields for the work, and as "marked" its sets of zones."""
    work = pending or Pending("players", "action", actors_player, tasks=(Task("players_phase"), Task("taking_turn")))
    idle = [Task("no_job")] * (_MAX_TASKS - len(work.tasks))
    return {
        "head": {
            "prompt": codes.Prompt[f"ASK_{work.prompt.upper()}"] if work.prompt else codes.Prompt.NO_PROMPT,
            "to_act": _GAME_OVER if work.ending else CHANCE if work.asked is None else work.asked,
            "ending": codes.Ending[(work.ending or "not_over").upper()],
        },
        "phase": codes.Phase[work.phase.upper()],
        "loss": (work.loss or 1) - 1,
        "depth": len(work.tasks),
        "tasks": [_number_task(plan, task) for task in (*work.tasks, *idle)],
        "rolls": [_number_roll(plan, roll) for roll in work.rolls],
        "starters_left": places_of(_starting_cards(plan), work.starting_cards),
        "given": plan.items.set_of(work.given),
        "taken": plan.items.set_of(work.taken),
        "toughened": plan.survivors.set_of(work.toughened),
        "spawns_due": set_of_ordinals(work.spawns_due),
        "marked": {"fed": work.fed, "filling": work.filling},
    }


def _number_task(plan: Plan, task: Task) -> Fields:
    job = task.job
    fields = {"job": codes.Job[job.upper()], "who": 0, "stage": 0, "zone": 0, "count": task.count}
    if job in _STAGES:
        fields["stage"] = _STAGES[job].numbers[str(task.stage)]
    if job in _WITH_A_SURVIVOR:
        fields["who"] = len(plan.team) if task.survivor is None else plan.survivors.numbers[task.survivor]
    if job in _WITH_A_ZONE and task.stage != "choosing_road":
        fields["zone"] = len(plan.zones.names) if task.zone is None else plan.zones.numbers[task.zone]
    if job in _WITH_AN_OBJECTIVE:
        fields["count"], fields["stage"] = (task.objective or 0) - 1, task.count
    if job == "searching":
        return fields | {"detail": 0 if task.item is None else card_of(plan, task.item)}
    if job == "attacking":
        return fields | {"detail": task.rerolls}
    return fields | {"detail": ZOMBIE_NAMES.set_of(task.zombies) | _WITHOUT_SHORTAGE * task.for_a_shortage}


def _number_roll(plan: Plan, roll: Roll | None) -> Fields:
    if roll is None:
        return dict.fromkeys(["weapon", "zone", "dice", "accuracy", "damage", "hits", "by_priority", "figures"], 0)
    survivors = plan.survivors.set_of(roll.survivors)
    if roll.by_priority and not roll.by_car:
        survivors |= -1 << len(plan.team)  # A gun spares its shooter alone, so its set has the empty slots too.
    return {
        **{key: getattr(roll, key) for key in ("dice", "accuracy", "damage", "hits", "by_priority")},
        "weapon": codes.Marker.CAR if roll.by_car else plan.items.numbers[roll.weapon],
        "zone": plan.zones.numbers[roll.zone],
        "figures": (ZOMBIE_NAMES.set_of(roll.zombies) | survivors << codes.Marker.FIRST_SURVIVOR) & _ALL_FIGURES,
    }
