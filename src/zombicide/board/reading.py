"""Reads a compiled position into names: the prompt, the outcome and the view."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from zcore.board import fields as position_fields
from zcore.board import queries
from zcore.game import State
from zombicide._files import FrozenDict
from zombicide._support.codes import CHANCE, ENDINGS, Fields
from zombicide._support.records import Outcome, Reason
from zombicide.board import view
from zombicide.board.catalog import Catalog, free_actions
from zombicide.board.codes import JOB_NAMES, ONCE_A_TURN, PHASES, PROMPTS, STATUSES
from zombicide.content import LEVELS
from zombicide.missions.goals import Goal, Loss
from zombicide.missions.scenario import starting_skills

_NOTHING = FrozenDict[str, int]()


def read_prompt(catalog: Catalog, state: State) -> view.Prompt | None:
    if state.is_over:
        return None
    position = position_fields.pending(state)
    kind = PROMPTS.names[position["head"]["prompt"]]
    task, rolls = position["tasks"][-1], position["rolls"]
    details: Fields = {}
    if kind in ("aim", "roll", "hit", "ones"):
        roll = rolls[1 if kind == "aim" else task["count"]]
        details = {key: roll[key] for key in ("dice", "accuracy", "damage")}
        details |= {"item": catalog.weapon(roll["weapon"]), "zone": catalog.zones.names[roll["zone"]]}
        details["hits"] = roll["hits"] if kind in ("hit", "ones") else None
    elif kind == "reroll":
        details = {key: sum(roll[key] for roll in rolls if roll) for key in ("dice", "hits")}
    elif kind in ("wound", "zombie_card"):
        details = {"zone": catalog.zones.names[task["zone"]], "bites": task["count"] or None}
    elif kind == "steer":
        zone, zombie = queries.steered(state)
        details = {"zone": catalog.zones.names[zone], "zombie": catalog.zombies.names[zombie]}
    elif kind == "trade":
        details = {"partner": catalog.survivors.names[task["who"]]}
    elif kind == "destiny":
        details = {"item": catalog.item_of(task["detail"])}
    survivor = catalog.survivors.name_or_none(position["subject"])
    return view.Prompt(kind, None if state.to_act == CHANCE else state.to_act, survivor, **details)


def read_outcome(catalog: Catalog, state: State) -> Outcome | None:
    if not state.is_over:
        return None
    position = position_fields.pending(state)
    reason = ENDINGS.names[position["head"]["ending"]]
    loss = catalog.loss(position["loss"]) if reason == Reason.LOSS_CONDITION else None
    winners = tuple(seat for seat, reward in enumerate(state.returns()) if reward)
    cut_off = reason == Reason.MAX_ROUNDS
    return Outcome(bool(winners), cut_off, winners, reason, "", winners, position["head"]["round"], loss)._with_text()


_in_english = lru_cache(maxsize=1024)(str)


def read_progress(conditions: Sequence[Goal | Loss], progress: Sequence[Fields]) -> tuple[view.Progress, ...]:
    pairs = zip(conditions, progress, strict=True)
    return tuple(view.Progress(_in_english(goal), counts["done"], counts["needed"], goal) for goal, counts in pairs)


def active_survivor(position: Fields) -> int | None:
    in_turn = any(task["job"] == JOB_NAMES.numbers["taking_turn"] for task in position["tasks"])
    return int(position["actor"]) if in_turn else None


def used_this_turn(position: Fields) -> tuple[view.OnceATurn, ...]:
    used = position["used"] & ~ONCE_A_TURN.set_of(["break_in"])  # A view has that among the free actions.
    return ONCE_A_TURN.in_set(used) if used and active_survivor(position) is not None else ()


def still_listed(cards: Sequence[str], places: int) -> tuple[str, ...]:
    return tuple(card for place, card in enumerate(cards) if places >> place & 1)


def _survivor(catalog: Catalog, position: Fields, who: int, is_active: bool) -> view.SurvivorView:
    fields = position["team"][who]
    status, left = (
        STATUSES.names[fields["status"]],
        [*position["left"], int(position["free_break_in"])] if is_active else [0],
    )
    gained = [catalog.skills.names[skill] for skill in fields["gained_skills"]]
    return view.SurvivorView(
        player=fields["player"],
        status=status,
        zone=catalog.zones.names[fields["zone"]] if status == "alive" else None,
        xp=fields["xp"],
        level=LEVELS[fields["level"]],
        wounds=fields["wounds"],
        activated=bool(position["activated"] >> who & 1),
        actions_left=left[0],
        free_actions=free_actions(left),
        gifted_actions=fields["gifted"],
        skills=tuple(sorted([*starting_skills(catalog.mission, catalog.team[who]), *gained])),
        **catalog.inventory(fields["hands"], fields["reserve"]),
        car=catalog.cars.names[fields["car"] - 1] if fields["car"] else None,
        seat=("driver" if fields["driving"] else "passenger") if fields["car"] else None,
        reserve_size=fields["reserve_size"],
        used=used_this_turn(position) if is_active else (),
    )


def _zones(catalog: Catalog, position: Fields) -> FrozenDict[str, view.ZoneView]:
    permanent: Counter[str] = Counter()
    for noise in catalog.mission.noise:
        if noise.permanent:
            permanent[noise.zone] += noise.tokens
    for zone, tokens in position["noise_changes"]:
        permanent[catalog.zones.names[zone]] = tokens
    zones, types = {}, catalog.zombies.names
    no_zombies, lying = FrozenDict(dict.fromkeys(types, 0)), lying_cards(catalog, position)
    for name, horde, tokens in zip(catalog.zones.names, position["hordes"], position["noise"], strict=True):
        zombies = FrozenDict(zip(types, horde, strict=True)) if any(horde) else no_zombies
        hits = _abomination_hits(position, catalog.zones.numbers[name], zombies["abomination"])
        zones[name] = view.ZoneView(zombies, tokens, permanent.get(name, 0), lying.get(name, _NOTHING), hits)
    return FrozenDict(zones)


def _abomination_hits(position: Fields, zone: int, count: int) -> tuple[int, ...]:
    if not count:
        return ()
    hurt = [hits for place, hits in position["hurt"] if place == zone]
    return (*hurt, *[0] * (count - len(hurt)))


def lying_cards(catalog: Catalog, position: Fields) -> dict[str, FrozenDict[str, int]]:
    """By zone, for those that have any."""
    rows = zip(catalog.zones.names, position["lying"], strict=False)
    return {zone: FrozenDict(catalog.portable.counts(row)) for zone, row in rows if any(row)}


def _cars(catalog: Catalog, position: Fields) -> FrozenDict[str, view.CarView]:
    cars = {}
    for car, fields, loads in zip(catalog.mission.cars, position["cars"], position["cargo"], strict=True):
        zone, cargo = catalog.zones.names[fields["zone"]], FrozenDict(catalog.cargo.counts(loads))
        emptied, escaped = bool(fields["searched"]), car.name in catalog.cars.in_set(position["escaped_cars"])
        cars[car.name] = view.CarView(car.kind, zone, car.drivable, emptied, cargo, fields["noise"], escaped)
    return FrozenDict(cars)


def _decks(catalog: Catalog, position: Fields) -> view.DecksView:
    top = still_listed(catalog.mission.top_cards, position["top_left"])
    equipment, zombie = iter(position["equipment_decks"]), iter(position["zombie_decks"])
    return view.DecksView(
        equipment=FrozenDict(Counter(catalog.items.counts(position["deck"])) + Counter(top)),
        equipment_discards=FrozenDict(catalog.items.counts(position["discards"])),
        top=top,
        zombie=FrozenDict(catalog.zombie_cards.counts(position["zombie_deck"])),
        pimpmobile=catalog.items.in_set(position["pimp_weapons"]),
        zone_decks=tuple(
            view.ZoneDeckView(
                deck.zones,
                None if deck.equipment is None else FrozenDict(catalog.items.counts(next(equipment))),
                None if deck.zombie is None else FrozenDict(catalog.zombie_cards.counts(next(zombie))),
            )
            for deck in catalog.mission.zone_decks
        ),
    )


def read_view(catalog: Catalog, state: State, revision: int) -> view.View:
    mission, position, derived = catalog.mission, position_fields.read(state), queries.derived_status(state)
    active, open_doors = active_survivor(position), set(position["open_doors"])
    return view.View(
        round=position["head"]["round"],
        revision=revision,
        phase=PHASES.names[position["phase"]],
        danger=LEVELS[derived["danger"]],
        first_player=position["first_player"],
        active=None if active is None else catalog.survivors.names[active],
        prompt=read_prompt(catalog, state),
        outcome=read_outcome(catalog, state),
        zones=_zones(catalog, position),
        survivors=FrozenDict(
            {name: _survivor(catalog, position, who, who == active) for name, who in catalog.survivors.numbers.items()}
        ),
        doors=tuple(
            view.DoorView(door.between, index in open_doors, derived["locked"][index] and index not in open_doors)
            for index, door in enumerate(mission.doors)
        ),
        cars=_cars(catalog, position),
        objectives=tuple(
            view.ObjectiveView(
                each.zone,
                taken=not position["places_left"] >> place & 1,
                face_down=each.face_down,
                color=None if each.face_down else each.color,
            )
            for place, each in enumerate(mission.objectives)
        ),
        spawns=tuple(
            view.SpawnView(spawn.zone, bool(derived["active_spawns"] >> index & 1))
            for index, spawn in enumerate(mission.spawns)
        ),
        goals=read_progress(catalog.goals, derived["goals"]),
        losses=read_progress(mission.losses, derived["losses"]),
        supply=FrozenDict(zip(catalog.zombies.names, position["supply"], strict=True)),
        decks=_decks(catalog, position),
        abomination_hits=position["abomination_hits"],
        loud_zone=catalog.zones.names[position["loud_zone"]] if position["loud_by"] else None,
    )
