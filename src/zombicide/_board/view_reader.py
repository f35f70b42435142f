"""Reads a compiled position into names: the prompt, the outcome and the view."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import zip_longest
from typing import Any, TypeVar

from msgspec.structs import replace

from zcore.board.read import queries
from zcore.board.read.views import PROMPT_FIELDS, read_prompt, read_view
from zcore.state import State, head
from zombicide._board import view as views
from zombicide._board.catalog import Catalog, free_actions, held, starts_as
from zombicide._board.codes import CAR_STATES, ONCE_A_TURN, PHASES, PROMPTS
from zombicide._board.events import Prompted
from zombicide._board.schema import CAR, SURVIVOR
from zombicide._engine.codec import Codec
from zombicide._engine.codes import ENDINGS, Fields
from zombicide._engine.records import Outcome, Reason
from zombicide._files import FrozenDict
from zombicide._util.caching import remembered
from zombicide.content import LEVELS
from zombicide.missions.goals import Goal, Loss
from zombicide.missions.scenario import starting_skills, yellow_skill

T = TypeVar("T")
#: Part of a position in numbers, as zcore/board/read/views.pyx gives it.
Summary = tuple[Any, ...]
Named = tuple[str, views.SurvivorView]

_OPEN, _LOCKED = 1, 2
_GIVEN, _TAKEN = 1, 2


class Reader:
    """Records are frozen, and most outlast a move. So each is made once from its summary, and remembered."""

    def __init__(self, catalog: Catalog, codec: Codec) -> None:
        def once(make: Callable[[Catalog, Any], T], most: int = 256) -> Callable[[Any], T]:
            return remembered(partial(make, catalog), most)

        self._catalog = catalog
        self._prompted, self._outcome = once(_prompted, 1024), once(_outcome)
        cards = once(partial(_card, codec, once(_skills)), 1024)
        self._zone, self._survivor = once(_zone, 4096), remembered(partial(_survivor, cards), 1024)
        self._doors, self._cars, self._decks = (
            once(_doors),
            once(partial(_cars, codec)),
            once(_decks, 64),
        )
        self._objectives, self._spawns, self._supply = once(_objectives), once(_spawns), once(_supply)
        self._variables, self._crates = once(_variables), once(_crates)
        self._goals = once(lambda catalog, counts: read_progress(catalog.goals, counts))
        self._losses = once(lambda catalog, counts: read_progress(catalog.mission.losses, counts))
        self.empty_zone = views.ZoneView(FrozenDict(dict.fromkeys(catalog.zombies.names, 0)), 0, 0, FrozenDict(), ())
        self._empty_zones = dict.fromkeys(catalog.zones.names, self.empty_zone)

    def prompted(self, state: State) -> Prompted | None:
        summary = read_prompt(state)
        return None if summary is None else self._prompted(summary)

    def prompt(self, state: State) -> views.Prompt | None:
        summary = read_prompt(state)
        return None if summary is None else self._prompted(summary).prompt

    def outcome(self, state: State) -> Outcome | None:
        if not state.is_over:
            return None
        ending = head(state)
        return self._outcome((ending["ending"], ending["round"], queries.loss(state), state.returns()))

    def zone(self, state: State, name: str) -> views.ZoneView:
        return dict(map(self._zone, read_view(state)[1])).get(name, self.empty_zone)

    def view(self, state: State, revision: int) -> views.View:
        overview, zones, team, doors, cars, objectives, spawns, goals, losses, supply, decks, values, crates = (
            read_view(state)
        )
        round, phase, danger, first_player, active, loud_zone = overview
        return views.View(
            round=round,
            revision=revision,
            phase=PHASES.names[phase],
            danger=LEVELS[danger],
            first_player=first_player,
            active=self._catalog.survivors.name_or_none(active),
            prompt=self.prompt(state),
            outcome=self.outcome(state),
            zones=FrozenDict(self._empty_zones | dict(map(self._zone, zones))),
            survivors=FrozenDict(map(self._survivor, team)),
            doors=self._doors(doors),
            cars=self._cars(cars),
            objectives=self._objectives(objectives),
            spawns=self._spawns(spawns),
            goals=self._goals(goals),
            losses=self._losses(losses),
            supply=self._supply(supply),
            decks=self._decks(decks),
            loud_zone=self._catalog.zones.name_or_none(loud_zone),
            variables=self._variables(values),
            crates=self._crates(crates),
        )


def _rows(block: bytes, count: int) -> list[bytes]:
    size = len(block) // max(count, 1)
    return [block[at * size : (at + 1) * size] for at in range(count)]


_in_english = lru_cache(maxsize=1024)(str)


def read_progress(conditions: Sequence[Goal | Loss], counts: Sequence[Sequence[int]]) -> tuple[views.Progress, ...]:
    pairs = zip(conditions, counts, strict=True)
    return tuple(views.Progress(_in_english(goal), done, needed, goal) for goal, (done, needed) in pairs)


def _prompted(catalog: Catalog, summary: Summary) -> Prompted:
    numbers, used = summary
    names = {
        "kind": PROMPTS, "survivor": catalog.survivors, "partner": catalog.survivors, "zone": catalog.zones,
        "item": catalog.weapons, "zombie": catalog.zombies, "text": catalog.texts,
    }  # fmt: skip
    fields: Fields = {
        field: None if number < 0 else names[field].names[number] if field in names else number
        for field, number in zip(PROMPT_FIELDS, memoryview(numbers).cast("i"), strict=True)
    }
    return Prompted(views.Prompt(**fields), ONCE_A_TURN.in_set(used))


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


def _survivor(cards: Callable[[Summary], Named], summary: Summary) -> Named:
    """Their turn changes with every action, and their card less often."""
    who, stored, activated, turn, *rest = summary
    name, card = cards((who, stored, *rest))
    if turn is None:
        return name, replace(card, activated=activated)
    return name, replace(card, activated=activated, **_turn(turn))


@lru_cache(maxsize=256)
def _turn(summary: Summary) -> Fields:
    left, may_break_in, used = summary
    free = free_actions([*left, int(may_break_in)])
    return {"actions_left": left[0], "free_actions": free, "used": ONCE_A_TURN.in_set(used)}


def _card(codec: Codec, skills: Callable[[Summary], tuple[str, ...]], catalog: Catalog, summary: Summary) -> Named:
    """A survivor before their turn."""
    who, stored, reserve_size, changes, leader, beyond_red = summary
    me, member = codec.read(stored, SURVIVOR), catalog.team[who]
    (hands, empty_in_hands), (reserve, empty_in_reserve) = held(me.get("hands", ())), held(me.get("reserve", ()))
    return member.name, views.SurvivorView(
        player=int(me["player"]),
        status=me["status"],
        zone=me.get("zone"),
        xp=me.get("xp", 0),
        level=me["level"],
        wounds=me.get("wounds", 0),
        activated=False,
        actions_left=0,
        free_actions=FrozenDict(),
        gifted_actions=me.get("gifted", 0),
        skills=skills((who, me["level"], tuple(me.get("learned", ())), changes, beyond_red)),
        car=me.get("car"),
        seat=None if "car" not in me else "driver" if "driving" in me else "passenger",
        reserve_size=reserve_size,
        used=(),
        health=catalog.health(member),
        companion=member.name in catalog.companions,
        leader=catalog.survivors.name_or_none(leader),
        hands=hands,
        reserve=reserve,
        empty_in_hands=empty_in_hands,
        empty_in_reserve=empty_in_reserve,
    )


def _skills(catalog: Catalog, summary: Summary) -> tuple[str, ...]:
    who, level, learned, changes, beyond_red = summary
    member = catalog.team[who]
    gained = [yellow_skill(catalog.mission, member), *learned] if level != "blue" else []
    skills = [*starting_skills(catalog.mission, member), *filter(None, gained)]
    skills += [catalog.skills.names[skill - 1] for skill in beyond_red]
    changed = catalog.changeable_skills.counts(changes)
    given = [skill for skill, change in changed.items() if change == _GIVEN]
    return tuple(sorted([*(skill for skill in skills if changed.get(skill) != _TAKEN), *given]))


def _doors(catalog: Catalog, states: bytes) -> tuple[views.DoorView, ...]:
    pairs = zip(catalog.doors.names, states, strict=True)
    return tuple([views.DoorView(between, state == _OPEN, state == _LOCKED) for between, state in pairs])


def _cars(codec: Codec, catalog: Catalog, summary: Summary) -> FrozenDict[str, views.CarView]:
    stored, loads = (_rows(block, len(catalog.cars.names)) for block in summary[:2])
    cars, escaped = {}, catalog.cars.in_set(summary[2])
    for car, block, load in zip(catalog.mission.cars, stored, loads, strict=True):
        now, cargo = codec.read(block, CAR), FrozenDict(catalog.cargo.counts(load))
        states = {name: starts_as(car, name) != (name in now.get("changed", ())) for name in CAR_STATES.names}
        if states["wrecked"]:
            states |= {"drivable": False, "searchable": False}
        cars[car.name] = views.CarView(
            car.kind,
            now["zone"],
            emptied="searched" in now,
            cargo=cargo,
            noise=now.get("noise", 0),
            escaped=car.name in escaped,
            **states,
        )
    return FrozenDict(cars)


def _objectives(catalog: Catalog, left: int) -> tuple[views.ObjectiveView, ...]:
    return tuple(
        views.ObjectiveView(each.zone, not left >> place & 1, each.face_down, None if each.face_down else each.color)
        for place, each in enumerate(catalog.mission.objectives)
    )


def _spawns(catalog: Catalog, summary: Summary) -> tuple[views.SpawnView, ...]:
    active, moved = summary
    zones = [catalog.zones.name_or_none(zone - 1) for zone in memoryview(moved).cast("H")]
    spawns = enumerate(zip_longest(catalog.mission.spawns, zones))
    return tuple(views.SpawnView(zone or each.zone, bool(active >> index & 1)) for index, (each, zone) in spawns)


def _variables(catalog: Catalog, block: bytes) -> FrozenDict[str, int | Mapping[str, int]]:
    values: dict[str, Fields] = {name: {} for name in catalog.mission.variables}
    for (name, owner), value in zip(catalog.variables.names, memoryview(block).cast("i"), strict=True):
        values[name][owner or ""] = value
    return FrozenDict({name: each[""] if "" in each else FrozenDict(each) for name, each in values.items()})


def _crates(catalog: Catalog, taken: int) -> tuple[views.CrateView, ...]:
    return tuple(views.CrateView(zone, car, bool(taken >> n & 1)) for n, (zone, car) in enumerate(catalog.crates))


def _supply(catalog: Catalog, counts: bytes) -> FrozenDict[str, int]:
    return FrozenDict(zip(catalog.zombies.names, counts, strict=True))


def _decks(catalog: Catalog, summary: Summary) -> views.DecksView:
    deck, discards, top_left, zombie_deck, pimp_weapons, own_equipment, own_zombies, bosses = summary
    equipment = iter(_rows(own_equipment, len(catalog.equipment_decks) + len(catalog.piles.names)))
    zombie = iter(_rows(own_zombies, len(catalog.zombie_decks)))
    top = tuple(card for place, card in enumerate(catalog.mission.top_cards) if top_left >> place & 1)
    in_deck = catalog.items.counts(deck)
    return views.DecksView(
        equipment=FrozenDict(Counter(in_deck) + Counter(top) if top else in_deck),
        equipment_discards=FrozenDict(catalog.items.counts(discards)),
        top=top,
        zombie=FrozenDict(catalog.zombie_cards.counts(zombie_deck)),
        pimpmobile=catalog.items.in_set(int.from_bytes(pimp_weapons, "little")),
        zone_decks=tuple(
            views.ZoneDeckView(
                each.zones,
                None if each.equipment is None else FrozenDict(catalog.items.counts(next(equipment))),
                None if each.zombie is None else FrozenDict(catalog.zombie_cards.counts(next(zombie))),
            )
            for each in catalog.mission.zone_decks
        ),
        bosses=catalog.zombies.in_set(catalog.zombies.set_of(catalog.bosses) & ~bosses),
        piles=FrozenDict({name: FrozenDict(catalog.items.counts(next(equipment))) for name in catalog.piles.names}),
    )
