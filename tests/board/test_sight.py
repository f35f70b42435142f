"""Sight and routing: drawn cases, then random maps against a slow model."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.random_missions import random_map, some
from support.slow_map import SlowMap
from support.table import OPEN_SHOP, RING, SHUT_SHOP, Table, at, grid

SWITCH = st.sampled_from(["adjacent", "street"])
GENERATORS = st.integers(0, 2**32).map(random.Random)


def sight(layout, zone, rule="adjacent"):
    return dict(Table(layout, ann=at(zone), rules={"sight_from_rooms": rule}).game.sight(zone))


def test_street_rays_run_straight():
    assert sight(RING, "nw") == {"nw": 0, "n": 1, "ne": 2, "w": 1, "sw": 2}


def test_a_ray_ends_in_the_first_room_or_at_a_closed_door_or_wall():
    assert sight(OPEN_SHOP, "s2") == {"shop": 2, "s1": 1, "s2": 0, "s3": 1}
    assert sight(SHUT_SHOP, "s2") == {"s1": 1, "s2": 0, "s3": 1}
    assert sight(grid("s1 s2 s3", walls="s2-s3"), "s1") == {"s1": 0, "s2": 1}


def test_a_wide_zone_looks_along_all_its_rows_and_range_is_the_shortest():
    layout = grid(
        "wide s1   s2   far",
        "wide long long far",
    )
    assert sight(layout, "wide") == {"wide": 0, "s1": 1, "s2": 2, "long": 1, "far": 2}


@pytest.mark.parametrize(("rule", "beyond"), [("adjacent", {}), ("street", {"s2": 2, "s3": 3})])
def test_looking_out_of_a_room(rule, beyond):
    assert sight(OPEN_SHOP, "shop", rule) == {"shop": 0, "store": 1, "s1": 1} | beyond
    assert sight(OPEN_SHOP, "store", rule) == {"store": 0, "shop": 1}


@settings(max_examples=100)
@given(GENERATORS, SWITCH)
def test_sight_matches_the_slow_model(rng, rule):
    layout = random_map(rng, size=rng.choice([3, 5, 10]))
    model = SlowMap.of(layout)
    game = Table(layout, ann=at(model.zones[0]), rules={"sight_from_rooms": rule}).game
    for zone in model.zones:
        assert dict(game.sight(zone)) == model.sight(zone, rule), (zone, layout)


@settings(max_examples=100)
@given(GENERATORS, SWITCH)
def test_routes_match_the_slow_model(rng, rule):
    layout = random_map(rng, size=rng.choice([3, 5, 5, 10]))
    model = SlowMap.of(layout)
    names = Table.NAMES[: rng.randint(1, 4)]
    team = {name: at(rng.choice(model.zones), skills=rng.choice(["", "", "ninja"])) for name in names}
    tokens = {zone: rng.randint(1, 2) for zone in some(rng, model.zones, 3)}
    game = Table(layout, **team, noise=tokens, rules={"sight_from_rooms": rule}).game
    occupied = {entry["zone"] for entry in team.values()}
    noise = Counter(tokens) + Counter(entry["zone"] for entry in team.values() if not entry["skills"])
    for zone in model.zones:
        assert list(game.routes(zone)) == model.routes(zone, occupied, noise, rule), (zone, layout, team, tokens)
