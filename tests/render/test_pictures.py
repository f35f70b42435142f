"""The SVG picture."""

import random
import re
from xml.etree import ElementTree

import pytest
from support.random_missions import random_mission

import zombicide as z
from zombicide import render

SVG = "{http://www.w3.org/2000/svg}"
STREET = {
    "start": "a",
    "zombies": [{"zone": "c", "walker": 11, "fatty": 2}],
    "doors": [{"between": ["b", "shop"]}],
    "survivors": [{"name": "amy", "hands": ["crowbar"]}],
    "board": {"grid": "a b c\n. shop .", "rooms": ["shop"]},
}


def drawn(subject, **overlays):
    return ElementTree.fromstring(render.svg(subject, **overlays))


def zones(picture):
    return {node.get("data-zone"): node for node in picture.iter() if "data-zone" in node.attrib}


def tooltips(picture):
    return {name: node.find(f"{SVG}title").text for name, node in zones(picture).items()}


def captions(picture):
    return [node.text for node in picture.iter(f"{SVG}text")]


def arrows(picture):
    found = (node for node in picture.iter() if node.get("class") == "route")
    return {
        (n.get("data-from"), n.get("data-to")): int(re.search(r"rotate\((\d+)", n.get("transform"))[1]) for n in found
    }


def street(**changes):
    return z.Mission.from_dict(STREET | changes)


@pytest.mark.parametrize("name", z.mission_names())
def test_every_zone_of_a_shipped_mission_can_be_clicked(name):
    mission = z.Mission.load(name)
    assert list(zones(drawn(mission))) == list(mission.board.zones)


def test_the_picture_follows_the_game():
    game = z.Game(street(), seed=1)
    assert {"Amy", "11", "2", "closed door"} <= set(captions(drawn(game)))
    game.apply_all(["move b", "noise"])
    assert tooltips(drawn(game)) == {
        "a": "a",
        "b": "b: Amy, 1 noise token",
        "c": "c: 11 Walkers, 2 Fatties",
        "shop": "shop",
    }


def test_a_lock_shows_its_color_until_it_is_undone():
    doors = [{"between": ["b", "shop"], "locked_by": "blue"}]
    game = z.Game(street(doors=doors, objectives=[{"zone": "a", "color": "blue"}], zombies=[], explored=["shop"]))
    assert {"locked: blue", "blue objective"} <= set(captions(drawn(game)))
    game.apply("objective")
    assert {"locked: blue", "blue objective", "closed door"} & set(captions(drawn(game))) == {"closed door"}
    game.apply_all(["move b", "open shop"])
    assert "open door" in captions(drawn(game))


@pytest.mark.parametrize("draw", [render.svg, render.text])
@pytest.mark.parametrize("subject", [lambda mission: mission, z.Game])
def test_a_face_down_objective_keeps_its_secret(draw, subject):
    def hidden(first, second):
        objectives = [{"zone": "b", "color": first}, {"zone": "c", "color": second}]
        return draw(subject(street(objectives=[each | {"face_down": True} for each in objectives])))

    assert hidden("green", "purple") == hidden("purple", "green")


def box(node):
    x, y, width, height = (float(node.get(key)) for key in ("x", "y", "width", "height"))
    return x, y, x + width, y + height


def targets(picture, attribute):
    found = ((name, node) for name, zone in zones(picture).items() for node in zone if attribute in node.attrib)
    return {(name, node.get(attribute)): node for name, node in found}


def test_survivors_and_doors_take_clicks_inside_their_zones_groups():
    team = [{"name": "Mary Jane"}, {"name": "ned", "zone": "b"}]
    board = {"grid": "a b c\ncellar shop hall", "rooms": ["cellar", "shop", "hall"], "passages": [["c", "cellar"]]}
    doors = [{"between": pair} for pair in (["shop", "b"], ["shop", "hall"], ["c", "cellar"])]
    picture = drawn(z.Game(street(survivors=team, board=board, doors=doors)))
    figures, sides = targets(picture, "data-survivor"), targets(picture, "data-door")
    assert list(figures) == [("a", "mary_jane"), ("b", "ned")]
    assert set(sides) == {(zone, " ".join(door["between"])) for door in doors for zone in door["between"]}
    assert sides["b", "shop b"].find(f"{SVG}title").text == "closed door"
    for (zone, _), node in (figures | sides).items():
        floor = zones(picture)[zone].find("*[@class='floor']").get("d")
        left, top, right, bottom = map(float, re.findall(r"[\d.]+", floor)[:4])
        x0, y0, x1, y1 = box(node)
        assert left <= x0 < x1 <= right and top <= y0 < y1 <= bottom
        assert node.get("pointer-events") == "all"


def test_the_card_game_has_no_picture():
    with pytest.raises(z.ZombicideError, match=r"render\.text"):
        render.svg(z.eaten.Game())


def test_sight_lights_what_is_seen():
    lit = zones(drawn(street(), sight="B"))
    assert [name for name, node in lit.items() if node.find("*[@class='seen']") is not None] == ["a", "b", "c"]
    with pytest.raises(z.ZombicideError, match="unknown zone 'shpo'"):
        render.svg(street(), sight="shpo")


def test_arrows_point_where_the_zombies_go():
    cross = {"grid": ". n .\nw mid e\n. s ."}
    mission = z.Mission.from_dict(
        {"start": "mid", "board": cross, "zombies": [{"zone": n, "walker": 1} for n in "nwes"]}
    )
    assert arrows(drawn(mission)) == {}
    expected = {("w", "mid"): 0, ("n", "mid"): 90, ("e", "mid"): 180, ("s", "mid"): 270}
    picture = drawn(mission, routes=True)
    assert arrows(picture) == expected
    layers = [node.get("class") or node.text for node in picture.iter()]
    assert "route" not in layers[layers.index("1") :], "an arrow is drawn over the counts"


def test_overlays_work_on_a_mission_that_one_player_cannot_start():
    mission = street(survivors=[], exits=["c"], goals=[{"kind": "escape", "survivors": 6}])
    with pytest.raises(z.ZombicideError):
        z.Game(mission)
    assert arrows(drawn(mission, sight="a", routes=True)) == {("c", "b"): 180}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"survivors_per_player": 1, "companions": [{"name": n, "zone": "e"} for n in ("lili", "odin")]}, {("c", "d")}),
        ({"companions": [{"name": "amy", "zone": "c"}]}, set()),
        ({"restrictions": [{"on": ["zombie_route"], "if": "living == 6"}]}, {("c", "b")}),
        ({"spawns": [{"zone": "b"}], "restrictions": [{"on": ["zombie_route"], "if": "not spawns(there)"}]}, set()),
    ],
)
def test_a_mission_has_the_arrows_of_its_game(keys, expected):
    layout = {"edition": 2, "start": "a", "board": {"grid": "a b c d e"}, "zombies": [{"zone": "c", "walker": 1}]}
    mission = z.Mission.from_dict(layout | keys)
    for subject in mission, z.Game(mission, seed=1):
        assert set(arrows(drawn(subject, routes=True))) == expected


def test_names_stay_text():
    evil = "\"'><script>&"
    mission = z.Mission.from_dict(
        {
            "name": evil,
            "survivors": [{"name": evil, "car": evil}],
            "cars": [{"name": evil, "kind": "police", "zone": evil}],
            "objectives": [{"zone": evil, "color": evil}],
            "doors": [{"between": [evil, "b"], "locked_by": evil}],
            "zombies": [{"zone": "b", "walker": 1}],
            "board": {"grid": f"{evil} b"},
        }
    )
    picture = drawn(z.Game(mission), sight=evil, routes=True)
    assert {node.tag.removeprefix(SVG) for node in picture.iter()} == {
        "svg",
        "title",
        "g",
        "rect",
        "path",
        "circle",
        "text",
    }
    assert list(zones(picture)) == [evil, "b"]
    assert evil in captions(picture)


@pytest.mark.parametrize("name", ["\u200d", "\u0301", "商" * 64, "w" * 64])
def test_names_of_any_width_are_drawn(name):
    mission = z.Mission.from_dict({"survivors": [{"name": name, "zone": name}], "board": {"grid": f"{name} b"}})
    assert list(zones(drawn(mission, sight=name))) == [name, "b"]


def test_a_horde_fits_in_the_smallest_room_that_a_tile_can_have():
    tile = {"rooms": {"A": [[0, 0, 1, 1]], "B": [[1, 0, 100, 100]]}, "openings": [["A", "B"]]}
    keys = {"start": "t.A", "zombies": [{"zone": "t.A", "walker": 30}], "content": {"tiles": {"t": tile}}}
    mission = z.Mission.from_dict(keys | {"board": {"tiles": "t"}})
    assert "30" in captions(drawn(mission, sight="t.A"))
    assert "30" in render.text(mission)


def test_twelve_survivors_in_a_room_can_be_told_apart():
    names = ["al", "ala", "alb", "alba", "a", "aa", "小明", "小红", "小", "明", "x", "1"]
    mission = z.Mission.load("downtown").replace(survivors=[{"name": name, "zone": "4B.B"} for name in names])
    words = captions(drawn(mission))
    tags = words[words.index("4B.B") + 1 : words.index("4B.D")]
    assert len(set(tags)) == len(tags) == 12


@pytest.mark.parametrize("seed", range(25))
def test_random_games_show_every_figure(seed):
    rng = random.Random(seed)
    game = z.Game(z.Mission.from_dict(random_mission(rng)), seed=seed)
    assert list(zones(drawn(game.mission, routes=True))) == list(game.mission.board.zones)
    for _ in range(rng.randrange(60)):
        if not game.is_over:
            game.apply(rng.choice(game.legal_actions()))
    view, picture = game.view(), drawn(game, routes=True)
    for name, card in view.survivors.items():
        assert [zone for zone, tip in tooltips(picture).items() if name.title() in tip] == [card.zone] * bool(card.zone)
    hordes = [name for name, zone in view.zones.items() if any(zone.zombies.values())]
    assert set(arrows(picture)) == {(zone, step) for zone in hordes for step in game.routes(zone)}


@pytest.mark.parametrize("draw", [render.svg, render.text])
def test_only_games_and_missions_are_drawn(draw):
    with pytest.raises(z.ZombicideError, match="expected a Game or a Mission"):
        draw("downtown")


@pytest.mark.parametrize("subject", [lambda mission: mission, z.Game])
def test_both_pictures_show_how_and_where_a_game_is_won_and_lost(subject):
    conditions = {"goals": [{"kind": "occupy", "zones": ["shop"]}], "losses": [{"kind": "overrun", "zones": ["b"]}]}
    shown = subject(street(**conditions))
    assert tooltips(drawn(shown)).items() >= {"shop": "shop: goal", "b": "b: guard"}.items()
    for words in " ".join(captions(drawn(shown))), render.text(shown):
        assert all(each in words for each in ("GOAL", "GUARD", "Ways to lose: a zombie reaches b"))
