"""What a screen asks, so that it need not know a rule."""

import copy
import random

import pytest
from support.games import MISSIONS, mixed, new_game, play_out, scripted
from support.second_table import Second
from support.table import OPEN_SHOP, RING, ROAD, SHUT_SHOP, Table, at, do, grid, riding, trigger

import zombicide as z
from zombicide import eaten
from zombicide.ai import HeuristicAgent, MCTSAgent, RandomAgent


def costs(table):
    return {zone: path.cost for zone, path in table.game.reach().items()}


def test_reach_pays_for_zombies_and_stops_at_doors():
    assert costs(Table(ROAD, ann=at("s1"))) == {"s2": 1, "s3": 2, "s4": 3}
    assert costs(Table(ROAD, ann=at("s1"), zombies={"s2": "1W"})) == {"s2": 1, "s3": 3}
    assert costs(Table(ROAD, ann=at("s1", skills="slippery free_move"), zombies={"s2": "9W"})) == {
        "s2": 0, "s3": 1, "s4": 2, "s5": 3
    }  # fmt: skip
    assert costs(Table(SHUT_SHOP, ann=at("s1", "crowbar"))) == {"s2": 1, "s3": 2}


def test_reach_goes_round_zombies_where_that_is_cheaper():
    path = Table(RING, ann=at("nw", skills="extra_action"), zombies={"n": "1W"}).game.reach()["se"]
    assert (path.zones, path.cost, str(path)) == (("w", "sw", "s", "se"), 4, "Walk to se (4 actions)")


def test_a_long_move_names_the_zones_that_it_passed():
    table = Table(ROAD, ann=at("s1", skills="two_zones_per_move"))
    path = table.game.reach()["s5"]
    assert (list(map(str, path.actions)), path.zones) == (["move s3", "move s5"], ("s2", "s3", "s4", "s5"))
    (moved,) = table.play("move s3").told("survivor_moved")
    assert (moved.via, str(moved)) == (("s2",), "Ann moves through s2 to s3.")


def cheapest_walks(game, spent=0, found=None):
    """By trying every sequence of moves."""
    found = {} if found is None else found
    for move in (each for each in game.legal_actions() if each.kind == "move"):
        cost, walker = spent + game.preview(move).cost, copy.copy(game)
        found[move.zone] = min(cost, found.get(move.zone, cost))
        if not any(event.kind == "turn_ended" for event in walker.apply(move)):
            cheapest_walks(walker, cost, found)
    return found


@pytest.mark.parametrize("zombies", [{"s3": "1W"}, {"s2": "1W", "s4": "3W"}, {"s1": "1W", "s3": "2W"}])
@pytest.mark.parametrize(
    "survivor",
    [
        {"ann": at("s1", skills="sprint extra_action")},
        {"ann": at("s1", skills="free_move free_move extra_zone_per_move")},
        {"lili": at("s1", skills="sprint")},
    ],
)
def test_reach_keeps_a_skill_for_where_it_helps(survivor, zombies):
    table = Second(grid("s1 s2 s3 s4 s5 s6 s7 s8"), **survivor, zombies=zombies)
    assert costs(table) == {zone: cost for zone, cost in cheapest_walks(table.game).items() if zone != "s1"}


def test_reach_is_empty_in_a_car_and_at_other_prompts():
    van = [{"name": "van", "kind": "police", "zone": "s1"}]
    assert Table(ROAD, ann=riding("van", "driver"), cars=van).game.reach() == {}
    assert Table(ROAD, ann=at("s1", "pan"), zombies={"s1": "1W"}).play("melee pan").game.reach() == {}


def test_a_path_ends_where_a_trigger_takes_over():
    trap = trigger(do("zone_entered", zones=["s2"]), do("place_survivor", zone="s6"))
    assert costs(Table(ROAD, ann=at("s1"), triggers=[trap])) == {"s2": 1}


@pytest.mark.parametrize("which", [*MISSIONS[:17], "downtown", *mixed(8), *scripted(8)])
def test_every_path_can_be_walked_and_every_attack_rolls_as_said(which):
    rng = random.Random(0)
    for game in play_out(new_game(which, chance="manual", max_rounds=3)):
        if game.is_over or game.prompt.kind != "action":
            continue
        name, reach, legal = game.prompt.survivor, game.reach(), game.legal_actions()
        assert {action.zone for action in legal if action.kind == "move"} <= set(reach)
        for zone in rng.sample(list(reach), min(len(reach), 2)):
            walker, cost = copy.copy(game), 0
            for action in reach[zone].actions:
                cost += walker.preview(action).cost
                walker.apply(action)
            assert (action.zone, cost) == (zone, reach[zone].cost)
        options = {(option.weapon, option.ranged): option for option in game.attacks(name)}
        for action in (each for each in legal if each.kind in ("melee", "shoot")):
            option, attacker = options[action.weapon, action.kind == "shoot"], copy.copy(game)
            attacker.apply(action)
            assert not option.empty
            if not option.kills_all and attacker.prompt and attacker.prompt.kind == "roll":
                first, prompt = (option.rolls or [option])[0], attacker.prompt
                assert (prompt.dice, prompt.accuracy, prompt.damage) == (first.dice, first.accuracy, first.damage)


def test_attacks_count_skills_pairs_and_ammo():
    skills = "extra_die_ranged roll_bonus_ranged extra_range lucky"
    table = Table(ROAD, ann=at("s1", "pistol pistol", "light_ammo", skills), bob=at("s1", "fire_axe molotov"))
    figures = {each.weapon: (each.dice, each.accuracy, each.range, each.rerolls) for each in table.game.attacks("Ann")}
    assert figures == {"pistol": (2, 3, (0, 2), 2), "both": (4, 3, (0, 2), 2)}
    axe, molotov = table.game.attacks("bob")
    assert (axe.ranged, axe.damage, molotov.kills_all) == (False, 2, True)
    assert str(axe) == "Fire Axe. Melee: 1 die that hits on 4+, for 2 damage."
    with pytest.raises(z.ZombicideError, match="unknown survivor 'bib'"):
        table.game.attacks("bib")


def test_a_view_has_the_size_of_the_reserve_and_what_is_used():
    table = Table(OPEN_SHOP, ann=at("shop", skills="hoard"), bob=at("shop"), deck={"water": 2})
    assert (table["ann"].reserve_size, table["bob"].reserve_size, table["ann"].used) == (4, 3, [])
    assert table.play("search")["ann"].used == ["search"]
    assert table.play("pass")["ann"].used == []


@pytest.mark.parametrize("game", [z.Game("downtown", players=2, seed=1), eaten.Game(3, seed=1)])
def test_only_the_seat_that_is_asked_has_legal_actions(game):
    for seat in range(game.players):
        assert game.legal_actions(player=seat) == (game.legal_actions() if seat == game.prompt.player else ())
    with pytest.raises(z.ZombicideError, match="player must be a seat"):
        game.legal_actions(player=7)


@pytest.mark.parametrize("agent", [RandomAgent(seed=1), HeuristicAgent(seed=1), MCTSAgent(budget=4, seed=1)])
@pytest.mark.parametrize("which", ["tutorial", "eaten"])
def test_an_agent_plays_a_game_to_its_end(which, agent):
    game = new_game(which, chance="auto", max_rounds=3)
    while not game.is_over:
        seat, before = game.prompt.player, len(game.events())
        assert game.play(agent, player=seat) == game.events(before, seat)
    with pytest.raises(z.IllegalAction, match="the game is over"):
        game.play(agent)


def test_play_shows_an_agent_no_secret_and_refuses_what_is_no_agent():
    class Peeker:
        def choose(self, state):
            keys.append(state.key())
            return state.legal_ids()[0]

    game, keys = eaten.Game(players=3, seed=1), []
    real = game.state.key()
    game.play(Peeker())
    assert keys != [real]
    for wrong in "heuristic", HeuristicAgent:
        with pytest.raises(z.ZombicideError, match="expected an agent"):
            game.play(wrong)
    with pytest.raises(z.IllegalAction, match="chance is to act"):
        eaten.Game(chance="manual").play(RandomAgent())


def test_a_board_lists_its_tiles_and_buildings():
    board = z.Mission.from_dict({"start": "b3", "board": {"tiles": "5D 7B:90"}}).board
    assert [(tile.face, tile.column, tile.row, tile.turn) for tile in board.tiles] == [
        ("5D", 0, 0, 0),
        ("7B", 1, 0, 90),
    ]
    assert board.to_dict()["tiles"][1]["rectangle"] == [100, 0, 200, 100]
    layout = grid("a b c d s", rooms="a b c d", openings="a-b", closed="b-c d-s", opened="c-d")
    board = Table(layout, ann=at("s")).game.mission.board
    assert (board.tiles, board.buildings) == ((), (("a", "b"), ("c", "d")))
