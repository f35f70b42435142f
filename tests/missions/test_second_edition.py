"""The second edition's box, and how a mission asks for it."""

import pickle
from collections import Counter

import pytest

import zombicide as z
from zombicide.content import LEVELS, SECOND_EDITION, ZOMBIES
from zombicide.content.tiles import SIDE, gap_line, tile_faults
from zombicide.missions.format import Door
from zombicide.missions.goals import Deaths
from zombicide.missions.maps import _turned
from zombicide.missions.scenario import dealt_team, recruits

ITEMS, CARDS = SECOND_EDITION.items, SECOND_EDITION.zombie_cards
BOARDS = {
    0: "1V:270 3V:270",
    1: "1V:270 7R:180 3R:270 / 5R 9R:90 6R / 8V 2V:180 4V:180",
    2: "7V:270 5V 2V:270 / 9R:90 6R 4R:270 / 1V:90 8V 3V",
    3: "2V 8V:180 9V:270 / 7R:180 3R:90 6R:180 / 1V:90 5V:180 4V:270",
    7: "6V 4V / 3V:270 8V",
    9: "4V 2V / 9R:180 3V:270",
    17: "7V:270 5V 4V / 2R:180 9R 6R / 8R:90 1R:90 3R:90",
    18: "4R 7R:270 / 1R:270 2R / 6V:180 3V",
    20: "3V:90 1R / 8R 7R:180 / 6V:180 5V:180",
}
GRID = {"grid": "a b c\nr s t", "rooms": ["r", "s", "t"]}


def on_tiles(tiles="9R", start="a3", **keys):
    return z.Mission.from_dict({"edition": 2, "start": start, "board": {"tiles": tiles.replace("/", "\n")}} | keys)


def on_grid(**keys):
    return z.Mission.from_dict({"edition": 2, "start": "a", "board": GRID} | keys)


def test_the_equipment_adds_up():
    weapons = [item for item in ITEMS.values() if item.melee or item.ranged]
    assert (sum(item.deck for item in ITEMS.values()), sum(item.deck for item in weapons)) == (45, 27)
    assert (sum(item.epic for item in ITEMS.values()), sum(item.epic for item in weapons)) == (11, 9)
    assert all(item.joins_discards == bool(item.deck) for item in ITEMS.values())


def test_each_gun_but_the_molotov_has_one_kind_of_ammunition():
    served = ITEMS["plenty_of_bullets"].rerolls + ITEMS["plenty_of_shells"].rerolls
    assert sorted([*served, "molotov"]) == sorted(name for name, item in ITEMS.items() if item.ranged)


@pytest.mark.parametrize(
    ("level", "totals"),
    list(zip(LEVELS, [[50, 11, 11, 2], [78, 18, 18, 4], [110, 26, 26, 4], [142, 33, 33, 4]], strict=True)),
)
def test_the_zombie_cards_add_up(level, totals):
    lines = [getattr(CARDS[number], level) for number in range(1, 37)]
    assert [sum(line.counts.get(zombie, 0) for line in lines) for zombie in ZOMBIES] == totals


def test_the_special_zombie_cards():
    assert list(CARDS) == list(range(1, 41))
    assert [number for number, card in CARDS.items() if card.rush] == [5, 6, 7, 8, 11, 12, 23, 24, 25, 26, 29, 30]
    assert [CARDS[number].yellow.activate for number in range(37, 41)] == ["walker", "walker", "fatty", "runner"]


def test_twelve_survivors_have_27_skills_and_six_are_kids():
    cards = SECOND_EDITION.survivors.values()
    assert len({skill for card in cards for skill in (*card.blue, card.yellow, *card.orange, *card.red)}) == 27
    assert [(card.kid, card.health) for card in cards] == [(False, None)] * 6 + [(True, 2)] * 6


def test_the_18_faces_are_sound():
    assert list(SECOND_EDITION.tiles) == [f"{number}{side}" for number in range(1, 10) for side in "RV"]
    assert [fault for tile in SECOND_EDITION.tiles.values() for fault in tile_faults(tile)] == []


def test_the_first_missions_board():
    mission = on_tiles(BOARDS[1])
    board = mission.board
    assert Counter(zone.kind for zone in board.zones.values()) == {"street": 24, "room": 23}
    indoors = [pair for pair in board.openings if board.zones[pair[0]].kind == "room"]
    assert (len(board.dark), len(board.doors), len(indoors)) == (13, 14, 22)
    assert (len(mission.objectives), len(mission.crates), mission.manholes) == (9, 9, ())


def test_the_second_missions_board():
    board = on_tiles(BOARDS[2]).board
    assert (Counter(zone.kind for zone in board.zones.values()), len(board.doors)) == ({"street": 23, "room": 28}, 15)


@pytest.mark.parametrize("number", BOARDS)
def test_every_inner_gap_meets_another(number):
    board, gaps = on_tiles(BOARDS[number]).board, []
    for tile in board.tiles:
        for gap in SECOND_EDITION.tiles[tile.face].gaps:
            x0, y0, x1, y1 = _turned(gap_line(gap), tile.turn // 90, SIDE)
            x, y = tile.rectangle[:2]
            if 0 < x + x0 < board.width and 0 < y + y0 < board.height:
                gaps.append((x + x0, y + y0, x + x1, y + y1))
    for x0, y0, x1, y1 in gaps:
        overlaps = [sorted([min(x1, u1) - max(x0, u0), min(y1, v1) - max(y0, v0)]) for u0, v0, u1, v1 in gaps]
        assert sum(across == 0 and along >= 3 for across, along in overlaps) == 2  # itself and one other
    assert gaps or number in (0, 9)  # whose tiles meet only along streets


def test_a_lone_corner_joins_the_street_at_its_point_and_doors_turn_with_the_tile():
    assert len(on_tiles("7V 9R").board.zones["c1"].rectangles) == 1
    assert on_tiles("7V 9R").board.zones["c1"].neighbors == ("d1", "7V.C", "c2")
    assert on_tiles("7V:90", start="a1").board.doors == (("7V.B", "b1"), ("7V.C", "c3"))


def test_the_edition_brings_its_box():
    mission = on_tiles()
    assert (mission.rules, mission.content, mission.losses) == (z.Rules.second_edition(), SECOND_EDITION, (Deaths(),))
    assert Counter(mission.starting_cards) == {"baseball_bat": 1, "crowbar": 1, "fire_axe": 1, "pistol": 3}
    assert (sum(mission.equipment_deck.values()), sum(mission.piles["epic"].values())) == (45, 11)
    assert list(mission.supply.values()) == [40, 16, 16, 0, 1, 1, 1, 1]
    assert mission.replace(losses=[{"kind": "deaths", "count": 3}]).losses == (Deaths(3),)
    assert mission.replace(zombies=[{"zone": "a1", "abomination": 2}]).supply["abomination"] == 2


def test_the_team_is_six_unless_the_mission_says_otherwise():
    assert {len(dealt_team(on_grid(), players)) for players in range(1, 7)} == {6}
    assert [len(dealt_team(on_grid(team=4), players)) for players in range(1, 7)] == [4, 4, 4, 4, 5, 6]
    assert len(dealt_team(on_grid(survivors_per_player=1), 2)) == 2


@pytest.mark.parametrize("preset", [{}, {"preset": "rulebook"}, {"preset": "second_edition"}])
def test_a_missions_switches_go_on_top(preset):
    assert on_grid(rules=preset | {"medic": "action"}).rules == z.Rules.second_edition(medic="action")


def test_a_change_of_edition_keeps_only_the_missions_own_switches():
    first = on_grid(edition=1, rules={"preset": "rulebook", "abomination_hits": 2})
    assert first.replace(edition=2) == on_grid(rules={"abomination_hits": 2})
    assert on_grid().replace(edition=1) == on_grid(edition=1)


def test_a_list_replaces_the_printed_one():
    mission = on_tiles(doors=[{"between": ["9R.A", "b1"]}], objectives=[], crates=["a1", "a1"])
    assert (mission.board.doors, mission.objectives, mission.crates) == ((("9R.A", "b1"),), (), ("a1", "a1"))


def test_printed_things_can_be_added_to_changed_and_dropped():
    mission = on_tiles(
        "9R 5R",
        doors=[{"between": ["a2", "9R.A"], "open": True}],
        objectives=[{"zone": "5R.A", "color": "blue"}, {"zone": "a1"}],
        crates=["9R.A"],
        printed={"keep": ["objectives", "crates"], "without_doors": [["c2", "9r.a"]]},
    )
    assert mission.doors == (Door(between=("a2", "9R.A"), open=True), Door(between=("5R.B", "d3")))
    assert [(each.zone, each.color) for each in mission.objectives] == [("5R.A", "blue"), ("a1", None), ("9R.A", None)]
    assert mission.crates == ("9R.A", "9R.A", "5R.B")
    assert on_tiles("9R 5R", printed={"without_crates": ["5R.B"]}).crates == ("9R.A",)


def test_other_tiles_bring_other_doors():
    assert on_tiles().replace(board={"tiles": "5R"}) == on_tiles("5R")


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"doors": [], "objectives": [], "crates": [], "starting_cards": []},
        {"starting_cards": ["fire_axe", "crowbar", "pistol"], "rules": {"friendly_fire": "first", "wounds_to_die": 2}},
        {"crates": ["a1"], "printed": {"keep": ["crates"], "without_objectives": ["9R.A"]}},
        {"zombies": [{"zone": "a1", "abomination": 1, "abominacop": 1}], "piles": {"epic": ["aaahh", "nailbat"]}},
        {"cars": [{"name": "gt", "kind": "muscle", "zone": "a1", "crate": True}]},
        {"companions": [{"name": "Tiger Sam", "zone": "a1"}], "survivors": [{"name": "lou", "health": 4}]},
        {"board": GRID | {"dark": ["t", "r"]}, "start": "a"},
    ],
)
def test_it_round_trips(keys):
    mission = on_tiles(**keys)
    copies = z.Mission.from_dict(mission.to_dict()), z.Mission.loads(mission.dumps()), mission.replace()
    for copy in (*copies, pickle.loads(pickle.dumps(mission))):
        assert copy == mission
        for name in "rules", "board", "doors", "objectives", "crates", "losses", "piles", "supply", "starting_cards":
            assert getattr(copy, name) == getattr(mission, name)
    assert sum(mission.equipment_deck.values()) == 45


def test_dumps_leaves_out_what_the_edition_and_the_tiles_bring():
    assert on_tiles().dumps() == 'format = 1\nedition = 2\nstart = "a3"\n\n[board]\ntiles = "9R"\n'


def test_companions_are_neither_dealt_nor_recruited_unnamed():
    effects = [{"kind": "recruit"}, {"kind": "recruit", "survivor": "lili"}]
    mission = on_grid(
        companions=[{"name": "amy", "zone": "b"}, {"name": "lili"}], objectives=[{"zone": "a", "effects": effects}]
    )
    assert (team := dealt_team(mission, 1)) == ("doug", "elle", "josh", "ned", "wanda", "bunny_g")
    assert recruits(mission, team) == ["lou"]
    with pytest.raises(z.ZombicideError, match="amy is a companion"):
        z.Game(mission, survivors=["amy", "ned"])


def test_a_crate_in_reach_can_meet_a_goal():
    goals = [{"kind": "carry", "items": ["nailbat"]}]
    triggers = [{"when": goals[0], "effects": [{"kind": "win"}]}]
    assert on_grid(goals=goals, triggers=triggers, crates=["b"]).warnings == ()
    assert "can never fire" in on_grid(goals=goals, triggers=triggers, crates=["r"]).warnings[-1]


def test_crates_of_the_first_edition_need_cards():
    assert any("the epic deck is empty" in each for each in on_grid(edition=1, crates=["a"]).warnings)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"edition": 3}, "edition: 3 is too large"),
        ({"board": {"tiles": "1b:90"}}, "1B belongs to the first edition"),
        ({"edition": 1, "board": {"tiles": "9R"}}, "9R comes with edition = 2"),
        ({"edition": 1, "zombies": [{"zone": "a", "abominacop": 1}]}, "abominacop comes with edition = 2"),
        ({"packs": ["toxic"]}, "packs: .* the first edition's"),
        ({"starting_cards": ["pan"]}, "pan belongs to the first edition"),
        ({"zombies": [{"zone": "a", "brute": 1}]}, "a Brute is written fatty"),
        ({"manholes": [{"zone": "a"}]}, "no zombie card of the second edition uses manholes"),
        ({"cars": [{"name": "gt", "kind": "pimpmobile", "zone": "a"}]}, "no weapons for a pimpmobile"),
        ({"decks": {"zombie": [41]}}, "the standard ones are 1 to 40"),
        ({"survivors": [{"name": "amy", "hands": ["wounded"]}]}, "cannot hold a wounded card"),
        ({"survivors": [{"name": "amy", "skills": ["Born Leader"]}]}, "born_leader reads otherwise"),
        ({"content": {"survivors": {"kim": {"red": ["two_cocktails"]}}}}, "kim: two_cocktails reads otherwise"),
        ({"content": {"items": {"peg": {"gives": ["hold_your_nose"]}}}}, "peg: hold_your_nose reads otherwise"),
        ({"content": {"zombie_cards": {"1": {"rush": True, "red": {"runner": 1}}}}}, "1 action and speed 1"),
        ({"content": {"zombie_cards": {"1": {"rush": True, "red": {"walker": 1, "fatty": 1}}}}}, "places one type"),
        ({"content": {"zombies": {"boss": {"deck": ["boss"]}}}}, "leads back to it"),
        ({"content": {"tiles": {"X": {"rooms": {"A": [[0, 0, 9, 9]]}, "doors": [["A", "S"]]}}}}, "no piece of street"),
        ({"content": {"tiles": {"X": {"streets": ["N"], "dark": ["A"]}}}}, "unknown room"),
        ({"board": GRID | {"dark": ["a"]}}, "'a' is a street"),
        ({"printed": {"without_doors": [["a", "r"]]}}, "the tiles print no door between 'a' and 'r'"),
        ({"crates": ["a"] * 32, "cars": [{"name": "gt", "kind": "muscle", "zone": "a", "crate": True}]}, "33 crates"),
        ({"companions": [{"name": "amy"}]}, "amy has no place"),
        ({"companions": [{"name": "amy", "zone": "a"}], "survivors": [{"name": "amy"}]}, "in the game twice"),
        ({"edition": 1, "companions": [{"name": "phil", "zone": "a"}]}, "phil has a starts_with skill"),
    ],
)
def test_what_cannot_work_is_refused_with_the_cause(keys, cause):
    with pytest.raises(z.MissionError, match=cause):
        on_grid(**keys)


@pytest.mark.parametrize(("players", "seats"), [(1, [0] * 6), (4, [0, 0, 1, 1, 2, 3]), (5, [0, 0, 1, 2, 3, 4])])
def test_the_six_are_dealt_in_blocks(players, seats):
    assert [each.player for each in z.Game(on_grid(), players=players).view().survivors.values()] == seats


def test_a_save_keeps_the_edition_and_what_the_tiles_brought(tmp_path):
    mission = on_tiles("9R 5R", printed={"without_crates": ["5R.B"]}, zombies=[{"zone": "e1", "abomination": 1}])
    game = z.Game(mission, seed=1)
    game.save(tmp_path / "game.json")
    loaded = z.Game.load(tmp_path / "game.json")
    assert (loaded.mission, loaded.view()) == (mission, game.view())


@pytest.mark.parametrize(
    "goal",
    [
        {"kind": "kill", "zombie": "abomination"},
        {"kind": "condition", "if": "kills('abomination')"},
        {"kind": "condition", "if": "zombies('abomination') == 0"},
    ],
)
def test_a_goal_to_kill_an_abomination_counts_any_of_the_four(goal):
    team = [{"name": "amy", "hands": ["molotov"]}]
    game = z.Game(on_grid(survivors=team, goals=[goal], zombies=[{"zone": "b", "patient_0": 1}]))
    assert not game.outcome
    game.apply(next(action for action in game.legal_actions() if str(action).startswith("shoot")))
    assert game.outcome.won


def test_wounded_cards_are_judged_by_health_and_by_the_rules_of_the_game():
    mission = on_grid(edition=1, survivors=[{"name": "amy", "health": 4, "hands": ["wounded"] * 2}])
    assert z.Game(mission).view().survivors["amy"].wounds == 2
    with pytest.raises(z.ZombicideError, match="needs wounds_cost_cards"):
        z.Game(mission, rules=z.Rules.second_edition())
