"""The odds of a mission's own actions and choices."""

from collections import Counter

import pytest
from support.table import ROAD, Table, at, do, trigger

import zombicide as z


def table(*effects, **keys):
    keys = {"ann": at("s1"), "variables": {"n": 0, "cold": {"each": "survivor"}}} | keys
    return Table(ROAD, actions=[{"name": "go", "effects": list(effects)}], **keys)


def put(value, variable="n", **keys):
    return do("set", variable=variable, value=value, **keys)


def values(preview, owner=None):
    return pytest.approx({each.value: each.probability for each in preview.variables if each.owner == owner})


def kills(preview):
    odds = Counter()
    for result in preview.results:
        odds[sum(result.kills.values())] += result.probability
    return pytest.approx(dict(odds))


def test_a_variable_ends_at_the_last_value_that_is_set():
    preview = table(put("roll(3)"), put("n + 10", **{"if": "roll(2) == 1"})).game.preview("use go")
    assert values(preview) == dict.fromkeys([1, 2, 3, 11, 12, 13], 1 / 6)
    assert (preview.results, str(preview.variables[0])) == ((), "17%: N: 1")


def test_the_odds_of_no_change_are_given_too():
    assert values(table(put(5, **{"if": "roll(4) == 1"})).game.preview("use go")) == {0: 3 / 4, 5: 1 / 4}
    assert table(put(5), put(0)).game.preview("use go").variables == ()


def test_a_random_pick_gives_each_owner_its_odds():
    pick = do("pick", of="survivors", random=True, effects=[put(-1, "cold")])
    preview = table(pick, bob=at("s2")).game.preview("use go")
    assert values(preview, "ann") == values(preview, "bob").expected == {-1: 0.5, 0: 0.5}


def test_a_blast_behind_a_die_and_a_pick():
    pick = do("pick", of="zones", random=True, where="zombies(here)", effects=[do("blast")], **{"if": "roll(3) > 1"})
    preview = table(pick, zombies={"s3": "2W", "s4": "1F"}, bob=at("s4")).game.preview("use go")
    assert kills(preview) == {0: 1 / 3, 1: 1 / 3, 2: 1 / 3}
    assert [result.deaths for result in preview.results] == [(), ("bob",), ()]


def test_the_effects_after_an_attack_know_what_it_did():
    preview = table(do("attack", weapon="pistol", zone="s5"), put("zombies('s5') + 1"), zombies={"s5": "1W"}).game
    preview = preview.preview("use go")
    assert (kills(preview), values(preview)) == ({0: 0.5, 1: 0.5}, {1: 0.5, 2: 0.5})


def test_it_stops_at_the_players_choice_whose_answers_have_their_own_odds():
    options = [{"name": "boom", "effects": [do("blast", zone="s3")]}, {"name": "wait", "effects": [put("roll(2)")]}]
    game = table(do("choose", options=options), put("n + 1"), zombies={"s3": "2W"}).game
    assert (game.preview("use go").results, game.preview("use go").variables) == ((), ())
    game.apply("use go")
    assert (kills(game.preview("choose boom")), values(game.preview("choose boom"))) == ({2: 1}, {1: 1})
    assert values(game.preview("choose wait")) == {2: 0.5, 3: 0.5}


def test_it_goes_through_cards_to_a_variable():
    game = table(do("draw"), put("holds('rice')"), deck={"rice": 1, "water": 3}).game
    assert values(game.preview("use go")) == {0: 3 / 4, 1: 1 / 4}


def test_an_objective_with_dice():
    game = table(objectives=[{"zone": "s1", "effects": [put("roll(2)")]}]).game
    assert values(game.preview("objective")) == {1: 0.5, 2: 0.5}


def test_it_stops_at_triggers():
    killed = trigger(do("zombie_killed"), put(7), do("wound"))
    game = table(do("blast", zone="s2"), triggers=[killed], ann=at("s1", "pistol"), zombies={"s2": "1W"}).game
    for action in "use go", "shoot s2 pistol":
        preview = game.preview(action)
        assert (preview.expected_kills > 0, preview.expected_wounds, preview.variables) == (True, 0, ())


def test_a_choice_between_turns_leaves_the_zombies_bites_out():
    ask = do("choose", options=[{"name": "a", "effects": [put(1)]}, {"name": "b"}])
    game = table(triggers=[trigger(do("players_phase_ended"), ask)], zombies={"s1": "1W"}).play("pass").game
    preview = game.preview("choose a")
    assert (preview.results, values(preview)) == ((), {1: 1})


def test_it_betrays_no_die_and_changes_nothing():
    mission = table(put("roll(6)")).game.mission
    games = [z.Game(mission, seed=seed) for seed in range(4)]
    saves = [game.dumps() for game in games]
    assert len({game.preview("use go") for game in games}) == 1
    assert [game.dumps() for game in games] == saves


def test_a_shortage_does_not_end_the_effects():
    effects = do("place_zombies", zone="s6", runner=3), put(1), do("wound")
    preview = table(*effects, supply={"runner": 2}).game.preview("use go")
    assert (values(preview), preview.expected_wounds) == ({1: 1}, 1)


def test_the_noise_of_an_effect_is_what_it_adds():
    noisy = table(do("set_noise", zone="here", tokens=3)).play("noise")
    assert noisy.game.preview("use go").noise == 2


def test_an_objective_that_wounds_says_so():
    game = table(objectives=[{"zone": "s1", "effects": [do("wound", count=2)]}]).game
    assert game.preview("objective").expected_wounds == 2
    assert "objective: 100% to die" in z.render.describe(game)


def test_the_choices_show_what_a_restriction_costs():
    keys = {"ann": at("s1", "pistol"), "zombies": {"s2": "1W"}, "restrictions": [{"on": ["shoot", "noise"], "cost": 1}]}
    choices = z.render.describe(table(**keys).game).splitlines()
    assert {"shoot s2 pistol: 50% to kill, 2 actions, noisy", "noise: 2 actions"} <= set(choices)


def test_a_variable_that_starts_false_is_written_back_as_it_was():
    mission = table(variables={"lit": {"value": False, "title": "Lamp"}}).game.mission
    assert z.Mission.loads(mission.dumps()) == mission
