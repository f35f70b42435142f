"""What each of the eleven missions in the box needs can be typed in. The tiles are theirs; the placements are not."""

import pytest
from support.wander import wander

import zombicide as z

FOOD = ["canned_food", "rice", "water"]
TAKE_ALL = {"kind": "take_objectives"}


def in_each(zones, **keys):
    return [{"zone": zone} | keys for zone in zones.split()]


def cars(police, pimpmobile, drivable=True):
    places = {"police": police, "pimpmobile": pimpmobile}
    return [{"name": kind, "kind": kind, "zone": zone, "drivable": drivable} for kind, zone in places.items()]


def doors(pairs, **keys):
    return [{"between": pair.split("-")} | keys for pair in pairs.split()]


PUBLISHED = {
    0: {
        "tiles": "1B:90 2B:90",
        "start": "1B.B",
        "goals": [TAKE_ALL],
        "objectives": in_each("2B.A"),
        "starting_cards": [],
        "decks": {"zombie": [1, 2, 3, 4, 41], "top": ["fire_axe", "crowbar", "pistol"]},
        "zombies": in_each("c2", walker=1),
    },
    1: {
        "tiles": "2C:90 1C:180 4B:90 / 5C:180 7B 5D:180 / 6B:90 5E 1B",
        "goals": [TAKE_ALL, {"kind": "escape", "survivors": 1, "carrying": FOOD}],
        "objectives": in_each("2C.C 4B.A 1B.B"),
        "exits": ["a5"],
    },
    2: {
        "tiles": "4B:90 4E:90 1B:180 / 7B 5D:270 6B / 3C:270 4C:90 2C:270",
        "goals": [{"kind": "escape", "survivors": "all"}],
        "objectives": in_each("7B.A", effects=[{"kind": "heal"}]),
        "exits": ["a5"],
    },
    3: {
        "tiles": "2C:90 4D:90 4B:90 / 5C:90 6B 5F:90 / 1B 3C:270 4E:270",
        "goals": [{"kind": "reach_danger", "level": "red"}],
        "cars": cars("c3", "e5"),
    },
    4: {
        "tiles": "3C:90 4D:90 2C:180 / 5F:270 . 4E:180 / 4B:270 2B:270 5C:180",
        "goals": [TAKE_ALL, {"kind": "occupy", "zones": ["a3", "g5"], "survivors": "living", "clear": True}],
        "objectives": in_each("3C.A 5C.A"),
        "spawns": in_each("a3 g5"),
        "cars": cars("c3", "e5"),
    },
    5: {
        "tiles": "5D 2C:180 1C:90 / 7B 5C:90 6B:90 / 5E:270 1B:270 4B:270",
        "goals": [TAKE_ALL],
        "objectives": in_each("5D.A 1C.B 4B.A"),
    },
    6: {
        "tiles": "4C:270 2C:180 7B / 3C:270 1B:270 5D:180",
        "goals": [
            {"kind": "load_cars", "items": FOOD, "count": 6, "zones": ["g3"]},
            {"kind": "occupy", "zones": ["g3"], "survivors": "living", "in_cars": True},
        ],
        "cars": cars("c3", "d3"),
        "no_search": ["7B.A"],
        "doors": doors("7B.A-f3", open=True),
    },
    7: {
        "tiles": "3C 2C:180 / 2B:270 4C",
        "goals": [{"kind": "neutralize_spawns"}],
        "losses": [{"kind": "zombies_leave", "count": 4}],
        "zombies": in_each("3C.A 3C.B 3C.C 2C.A 2C.B 2C.C 2C.D 2B.A 2B.B 2B.C 2B.D 4C.A 4C.B 4C.C 4C.D", walker=1),
        "explored": ["3C.A", "2C.A", "2B.A", "4C.A"],
        "doors": doors("3C.B-c2 2B.D-c4", link="west") + doors("2C.B-c2 4C.D-c4", link="east"),
        "spawns": in_each("3C.A 4C.C"),
        "noise": in_each("c1 c5", tokens=7, permanent=True),
        "zombie_exits": ["c1", "c5"],
    },
    8: {
        "tiles": "2C:90 7B 4B:90 / 1B 5C:180 3C:270",
        "goals": [{"kind": "occupy", "zones": ["7B.A"], "clear": True}],
        "objectives": in_each("2C.C", color="blue") + in_each("3C.A", color="green"),
        "doors": doors("3C.B-f3", locked_by="blue") + doors("7B.A-d1", locked_by="green"),
        "spawns": in_each("a3") + in_each("g3", started_by="green"),
        "cars": cars("c3", "e3"),
    },
    9: {
        "tiles": "1B:90 2B:90 / 2C 7B",
        "survivors_per_player": 1,
        "max_players": 3,
        "goals": [TAKE_ALL, {"kind": "escape", "survivors": [4, 5, 6]}],
        "exits": ["c3"],
        "objectives": in_each("1B.B 1B.C 2B.A 2B.B 2C.C", face_down=True, effects=[{"kind": "recruit"}])
        + in_each("2C.D 7B.A", face_down=True),
        "cars": cars("c3", "e5", drivable=False),
    },
    10: {"tiles": "7B 2B:90 / 5B 5C:180", "goals": [TAKE_ALL], "objectives": in_each("7B.A 2B.A 5B.A 5C.A")},
}


def typed_in(tiles, **keys):
    """The mission, with a door from the street into each building that has none."""
    keys = {"board": {"tiles": tiles.replace("/", "\n")}, "start": "c3", "spawns": in_each("a3"), "doors": []} | keys
    board = z.Mission.from_dict(keys).board
    entered = {zone for door in board.doors for zone in door}
    for edge in board.edges:
        kinds = {board.zones[zone].kind: zone for zone in edge.zones if zone}
        if len(kinds) == 2:
            building = [kinds["room"]]
            for room in building:
                building += [one for pair in board.openings if room in pair for one in pair if one not in building]
            if entered.isdisjoint(building):
                entered.update(building)
                keys["doors"] = [*keys["doors"], {"between": list(edge.zones)}]
    return z.Mission.from_dict(keys)


@pytest.mark.parametrize("number", PUBLISHED)
def test_it_loads_without_a_warning_and_plays(number):
    mission = typed_in(**PUBLISHED[number])
    assert mission.warnings == ()
    for players in range(1, mission.max_players + 1):
        assert not z.Game(mission, players=players, seed=number).is_over
    wander(z.Game(mission, players=2, seed=number), steps=40)
