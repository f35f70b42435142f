"""Previews and forecasts say what playing would do."""

import copy
from collections import Counter

import icepool
import pytest
from pytest import approx
from support.games import everything_about, mixed, new_game, play_out
from support.table import OPEN_SHOP, RING, ROAD, SHUT_SHOP, Table, at, riding

import zombicide as z

VAN = [{"name": "van", "kind": "police", "zone": "s1", "drivable": True}]


def hits(dice, accuracy):
    return dice @ icepool.d6.map(lambda face: int(face >= accuracy))


def expected(die):
    return approx({outcome: float(die.probability(outcome)) for outcome in die.outcomes()})


def odds(table, action, of=lambda result: sum(result.kills.values())):
    found = Counter()
    for result in table.game.preview(action).results:
        found[of(result)] += result.probability
    return dict(found)


def price(table, action):
    found = table.game.preview(action)
    return found.cost, found.free_action, found.noise


def test_cost_and_noise():
    table = Table(SHUT_SHOP, ann=at("s1", "fire_axe pistol", skills="free_move free_melee"), zombies={"s1": "2W"})
    assert price(table, "move s2") == (2, "free_move", 0)
    assert price(table, "melee fire_axe") == (0, "free_melee", 0)
    assert price(table, "shoot s1 pistol") == price(table, "open shop") == price(table, "noise") == (1, None, 1)
    assert price(table, "pass") == (0, None, 0)
    assert table.game.preview("move s2").results == ()
    assert str(table.game.preview("move s2")) == "+1 free Move Action and 2 actions"
    assert str(table.game.preview("shoot s1 pistol")) == "1 action, noisy, 50% to kill (0.5 on average)"


def test_an_illegal_action_has_no_preview():
    with pytest.raises(z.IllegalAction) as caught:
        Table(OPEN_SHOP, ann=at("s1")).game.preview("search")
    assert caught.value.code == "not_a_room"


def test_a_chainsaw_kills_two_or_more_with_the_published_odds():
    found = odds(Table(ROAD, ann=at("s1", "chainsaw"), zombies={"s1": "2W"}), "melee chainsaw")
    assert found[2] == approx(131 / 243)


def test_ranged_hits_follow_the_priority():
    table = Table(ROAD, ann=at("s1", "sub_mg sub_mg"), bob=at("s2"), zombies={"s2": "2W 1F 3R"})
    toll = hits(6, 5).map(lambda n: (min(n, 2), min(max(n - 2, 0), 2), 0))
    found = odds(
        table, "shoot s2 both", lambda r: (r.wounds.get("bob", 0), r.kills.get("walker", 0), "runner" in r.kills)
    )
    assert found == expected(toll)


def test_two_weapons_deal_their_hits_to_the_toughest_first():
    table = Table(ROAD, ann=at("s1", "katana fire_axe"), zombies={"s1": "3W 1R 1F"})
    toll = icepool.map(lambda blade, axe: (axe, min(blade, 1), max(blade - 1, 0)), hits(2, 4), hits(1, 4))
    found = odds(table, "melee both", lambda r: tuple(r.kills.get(kind, 0) for kind in ("fatty", "runner", "walker")))
    assert found == expected(toll)


@pytest.mark.parametrize(("ammo", "rerolls"), [("", 1), ("light_ammo", 2), ("light_ammo light_ammo", 3)])
def test_dice_are_rerolled_when_that_pays(ammo, rerolls):
    table = Table(
        ROAD, ann=at("s1", "pistol pistol", ammo, "lucky extra_die_ranged extra_die_combat"), zombies={"s2": "4W"}
    )
    once = best = hits(6, 4).map(lambda n: min(n, 4))
    for _ in range(rerolls):
        best = once.map({n: best for n in once.outcomes() if n < best.mean()})
    assert odds(table, "shoot s2 both") == expected(best)
    assert table.game.preview("shoot s2 both").expected_kills == approx(float(best.mean()))


def test_hits_on_a_friend_are_rerolled_and_never_blocked():
    table = Table(ROAD, ann=at("s1", "sub_mg", "", "lucky"), bob=at("s2", "", "goalie_mask"), zombies={"s2": "1W"})
    wounds = hits(3, 5).map({1: hits(3, 5), 2: hits(3, 5)}).map(lambda n: min(n, 2))
    assert odds(table, "shoot s2 sub_mg", lambda result: result.wounds.get("bob", 0)) == expected(wounds)


def test_the_answers_inside_an_attack_have_previews_too():
    table = Table(ROAD, ann=at("s1", "pistol pistol", "light_ammo", "trick_shot"), zombies={"s1": "1W", "s2": "1W"})
    assert odds(table, "shoot s2 both") == approx({0: 1 / 16, 1: 15 / 16})
    table.play("shoot s2 both")
    assert odds(table, "aim s1")[2] == approx(1 / 4 + 1 / 16)
    table.play("aim s1, hits 1, hits 0")
    assert odds(table, "done") == {1: 1}
    assert odds(table, "reroll") == expected(hits(2, 4))


def test_a_drive_runs_over_both_zones_and_stops():
    table = Table(
        ROAD, ann=riding("van", "driver"), bob=at("s2"), cars=VAN, zombies={"s1": "2W", "s2": "1W 2R 1F", "s3": "4W"}
    )
    assert odds(table, "drive s2") == expected(hits(5, 4))
    assert table.game.preview("drive s2").expected_wounds == approx(1 / 2)
    table.play("drive s2, hits 0, hits 0, hits 0, hits 0")
    assert odds(table, "drive s3") == expected(hits(4, 4))
    assert price(table, "drive s3") == (0, None, 0)


def test_a_molotov_kills_friends_outright():
    table = Table(ROAD, ann=at("s1", "molotov"), bob=at("s2"), cat=at("s2", "", "wounded"), zombies={"s2": "2W 1A"})
    (result,) = table.game.preview("shoot s2 molotov").results
    assert (result.wounds, result.deaths) == ({"bob": 2, "cat": 1}, ("bob", "cat"))
    assert str(result) == "100%: kills 2 Walkers, kills 1 Abomination, kills Bob, kills Cat"


def test_hits_that_the_abomination_survives_are_counted():
    table = Table(
        ROAD, ann=at("s1", "chainsaw", skills="extra_damage_melee"), zombies={"s1": "1A"}, rules={"abomination_hits": 9}
    )
    assert odds(table, "melee chainsaw", lambda result: result.abomination_hits) == expected(hits(5, 5))


def test_the_bites_after_a_last_action_are_not_its_wounds():
    table = Table(ROAD, ann=at("s1", "pan"), zombies={"s1": "3W"}).play("noise, noise")
    assert odds(table, "melee pan") == expected(hits(1, 6))
    assert table.game.preview("melee pan").expected_wounds == 0


def test_a_win_ends_the_attack():
    goals = [{"kind": "kill", "count": 1}]
    table = Table(ROAD, ann=riding("van", "driver"), cars=VAN, zombies={"s1": "1W", "s2": "1W"}, goals=goals)
    assert odds(table, "drive s2") == approx({0: 1 / 4, 1: 3 / 4})


@pytest.mark.parametrize("limit", ["_MOST_PLAYS", "_MOST_RESULTS"])
def test_an_attack_with_too_many_endings_is_refused(monkeypatch, limit):
    monkeypatch.setattr(f"zombicide._board.odds.{limit}", 20)
    table = Table(ROAD, ann=riding("van", "driver"), cars=VAN, zombies={"s2": "20W 10R"})
    with pytest.raises(z.ZombicideError, match="'drive s2' can end in too many ways"):
        table.game.preview("drive s2")


@pytest.mark.parametrize("which", [*range(8), *mixed(4)])
def test_previews_agree_with_play_and_change_nothing(which):
    for game in play_out(new_game(which, chance="auto", max_rounds=3)):
        before, blind = everything_about(game), z.Game.from_state(game.state.determinize(0, 1))
        for action in game.legal_actions():
            found = game.preview(action)
            assert found == blind.preview(action)
            assert not found.results or sum(result.probability for result in found.results) == approx(1)
            if found.cost or found.noise:
                events = copy.copy(game).apply(action)
                left = next(event.actions_left for event in events if event.kind == "actions_counted")
                assert found.cost == game.view().survivors[game.view().active].actions_left - left
                assert found.noise == sum(event.kind == "noise_made" for event in events)
        assert str(game.forecast())
        assert everything_about(game) == before


def test_a_forecast_tells_who_is_bitten_and_who_goes_where():
    table = Table(
        ROAD, ann=at("s1", "", "wounded"), bob=at("s1", skills="tough"), zombies={"s1": "2W", "s2": "1R", "s4": "1F"}
    )
    forecast = table.game.forecast()
    assert [(bite.step, bite.zone, bite.survivors) for bite in forecast.bites] == [
        (1, "s1", ("bob", "bob")),
        (2, "s1", ("ann",)),
    ]
    assert (forecast.wounds, forecast.deaths) == ({"bob": 1, "ann": 1}, ("ann",))
    assert str(forecast).splitlines() == [
        "2 bites in s1: Bob",
        "1 Runner from s2 to s1",
        "1 Fatty from s4 to s3",
        "1 bite in s1: Ann",
        "Ann dies",
    ]


def test_a_forecast_splits_groups_and_steers_the_abomination():
    game = Table(RING, ann=at("nw"), zombies={"se": "1W 1A"}).game
    moves = [(move.zombie, move.zone, move.added) for move in game.forecast().moves]
    assert moves == [("walker", "e", 0), ("walker", "s", 1), ("abomination", game.routes("se")[0], 0)]


@pytest.mark.parametrize("which", range(20))
def test_a_forecast_is_what_then_happens(which):
    def moves(events):
        return [(each.origin, each.zone, each.zombie, each.count) for each in events]

    for game in play_out(new_game(which, chance="manual")):
        if game.why_not("pass") is None:
            twin = copy.copy(game)
            events = twin.apply("pass")
            if any(event.kind == "zombies_phase_began" for event in events):
                # Play may stop early to ask, and spawning follows it.
                kinds = [event.kind for event in events] + ["zombie_card_drawn"]
                came = moves(e for e in events[: kinds.index("zombie_card_drawn")] if e.kind == "zombies_moved")
                foreseen = moves(game.forecast().moves)
                assert came == foreseen[: len(came)]
                assert came == foreseen or twin.prompt.kind in ("wound", "block", "discard", "steer")
    assert str(game.forecast()) == "No zombie would bite or move."
