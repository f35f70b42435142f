"""What happens in the course of a game."""

from zombicide.missions.generator.draft import MOST_SPAWNS, SUPPLIES, Draft, Entry
from zombicide.missions.generator.losses import MOST_ROUNDS, rounds_needed


def add_triggers(draft: Draft) -> None:
    if draft.has_triggers:
        for add in draft.draws.some(_SORTS, draft.draws.weighted({1: 5, 2: 3, 3: 2})):
            add(draft)


def _defended(draft: Draft) -> list[str]:
    """The zones where one zombie loses the game."""
    return [zone for loss in draft.lists["losses"] for zone in loss.get("zones", ())]


def _round(draft: Draft, earliest: int, latest: int) -> int:
    """A round in this range, or the mission's last if that comes sooner."""
    limits = [loss["rounds"] for loss in draft.lists["losses"] if loss["kind"] == "round_limit"]
    return min([draft.draws.between(earliest, latest), *limits])


def _zombies(draft: Draft, zone: str) -> Entry:
    zombie = draft.zombie_type()
    return {"kind": "place_zombies", "zone": zone, zombie: draft.draws.between(2, 4) if zombie == "walker" else 1}


def _more_zombies(draft: Draft) -> Entry:
    """Starts a further spawn zone if the mission can take one, and otherwise places a group."""
    spawns = draft.zones_of("spawns")
    free = [zone for zone in draft.away(draft.layout.outskirts) if zone not in spawns and zone not in _defended(draft)]
    if free and len(spawns) < MOST_SPAWNS and draft.draws.chance(55):
        spawn = draft.add("spawns", zone=draft.draws.pick(free), active=False)
        return {"kind": "set_spawn", "zone": spawn["zone"]}
    return _zombies(draft, draft.draws.pick(spawns))


def _waves(draft: Draft) -> None:
    when = {"kind": "round", "every": _round(draft, 3, 5)}
    draft.add_trigger(when, "Another wave arrives.", _zombies(draft, draft.draws.pick(draft.zones_of("spawns"))))


def _late_horde(draft: Draft) -> None:
    when = {"kind": "round", "number": _round(draft, 3, 8)}
    draft.add_trigger(when, "A barricade gives way.", _more_zombies(draft))


def _alarm(draft: Draft) -> None:
    closed = [door["between"] for door in draft.lists["doors"] if "open" not in door]
    if closed:
        between = draft.draws.pick(closed)
        noise = {"kind": "set_noise", "zone": between[0], "tokens": 3, "permanent": draft.draws.chance(50)}
        draft.add_trigger({"kind": "door_opened", "between": between}, "An alarm rings.", noise, _more_zombies(draft))


def _ambush(draft: Draft) -> None:
    zone = draft.draws.pick(draft.away(draft.targets) or draft.away(draft.layout.zones))
    if beside := [each for each in (zone, *draft.layout.ways[zone]) if each not in _defended(draft)]:
        zombies = _zombies(draft, draft.draws.pick(beside))
        draft.add_trigger({"kind": "zone_entered", "zone": zone}, "They were waiting here.", zombies)


def _hidden_weapon(draft: Draft) -> None:
    if rooms := [room for room in draft.layout.rooms if room not in draft.lists["no_search"]]:
        when = {"kind": "searched", "zone": draft.nearest(rooms, draft.draws.between(1, 5))}
        draft.add_trigger(when, "A weapon lies under the floor.", {"kind": "give", "item": draft.weapon()})
        draft.briefing.append(f"It pays to search {when['zone']}.")


def _prized_card(draft: Draft) -> None:
    when = {"kind": "item_found", "item": draft.draws.pick(SUPPLIES)}
    draft.add_trigger(when, "That will keep the team going.", {"kind": "gain_xp", "xp": draft.draws.between(2, 5)})


def _noisy_objective(draft: Draft) -> None:
    if zones := draft.zones_of("objectives"):
        when = {"kind": "objective_taken", "zone": draft.draws.pick(zones)}
        draft.add_trigger(when, "Something heard that.", _more_zombies(draft))


def _rising_danger(draft: Draft) -> None:
    draft.add_trigger({"kind": "reach_danger", "level": "orange"}, "The fighting draws more.", _more_zombies(draft))


def _burnable_spawn(draft: Draft) -> None:
    zone = draft.draws.pick(draft.zones_of("spawns"))
    stop = {"kind": "set_spawn", "zone": zone, "active": False}
    draft.add_trigger({"kind": "zone_burned", "zone": zone}, "The flames block the way.", stop)
    draft.briefing.append(f"A Molotov stops the spawn zone in {zone}.")


def _car_alarm(draft: Draft) -> None:
    if cars := draft.lists["cars"]:
        car = draft.draws.pick(cars)
        noise = {"kind": "set_noise", "car": car["name"], "tokens": draft.draws.between(2, 5)}
        draft.add_trigger({"kind": "zone_entered", "zone": car["zone"]}, "A car's alarm goes off.", noise)


def _deadline(draft: Draft) -> None:
    if all(loss["kind"] != "round_limit" for loss in draft.lists["losses"]):
        number = min(rounds_needed(draft) * 3 // 2 + 3, MOST_ROUNDS + 1)
        draft.add_trigger({"kind": "round", "number": number}, "Night falls.", {"kind": "lose", "text": "Too late."})
        draft.briefing.append(f"Finish before round {number}.")


_SORTS = (
    _waves,
    _late_horde,
    _alarm,
    _ambush,
    _hidden_weapon,
    _prized_card,
    _noisy_objective,
    _rising_danger,
    _burnable_spawn,
    _car_alarm,
    _deadline,
)
