"""The room that a position needs for what has set a trigger off. Equal occasions share a place."""

from math import prod
from types import UnionType

from zombicide._board.catalog import Catalog
from zombicide._board.codes import MAX_RESERVE
from zombicide.content.limits import HANDS, MAX_SPEED
from zombicide.missions import effects as e
from zombicide.missions import triggers as t
from zombicide.missions.script_checks import most_passes
from zombicide.missions.sites import steps

MAX_OCCASIONS = 4096  # of one trigger

_MOVING = e.PlaceSurvivor | e.PlaceCar | e.TakeSeat
_GIVING = e.Give | e.Draw | e.Recruit
#: A shortage or an extra activation moves zombies, too.
_SPAWNING = e.PlaceZombies | e.DrawZombieCard | e.SetDoor | e.OpenDoors | e.Draw | e.Attack | e.ActivateZombies
_KILLING = e.Blast | e.Attack | e.RemoveZombies
_ONCE_EACH = t.TurnBegan | t.TurnEnded | t.Died | t.Searched
_ZONES_IN_A_DRIVE = 3


def most_occasions(catalog: Catalog, trigger: t.Trigger) -> int:
    """How many different ones can wait at once."""
    if not trigger.repeats and trigger.condition is None:
        return 1
    different, usual, causes = _counts(catalog, trigger.when)
    return max(1, min(different, usual * (1 + _most_runs(catalog, causes)), MAX_OCCASIONS))


def _counts(catalog: Catalog, when: t.When) -> tuple[int, int, type | UnionType]:
    """How many different occasions there are, how many one action can bring, and the effects that can bring more."""
    mission, team, board = catalog.mission, len(catalog.team), len(catalog.zones.names)
    zones = len(getattr(when, "places", ())) or board
    anyone = 1 if getattr(when, "survivor", None) else team + 1
    match when:
        case t.OfZombie():
            types = [when.zombie] if when.zombie else catalog.zombies.names
            figures = sum(mission.supply[name] for name in types)
            if isinstance(when, t.ZombieSpawned):
                return zones * len(types), 2 * figures, _SPAWNING
            if isinstance(when, t.ZombieKilled):
                return anyone * zones * len(types), min(_ZONES_IN_A_DRIVE * len(types), 2 * figures), _KILLING
            # A flat map has fewer than three ways for each zone, and each leads in two directions.
            ways = min(zones * board, 6 * board + 2 * len(mission.board.passages))
            return ways * len(types), MAX_SPEED * figures, _SPAWNING
        case t.ZombieCardDrawn():
            return zones, zones, _SPAWNING
        case t.ZoneBurned():
            return anyone * zones, 1, e.Blast
        case t.DoorOpened():
            return anyone * 2 * len(mission.doors), 2 * len(mission.doors), e.SetDoor | e.OpenDoors
        case t.ItemFound() | t.ItemLost():
            items = 1 if when.item else len(catalog.items.names)
            if not _most_runs(catalog, _MOVING):
                zones = min(zones, _ZONES_IN_A_DRIVE)
            holders = 1 if isinstance(when, t.ItemFound) else team
            return anyone * zones * items, holders * min(2 * items, HANDS + MAX_RESERVE), _MOVING | _GIVING
        case t.Attacked():
            return MAX_OCCASIONS, _ZONES_IN_A_DRIVE, e.Attack
        case t.ActionTaken():
            return _ZONES_IN_A_DRIVE, _ZONES_IN_A_DRIVE, _MOVING
        case t.ZoneEntered() | t.Wounded():
            return anyone * zones, _ZONES_IN_A_DRIVE * team, _MOVING
    return _ZONES_IN_A_DRIVE * team, _ZONES_IN_A_DRIVE * team, _MOVING


def _most_runs(catalog: Catalog, kinds: type | UnionType) -> int:
    """How often effects of these kinds can be applied while one trigger waits."""
    mission, total = catalog.mission, 0
    # Other owners of effects run once in that time, but these once for each occasion of their own.
    often = {
        f"triggers[{n}]": len(catalog.team) if isinstance(each.when, _ONCE_EACH) else MAX_OCCASIONS
        for n, each in enumerate(mission.triggers)
        if each.repeats and isinstance(each.when, t.InZone | t.DoorOpened)
    }
    for key, effect, _, within in steps(mission):
        if isinstance(effect, kinds):
            total += often.get(key.partition(".")[0], 1) * prod(most_passes(mission, each) for each in within)
    return total
