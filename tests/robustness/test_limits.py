"""Games at every stated limit play, save and keep their invariants. The soak plays them at length."""

import random
from collections import Counter

import pytest
from fuzz import limits, soak
from support.table import ROAD, Table, at

import zombicide as z
from zombicide import saves
from zombicide.content import SKILLS


def test_the_city_stands_at_every_limit():
    mission = z.Mission.from_dict(limits.city(random.Random(0)))
    parts = ("survivors", "doors", "cars", "objectives", "spawns", "manholes", "zombie_deck", "goals", "losses")
    assert [len(getattr(mission, part)) for part in parts] == [12, 256, 8, 32, 32, 64, 255, 16, 16]
    assert (len(mission.board.zones), len(mission.content.items)) == (512, 64)
    assert sum(mission.equipment_deck.values()) == 255
    assert mission.supply == {"walker": 250, "runner": 250, "fatty": 250, "abomination": 1}
    assert {skill for survivor in mission.survivors for skill in survivor.skills} == set(SKILLS)


@pytest.mark.parametrize("name", [*limits.MISSIONS, "cards"])
def test_a_game_at_the_limits_plays_and_saves(name):
    rng, made = random.Random(1), Counter()
    game = limits.card_game(rng, seed=1) if name == "cards" else limits.board_game(name, rng, seed=1)
    soak.soak(game, rng, 600, made)
    assert made["random"] + made["heuristic"] == 600

    state = game.state
    assert state.rollout("random", 30) == 30
    assert saves.loads(type(game).from_state(state).dumps()).state.key() == state.key()


@pytest.mark.parametrize("chance", ["auto", "manual"])
def test_a_car_rolls_762_dice(chance):
    game = limits.board_game("pile_up", random.Random(0), seed=1, chance=chance)
    events = game.apply_all(["activate hero0", "drive crowd"])
    if chance == "auto":
        assert [len(event.faces) for event in events if event.kind == "dice_rolled"] == [762]
    else:
        assert [str(action) for action in game.legal_actions()] == [f"hits {hits}" for hits in range(763)]
        assert sum(odds for _, odds in game.chance_outcomes()) == pytest.approx(1)


def test_a_survivor_can_have_thousands_of_actions_to_choose_from():
    mission = limits.plaza(random.Random(0))
    mission["survivors"][0] |= {"zone": "plaza", "hands": ["cannon", "mortar"], "skills": ["hoard", "slippery"]}
    mission["rules"] = "default"
    game = z.Game(z.Mission.from_dict(mission), seed=1)
    game.apply("activate hero0")
    assert len(game.legal_actions()) == game.state.mask().sum() > 2000


@pytest.mark.parametrize("games", [soak.board_games, soak.card_games])
def test_the_soak_counts_what_it_plays(games):
    rng = random.Random(0)
    made, sorts, _ = soak.run(games(rng), rng, 500)
    assert made["random"] + made["heuristic"] == sorts.total() == 500


def test_a_turn_with_every_kind_of_action_is_read_within_its_bounds():
    # No byte of this turn is 0, so the checked build notices if its counts are taken for a string.
    skills = "free_move free_search free_melee free_ranged free_combat"
    ann = Table(ROAD, ann=at("s1", skills=skills)).game.view().survivors["ann"]
    assert [ann.actions_left, *ann.free_actions.values()] == [3, 1, 1, 1, 1, 1]
