"""The work that is under way in a position, by names. Only a save that starts away from the action prompt needs it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Annotated

from msgspec import Meta, field

from zombicide._support.codes import MAX_COUNT, MAX_ROUND, Fields, Numbering, head_by_names, head_by_numbers
from zombicide._support.setups import Saved
from zombicide.board.catalog import Catalog
from zombicide.board.codes import (
    ANY_FIGURE,
    CAR,
    EVERY_TYPE,
    FIRST_SURVIVOR,
    FOR_A_SHORTAGE,
    JOB_NAMES,
    JOBS,
    LATER_STEPS,
    ONLY_FRIENDS,
    PHASES,
    PROMPTS,
    WEAPON_USES,
)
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
    #: In place of ``zombies``: the steps of an activation after the first.
    later_steps: bool = False
    #: How far the fastest zombies have gone in this step.
    zones_gone: Byte = 0
    #: The zombie card that places its figures once its activation is over.
    card: int | None = None
    trigger: Ordinal | None = None


class Roll(Saved):
    weapon: str
    zone: str
    dice: Count
    accuracy: Byte
    damage: Byte
    hits: Count
    by_priority: bool
    #: If these two name one figure between them, a car rolls for that one alone.
    zombies: tuple[str, ...]
    survivors: tuple[str, ...]
    by_car: bool = False
    #: Format 1 leaves it out.
    use: str | None = None
    ones: Count = 0
    misses: Byte = 0
    only_friends: bool = False
    reaps: bool = False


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
    #: The types that have run short. Format 1 lists them in the task "running_short".
    short_of: tuple[str, ...] = ()
    #: The zones chosen so far for the coming move of the zombies.
    steers: tuple[str, ...] = ()
    #: What this attack's kills will leave.
    remains: dict[str, Byte] = field(default_factory=dict)
    #: Fast zombies that have bitten in this step, each as (zone, type, count).
    resting: tuple[tuple[str, str, Byte], ...] = ()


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
        short_of=catalog.zombies.in_set(fields["short_of"]),
        steers=tuple(catalog.zones.names[zone] for zone in fields["steers"]),
        remains=catalog.zombies.counts(fields["remains"]),
        resting=tuple(
            (catalog.zones.names[zone], catalog.zombies.names[kind], n) for zone, kind, n in fields["resting"]
        ),
    )


def _name_task(catalog: Catalog, fields: Fields) -> Task:
    task, detail = Task(JOB_NAMES.names[fields["job"]], count=fields["count"]), fields["detail"]
    job = JOBS[task.job]
    if job.stages:
        task.stage = job.stages[fields["stage"]]
    if job.who and job.detail != "zombies":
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
        case "trigger":
            task.trigger = detail + 1
        case "card":
            task.card = catalog.boxed_cards.names[detail]
        case "zombies":
            who, task.for_a_shortage = detail & ~FOR_A_SHORTAGE, bool(detail & FOR_A_SHORTAGE)
            task.zombies = catalog.zombies.names if who >= EVERY_TYPE else (catalog.zombies.names[who],)
            task.later_steps, task.zones_gone = who == LATER_STEPS, fields["who"]
    return task


def _name_roll(catalog: Catalog, fields: Fields | None) -> Roll | None:
    if fields is None:
        return None
    alone = 0 if fields["target"] in (ANY_FIGURE, ONLY_FRIENDS) else 1 << fields["target"] - 1
    return Roll(
        weapon=catalog.weapon(fields["weapon"]),
        zone=catalog.zones.names[fields["zone"]],
        **{key: fields[key] for key in ("dice", "accuracy", "damage", "hits", "ones", "misses")},
        by_priority=bool(fields["by_priority"]),
        zombies=catalog.zombies.in_set(alone),
        survivors=catalog.survivors.in_set(alone >> FIRST_SURVIVOR),
        by_car=fields["weapon"] == CAR,
        use=WEAPON_USES.names[fields["use"]],
        only_friends=fields["target"] == ONLY_FRIENDS,
        reaps=bool(fields["reaps"]),
    )


def number_pending(catalog: Catalog, pending: Pending, actor: str) -> Fields:
    """The inverse of name_pending, but for the sets of zones."""
    zone, short_of = catalog.zones.numbers, [task.zombies for task in pending.tasks if task.job == "running_short"]
    for task in pending.tasks:
        if task.objective and not task.survivor:  # In format 1, only the survivor whose turn it is takes objectives.
            task.survivor = actor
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
        "short_of": catalog.zombies.set_of(chain(pending.short_of, *short_of)),
        "steers": [zone[name] for name in pending.steers],
        "remains": catalog.zombies.row(pending.remains),
        "resting": [(zone[name], catalog.zombies.numbers[zombie], count) for name, zombie, count in pending.resting],
    }


def _number_task(catalog: Catalog, task: Task) -> Fields:
    job = JOBS[task.job]
    one_type = catalog.zombies.numbers[task.zombies[0]] if len(task.zombies) == 1 else EVERY_TYPE
    details = {
        "card": 0 if task.card is None else catalog.boxed_cards.numbers[catalog.alike_cards[task.card]],
        "item": 0 if task.item is None else catalog.card_of(task.item),
        "trigger": (task.trigger or 0) - 1,
        "rerolls": task.rerolls,
        "objective": (task.objective or 0) - 1,
        "zombies": (LATER_STEPS if task.later_steps else one_type) | (FOR_A_SHORTAGE if task.for_a_shortage else 0),
    }
    return {
        "job": JOB_NAMES.numbers[task.job],
        "stage": Numbering(job.stages).numbers[task.stage] if job.stages else 0,
        "who": task.zones_gone
        if job.detail == "zombies" or not job.who
        else _number_or_end(catalog.survivors, task.survivor),
        "zone": _number_or_end(catalog.zones, task.zone) if job.zone else 0,
        "count": task.count,
        "detail": details.get(job.detail, 0),
    }


def _number_or_end(numbering: Numbering, name: str | None) -> int:
    return len(numbering.names) if name is None else numbering.numbers[name]


def _number_roll(catalog: Catalog, roll: Roll) -> Fields:
    figures = catalog.zombies.set_of(roll.zombies) | catalog.survivors.set_of(roll.survivors) << FIRST_SURVIVOR
    target = figures.bit_length() if roll.by_car and figures.bit_count() == 1 else ANY_FIGURE
    keys = ("dice", "accuracy", "damage", "hits", "by_priority", "ones", "misses", "reaps")
    return {key: getattr(roll, key) for key in keys} | {
        "weapon": CAR if roll.by_car else catalog.items.numbers[roll.weapon],
        "use": WEAPON_USES.numbers[roll.use or ("car" if roll.by_car else "ranged" if roll.by_priority else "melee")],
        "zone": catalog.zones.numbers[roll.zone],
        "target": ONLY_FRIENDS if roll.only_friends else target,
    }
