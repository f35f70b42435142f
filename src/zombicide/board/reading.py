"""Reads a compiled position into names: the prompt, the outcome and the view."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from zcore.board import fields as position_fields
from zcore.board.summaries import summarize_prompt, summarize_view
from zcore.game import State
from zombicide._files import FrozenDict
from zombicide._support.codes import ENDINGS, Fields
from zombicide._support.records import Outcome, Reason
from zombicide.board import view as views
from zombicide.board.catalog import Catalog, free_actions
from zombicide.board.codes import JOB_NAMES, ONCE_A_TURN, PHASES, PROMPTS, STATUSES
from zombicide.board.events import Prompted
from zombicide.content import LEVELS
from zombicide.missions.goals import Goal, Loss
from zombicide.missions.scenario import starting_skills

T = TypeVar("T")
#: Part of a position in numbers, as zcore/board/summaries.pyx gives it.
Summary = tuple[Any, ...]

_OPEN, _LOCKED = 1, 2


class Reader:
    """Records are frozen, and most outlast a move. So each is made once from its summary, and remembered."""

    def __init__(self, catalog: Catalog) -> None:
        def remembered(make: Callable[[Catalog, Any], T], most: int = 256) -> Callable[[Any], T]:
            return lru_cache(most)(partial(make, catalog))

        self._catalog = catalog
        self._prompted, self._outcome = remembered(_prompted, 1024), remembered(_outcome)
        self._zone, self._survivor = remembered(_zone, 4096), remembered(_survivor, 1024)
        self._doors, self._cars, self._decks = remembered(_doors), remembered(_cars), remembered(_decks, 64)
        self._objectives, self._spawns, self._supply = remembered(_objectives), remembered(_spawns), remembered(_supply)
        self._goals = remembered(lambda catalog, counts: read_progress(catalog.goals, counts))
        self._losses = remembered(lambda catalog, counts: read_progress(catalog.mission.losses, counts))
        empty = views.ZoneView(FrozenDict(dict.fromkeys(catalog.zombies.names, 0)), 0, 0)
        self._empty_zones = dict.fromkeys(catalog.zones.names, empty)

    def prompted(self, state: State) -> Prompted | None:
        summary = summarize_prompt(state)
        return None if summary is None else self._prompted(summary)

    def prompt(self, state: State) -> views.Prompt | None:
        summary = summarize_prompt(state)
        return None if summary is None else self._prompted(summary).prompt

    def outcome(self, state: State) -> Outcome | None:
        if not state.is_over:
            return None
        position = position_fields.pending(state)
        return self._outcome((position["head"]["ending"], position["head"]["round"], position["loss"], state.returns()))

    def view(self, state: State, revision: int) -> views.View:
        catalog, summary = self._catalog, summarize_view(state)
        return views.View(
            round=summary["round"],
            revision=revision,
            phase=PHASES.names[summary["phase"]],
            danger=LEVELS[summary["danger"]],
            first_player=summary["first_player"],
            active=catalog.survivors.name_or_none(summary["active"]),
            prompt=self.prompt(state),
            outcome=self.outcome(state),
            zones=FrozenDict(self._empty_zones | dict(map(self._zone, summary["zones"]))),
            survivors=FrozenDict(map(self._survivor, summary["survivors"])),
            doors=self._doors(summary["doors"]),
            cars=self._cars(summary["cars"]),
            objectives=self._objectives(summary["objectives"]),
            spawns=self._spawns(summary["spawns"]),
            goals=self._goals(summary["goals"]),
            losses=self._losses(summary["losses"]),
            supply=self._supply(summary["supply"]),
            decks=self._decks(summary["decks"]),
            abomination_hits=summary["abomination_hits"],
            loud_zone=catalog.zones.name_or_none(summary["loud_zone"]),
        )


def active_survivor(position: Fields) -> int | None:
    in_turn = any(task["job"] == JOB_NAMES.numbers["taking_turn"] for task in position["tasks"])
    return int(position["actor"]) if in_turn else None


def still_listed(cards: Sequence[str], places: int) -> tuple[str, ...]:
    return tuple(card for place, card in enumerate(cards) if places >> place & 1)


_in_english = lru_cache(maxsize=1024)(str)


def read_progress(conditions: Sequence[Goal | Loss], counts: Sequence[Sequence[int]]) -> tuple[views.Progress, ...]:
    pairs = zip(conditions, counts, strict=True)
    return tuple(views.Progress(_in_english(goal), done, needed, goal) for goal, (done, needed) in pairs)


def _prompted(catalog: Catalog, summary: Summary) -> Prompted:
    kind, player, survivor, zone, item, partner, *counts, zombie, used = summary
    dice, accuracy, damage, hits, bites = (None if count < 0 else count for count in counts)
    prompt = views.Prompt(
        kind=PROMPTS.names[kind],
        player=None if player < 0 else player,
        survivor=catalog.survivors.name_or_none(survivor),
        zone=catalog.zones.name_or_none(zone),
        item=None if item < 0 else catalog.weapon(item),
        partner=catalog.survivors.name_or_none(partner),
        dice=dice,
        accuracy=accuracy,
        damage=damage,
        hits=hits,
        bites=bites,
        zombie=catalog.zombies.name_or_none(zombie),
    )
    return Prompted(prompt, ONCE_A_TURN.in_set(used))


def _outcome(catalog: Catalog, summary: Summary) -> Outcome:
    ending, last_round, loss, returns = summary
    reason, winners = ENDINGS.names[ending], tuple(seat for seat, reward in enumerate(returns) if reward)
    cause = catalog.loss(loss) if reason == Reason.LOSS_CONDITION else None
    return Outcome(
        bool(winners), reason == Reason.MAX_ROUNDS, winners, reason, "", winners, last_round, cause
    )._with_text()


def _zone(catalog: Catalog, summary: Summary) -> tuple[str, views.ZoneView]:
    zone, horde, tokens, permanent, lying, hurt = summary
    zombies = FrozenDict(zip(catalog.zombies.names, horde, strict=True))
    items, hits = FrozenDict(catalog.portable.counts(lying)), hurt + (0,) * (zombies["abomination"] - len(hurt))
    return catalog.zones.names[zone], views.ZoneView(zombies, tokens, permanent, items, hits)


def _survivor(catalog: Catalog, summary: Summary) -> tuple[str, views.SurvivorView]:
    who, player, status, zone, xp, level, wounds, activated, turn, gifted, gained, *equipment = summary
    hands, reserve, car, driving, reserve_size = equipment
    left, may_break_in, used = turn or ([0], False, 0)
    skills = [*starting_skills(catalog.mission, catalog.team[who]), *(catalog.skills.names[skill] for skill in gained)]
    return catalog.survivors.names[who], views.SurvivorView(
        player=player,
        status=STATUSES.names[status],
        zone=catalog.zones.names[zone] if STATUSES.names[status] == "alive" else None,
        xp=xp,
        level=LEVELS[level],
        wounds=wounds,
        activated=activated,
        actions_left=left[0],
        free_actions=free_actions([*left, int(may_break_in)]),
        gifted_actions=gifted,
        skills=tuple(sorted(skills)),
        **catalog.inventory(hands, reserve),
        car=catalog.cars.name_or_none(car),
        seat=None if car < 0 else "driver" if driving else "passenger",
        reserve_size=reserve_size,
        used=ONCE_A_TURN.in_set(used),
    )


def _doors(catalog: Catalog, states: bytes) -> tuple[views.DoorView, ...]:
    pairs = zip(catalog.doors.names, states, strict=True)
    return tuple([views.DoorView(between, state == _OPEN, state == _LOCKED) for between, state in pairs])


def _cars(catalog: Catalog, summary: Summary) -> FrozenDict[str, views.CarView]:
    cars = {}
    for car, (zone, emptied, loads, noise, escaped) in zip(catalog.mission.cars, summary, strict=True):
        cargo = FrozenDict(catalog.cargo.counts(loads))
        cars[car.name] = views.CarView(
            car.kind, catalog.zones.names[zone], car.drivable, emptied, cargo, noise, escaped
        )
    return FrozenDict(cars)


def _objectives(catalog: Catalog, left: int) -> tuple[views.ObjectiveView, ...]:
    return tuple(
        views.ObjectiveView(each.zone, not left >> place & 1, each.face_down, None if each.face_down else each.color)
        for place, each in enumerate(catalog.mission.objectives)
    )


def _spawns(catalog: Catalog, active: int) -> tuple[views.SpawnView, ...]:
    return tuple(
        views.SpawnView(each.zone, bool(active >> index & 1)) for index, each in enumerate(catalog.mission.spawns)
    )


def _supply(catalog: Catalog, counts: bytes) -> FrozenDict[str, int]:
    return FrozenDict(zip(catalog.zombies.names, counts, strict=True))


def _decks(catalog: Catalog, summary: Summary) -> views.DecksView:
    deck, discards, top_left, zombie_deck, pimp_weapons, *zones_own = summary
    top, (equipment, zombie) = still_listed(catalog.mission.top_cards, top_left), map(iter, zones_own)
    in_deck = catalog.items.counts(deck)
    return views.DecksView(
        equipment=FrozenDict(Counter(in_deck) + Counter(top) if top else in_deck),
        equipment_discards=FrozenDict(catalog.items.counts(discards)),
        top=top,
        zombie=FrozenDict(catalog.zombie_cards.counts(zombie_deck)),
        pimpmobile=catalog.items.in_set(pimp_weapons),
        zone_decks=tuple(
            views.ZoneDeckView(
                each.zones,
                None if each.equipment is None else FrozenDict(catalog.items.counts(next(equipment))),
                None if each.zombie is None else FrozenDict(catalog.zombie_cards.counts(next(zombie))),
            )
            for each in catalog.mission.zone_decks
        ),
    )
