"""Reads a compiled position into names: the prompt, the outcome and the view."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from zcore.board import codes, queries
from zombicide._files import FrozenDict
from zombicide._support.records import Outcome, Reason
from zombicide.board import view
from zombicide.board.plan import SKILL_NAMES, ZOMBIE_NAMES, Fields, Plan
from zombicide.content import LEVELS, ZOMBIES
from zombicide.missions.scenario import starting_skills, yellow_skill
from zombicide.state import CHANCE, State

_ENDINGS = {
    Reason.GOALS_MET: "The survivors win in round {round}.",
    Reason.MAX_ROUNDS: "The game is cut off after round {round}.",
    Reason.NOBODY_LEFT: "The survivors lose in round {round}: nobody is left on the board.",
    Reason.GOAL_IMPOSSIBLE: "The survivors lose in round {round}: a survivor or a card that the goals need is gone.",
    Reason.LOSS_CONDITION: "The survivors lose in round {round}: {loss}.",
}
_NO_ZOMBIES = FrozenDict(dict.fromkeys(ZOMBIES, 0))


def lower_name(member: Any) -> Any:
    """A member of one of the core's enumerations, as the API spells it."""
    return member.name.lower()


def item_of(plan: Plan, card: int) -> str:
    return plan.items.names[card // 2 - 1]


def inventory(plan: Plan, hands: Sequence[int], reserve: Sequence[int]) -> dict[str, tuple[str, ...]]:
    """The four fields that describe a survivor's cards. An odd card is an empty gun."""
    return {
        "hands": tuple(item_of(plan, card) for card in sorted(hands) if card),
        "reserve": tuple(item_of(plan, card) for card in reserve),
        "empty_in_hands": tuple(item_of(plan, card) for card in sorted(hands) if card % 2),
        "empty_in_reserve": tuple(item_of(plan, card) for card in reserve if card % 2),
    }


def free_actions(left: Sequence[int]) -> FrozenDict[str, int]:
    return FrozenDict({SKILL_NAMES.names[skill]: count for skill, count in enumerate(left) if skill and count})


def weapon_name(plan: Plan, weapon: int) -> str:
    return "car" if weapon == codes.Marker.CAR else plan.items.names[weapon]


def read_prompt(plan: Plan, state: State) -> view.Prompt | None:
    if state.is_over:
        return None
    position = queries.pending(state)
    kind = lower_name(codes.Prompt(position["head"]["prompt"])).removeprefix("ask_")
    task, rolls = position["tasks"][position["depth"] - 1], position["rolls"]
    details: Fields = {}
    if kind in ("aim", "roll", "hit"):
        roll = rolls[1 if kind == "aim" else task["count"]]
        details = {key: roll[key] for key in ("dice", "accuracy", "damage")}
        details |= {"item": weapon_name(plan, roll["weapon"]), "zone": plan.zones.names[roll["zone"]]}
        details["hits"] = roll["hits"] if kind == "hit" else None
    elif kind == "reroll":
        details = {key: rolls[0][key] + rolls[1][key] for key in ("dice", "hits")}
    elif kind in ("wound", "zombie_card"):
        details = {"zone": plan.zones.names[task["zone"]], "bites": task["count"] or None}
    elif kind == "steer":
        details = {"zone": plan.zones.names[queries.read(state)["hordes"][codes.Zombie.ABOMINATION :: 4].index(1)]}
    elif kind == "trade":
        details = {"partner": plan.survivors.names[task["who"]]}
    elif kind == "destiny":
        details = {"item": item_of(plan, task["detail"])}
    survivor = plan.survivors.names[position["subject"]] if position["subject"] >= 0 else None
    return view.Prompt(kind, None if state.to_act == CHANCE else state.to_act, survivor, **details)


def read_outcome(plan: Plan, state: State) -> Outcome | None:
    if not state.is_over:
        return None
    position = queries.pending(state)
    reason = Reason[codes.Ending(position["head"]["ending"]).name]
    loss = plan.mission.losses[position["loss"]] if reason == Reason.LOSS_CONDITION else None
    winners = tuple(seat for seat, reward in enumerate(state.returns()) if reward)
    text = _ENDINGS[reason].format(round=position["head"]["round"], loss=loss)
    return Outcome(bool(winners), reason == Reason.MAX_ROUNDS, winners, reason, text, winners)


def read_progress(conditions: Sequence[object], tallies: Sequence[Fields]) -> tuple[view.Progress, ...]:
    return tuple(view.Progress(str(each), **tally) for each, tally in zip(conditions, tallies, strict=True))


def _active(position: Fields) -> int | None:
    in_turn = position["tasks"][1]["job"] == codes.Job.TAKING_TURN
    return int(position["turn"]["actor"]) if in_turn else None


def _survivor(plan: Plan, position: Fields, who: int) -> view.SurvivorView:
    fields, entry = position["team"][who], plan.team[who]
    skills = [
        *starting_skills(plan.mission, entry),
        *[yellow_skill(plan.mission, entry)] * (fields["level"] > 0),
        *(SKILL_NAMES.names[skill - 1] for skill in fields["learned"] if skill),
    ]
    left = position["left"] if _active(position) == who else [0]
    return view.SurvivorView(
        player=fields["player"],
        status=lower_name(codes.Status(fields["status"])),
        zone=plan.zones.names[fields["zone"]] if fields["status"] == codes.Status.ALIVE else None,
        xp=fields["xp"],
        level=LEVELS[fields["level"]],
        wounds=fields["wounds"],
        activated=bool(position["activated"] >> who & 1),
        actions_left=left[0],
        free_actions=free_actions(left),
        gifted_actions=fields["gifted"],
        skills=tuple(sorted(skills)),
        **inventory(plan, fields["hands"], fields["reserve"]),
        car=plan.cars.names[fields["car"] - 1] if fields["car"] else None,
        seat=("driver" if fields["driving"] else "passenger") if fields["car"] else None,
    )


def _zones(plan: Plan, position: Fields) -> FrozenDict[str, view.ZoneView]:
    dins: Counter[str] = Counter()
    for noise in plan.mission.noise:
        dins[noise.zone] += noise.tokens * noise.permanent
    zones = {}
    for zone, name in enumerate(plan.zones.names):
        horde = position["hordes"][4 * zone : 4 * zone + 4]
        zombies = FrozenDict(zip(ZOMBIES, horde, strict=True)) if any(horde) else _NO_ZOMBIES
        zones[name] = view.ZoneView(zombies, position["noise"][zone], dins.get(name, 0))
    return FrozenDict(zones)


def _cars(plan: Plan, position: Fields) -> FrozenDict[str, view.CarView]:
    cars = {}
    for index, (car, now) in enumerate(zip(plan.mission.cars, position["cars"], strict=True)):
        loads = zip(plan.cargo, position["cargo"][index * len(plan.cargo) :], strict=False)
        cargo = FrozenDict({item: count for item, count in loads if count})
        cars[car.name] = view.CarView(
            car.kind, plan.zones.names[now["zone"]], car.drivable, bool(now["searched"]), cargo
        )
    return FrozenDict(cars)


def _decks(plan: Plan, position: Fields) -> view.DecksView:
    top = tuple(item for place, item in enumerate(plan.mission.top_cards) if position["top_left"] >> place & 1)
    return view.DecksView(
        equipment=FrozenDict(Counter(plan.items.counts(position["deck"])) + Counter(top)),
        equipment_discards=FrozenDict(plan.items.counts(position["discards"])),
        top=top,
        zombie=FrozenDict({n: left for n, left in zip(plan.zombie_deck, position["zombie_deck"], strict=True) if left}),
        pimpmobile=tuple(plan.items.in_set(position["pimp_weapons"])),
    )


def read_view(plan: Plan, state: State, revision: int) -> view.View:
    mission, position, standing = plan.mission, queries.read(state), queries.standing(state)
    active, open_doors = _active(position), set(position["open_doors"])
    return view.View(
        round=position["head"]["round"],
        revision=revision,
        phase=lower_name(codes.Phase(position["phase"])),
        danger=LEVELS[standing["danger"]],
        first_player=position["first_player"],
        active=None if active is None else plan.survivors.names[active],
        prompt=read_prompt(plan, state),
        outcome=read_outcome(plan, state),
        zones=_zones(plan, position),
        survivors=FrozenDict({name: _survivor(plan, position, who) for name, who in plan.survivors.numbers.items()}),
        doors=tuple(
            view.DoorView(door.between, index in open_doors, standing["locked"][index] and index not in open_doors)
            for index, door in enumerate(mission.doors)
        ),
        cars=_cars(plan, position),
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
            view.SpawnView(spawn.zone, bool(standing["active_spawns"] >> index & 1))
            for index, spawn in enumerate(mission.spawns)
        ),
        goals=read_progress(plan.goals, standing["goals"]),
        losses=read_progress(mission.losses, standing["losses"]),
        supply=FrozenDict(zip(ZOMBIE_NAMES.names, position["supply"], strict=True)),
        decks=_decks(plan, position),
        abomination_hits=position["abomination_hits"],
        loud_zone=plan.zones.names[position["loud_zone"]] if position["loud_by"] else None,
    )
