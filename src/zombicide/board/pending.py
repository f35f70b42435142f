"""The work that is under way in a position, by names. Only a save that starts away from the action prompt needs it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from msgspec import Meta

from zombicide._support.codes import MAX_COUNT, MAX_ROUND, Fields, Numbering, head_by_names, head_by_numbers
from zombicide._support.setups import Saved
from zombicide.board.catalog import Catalog
from zombicide.board.codes import CAR, FIRST_SURVIVOR, FOR_A_SHORTAGE, JOB_NAMES, JOBS, PHASES, PROMPTS, ZOMBIE_NAMES
from zombicide.board.reading import still_listed
from zombicide.board.view import PromptKind
from zombicide.content.limits import MAX_OBJECTIVES, MAX_SPAWNS, MAX_TASKS

Byte = Annotated[int, Meta(ge=0, le=255)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Ordinal = Annotated[int, Meta(ge=1, le=MAX_ROUND)]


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
    tasks: Annotated[tuple[Task, ...], Meta(max_length=MAX_TASKS)] = ()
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


def ordinals(members: int) -> tuple[int, ...]:
    return tuple(place + 1 for place in range(members.bit_length()) if members >> place & 1)


def set_of_ordinals(numbers: Iterable[int]) -> int:
    if max(numbers := set(numbers), default=0) > max(MAX_OBJECTIVES, MAX_SPAWNS):
        raise ValueError("an objective or a spawn point does not exist")
    return sum(1 << number - 1 for number in numbers)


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


def name_pending(catalog: Catalog, fields: Fields, zone_sets: Mapping[str, tuple[str, ...]]) -> Pending | None:
    """None at the action prompt, where all of it goes without saying."""
    head = head_by_names(fields["head"], PROMPTS)
    if head["prompt"] == "action":
        return None
    return Pending(
        phase=PHASES.names[fields["phase"]],
        **head,
        loss=fields["loss"] + 1 if head["ending"] == "loss_condition" else None,
        tasks=tuple(_name_task(catalog, task) for task in fields["tasks"]),
        rolls=(_name_roll(catalog, fields["rolls"][0]), _name_roll(catalog, fields["rolls"][1])),
        starting_cards=still_listed(catalog.starters, fields["starters_left"]),
        given=catalog.items.in_set(fields["given"]),
        taken=catalog.items.in_set(fields["taken"]),
        toughened=catalog.survivors.in_set(fields["toughened"]),
        fed=zone_sets["survivor_zones"],
        filling=zone_sets["rooms_to_fill"],
        spawns_due=ordinals(fields["spawns_due"]),
    )


def _name_task(catalog: Catalog, fields: Fields) -> Task:
    task, detail = Task(JOB_NAMES.names[fields["job"]], count=fields["count"]), fields["detail"]
    job = JOBS[task.job]
    if job.stages:
        task.stage = job.stages[fields["stage"]]
    if job.who:
        task.survivor = (*catalog.survivors.names, None)[fields["who"]]
    if job.zone:
        task.zone = (*catalog.zones.names, None)[fields["zone"]]
    match job.detail:
        case "item":
            task.item = catalog.item_of(detail) if detail else None
        case "rerolls":
            task.rerolls = detail
        case "objective":
            task.objective = detail + 1
        case "zombies":
            task.zombies, task.for_a_shortage = ZOMBIE_NAMES.in_set(detail), bool(detail & FOR_A_SHORTAGE)
    return task


def _name_roll(catalog: Catalog, fields: Fields | None) -> Roll | None:
    if fields is None:
        return None
    return Roll(
        weapon=catalog.weapon(fields["weapon"]),
        zone=catalog.zones.names[fields["zone"]],
        **{key: fields[key] for key in ("dice", "accuracy", "damage", "hits")},
        by_priority=bool(fields["by_priority"]),
        zombies=ZOMBIE_NAMES.in_set(fields["figures"]),
        survivors=catalog.survivors.in_set(fields["figures"] >> FIRST_SURVIVOR),
        by_car=fields["weapon"] == CAR,
    )


def number_pending(catalog: Catalog, pending: Pending) -> Fields:
    """The inverse of name_pending, but for the sets of zones."""
    return {
        "head": head_by_numbers(pending.prompt, pending.asked, pending.ending, PROMPTS),
        "phase": PHASES.numbers[pending.phase],
        "loss": (pending.loss or 1) - 1,
        "tasks": [_number_task(catalog, task) for task in pending.tasks],
        "rolls": [roll and _number_roll(catalog, roll) for roll in pending.rolls],
        "starters_left": places_of(catalog.starters, pending.starting_cards),
        "given": catalog.items.set_of(pending.given),
        "taken": catalog.items.set_of(pending.taken),
        "toughened": catalog.survivors.set_of(pending.toughened),
        "spawns_due": set_of_ordinals(pending.spawns_due),
    }


def _number_task(catalog: Catalog, task: Task) -> Fields:
    job = JOBS[task.job]
    details = {
        "item": 0 if task.item is None else catalog.card_of(task.item),
        "rerolls": task.rerolls,
        "objective": (task.objective or 0) - 1,
        "zombies": ZOMBIE_NAMES.set_of(task.zombies) | (FOR_A_SHORTAGE if task.for_a_shortage else 0),
    }
    return {
        "job": JOB_NAMES.numbers[task.job],
        "stage": Numbering(job.stages).numbers[task.stage] if job.stages else 0,
        "who": _number_or_end(catalog.survivors, task.survivor) if job.who else 0,
        "zone": _number_or_end(catalog.zones, task.zone) if job.zone else 0,
        "count": task.count,
        "detail": details.get(job.detail, 0),
    }


def _number_or_end(numbering: Numbering, name: str | None) -> int:
    return len(numbering.names) if name is None else numbering.numbers[name]


def _number_roll(catalog: Catalog, roll: Roll) -> Fields:
    return {
        **{key: getattr(roll, key) for key in ("dice", "accuracy", "damage", "hits", "by_priority")},
        "weapon": CAR if roll.by_car else catalog.items.numbers[roll.weapon],
        "zone": catalog.zones.numbers[roll.zone],
        "figures": ZOMBIE_NAMES.set_of(roll.zombies) | catalog.survivors.set_of(roll.survivors) << FIRST_SURVIVOR,
    }
