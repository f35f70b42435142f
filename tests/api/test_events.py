"""The view before, with the events played onto it, is the view after. A screen needs nothing else."""

import random
from collections import Counter

import pytest
from support.following import follow
from support.games import MISSIONS, lively_choice, mission_of, mixed, new_game
from support.table import ROAD, Table, at, do, riding, trigger

import zombicide as z


def at_random(game, seed):
    rng = random.Random(seed)
    while not game.is_over:
        yield lively_choice(game, rng)


@pytest.mark.parametrize("which", [*MISSIONS, *range(16, 45), *mixed(30)])
def test_the_events_lead_from_view_to_view(which):
    game = new_game(which)
    assert follow(game, at_random(game, 0))["game_ended"] == 1


def test_they_do_so_through_the_rarer_mechanisms():
    mission = mission_of("everything").replace(zombies=[{"zone": "s4", "walker": 1}], losses=None)
    kinds = Counter()
    for seed in range(15):
        game = z.Game(mission, seed=seed, max_rounds=8)
        kinds += follow(game, at_random(game, seed))
    assert {"survivor_joined", "door_unlocked", "spawn_started", "spawn_neutralized", "zombies_left"} <= set(kinds)


def test_they_do_so_for_cargo_and_a_wounded_abomination():
    table = Table(
        ROAD,
        ann=riding("van", "driver", "molotov fire_axe", "water", "extra_action extra_damage_melee"),
        cars=[{"name": "van", "kind": "police", "zone": "s1"}],
        zombies={"s1": "1A"},
        goals=[{"kind": "load_cars", "items": ["water", "rice"], "count": 2}],
        rules={"abomination_hits": 3},
    )
    moves = ["load van water", "unload van water", "melee fire_axe", "hits 1", "shoot s1 molotov"]
    assert {"cargo_moved", "abomination_hit", "exploded"} <= set(follow(table.game, moves))


def test_the_story_is_all_that_apply_returned():
    game = z.Game("downtown", seed=3, max_rounds=3)
    story = list(game.events())
    for action in at_random(game, 3):
        before = len(story)
        story += game.apply(action)
        assert game.events(before) == tuple(story[before:])
    assert game.events() == game.events(player=0) == tuple(story)


def test_a_roll_shows_its_faces():
    mission = Table(ROAD, ann=at("s1", "chainsaw"), zombies={"s1": "9W"}).game.mission
    (roll,) = [event for event in z.Game(mission, seed=1).apply("melee chainsaw") if event.kind == "dice_rolled"]
    assert len(roll.faces) == 5
    assert roll.hits == sum(face >= 5 for face in roll.faces)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (z.events.CardDrawn("amy", "fire_axe", "deck"), "Amy finds a Fire Axe."),
        (z.events.CardDrawn("amy", "uzi", "deck"), "Amy finds an Uzi."),
        (z.events.CardDrawn("amy", "light_ammo", "deck"), "Amy finds Plenty of Ammo (light)."),
        (z.events.CarMoved("police", "a1", "a2"), "The Police Car moves to a2."),
        (z.events.CarMoved("taxi_2", "a1", "a2"), "Taxi 2 moves to a2."),
        (z.events.SeatChanged("amy", "the_beast", "driver"), "Amy takes the wheel of The Beast."),
        (
            z.events.DiceRolled("amy", "shotgun", "a1", 2, 4, 1, (6, 3)),
            "Amy attacks a1 with the Shotgun and rolls 6 and 3, needing 4+. 1 hit.",
        ),
        (
            z.events.DiceRolled("amy", "pan", "a1", 1, 6, 0, ()),
            "Amy attacks a1 with the Pan and rolls 1 die, needing 6+. A miss.",
        ),
    ],
)
def test_an_event_reads_as_a_sentence(event, sentence):
    assert str(event) == sentence


def test_a_view_refuses_what_does_not_follow_from_it():
    view = z.Game("tutorial", seed=1).view()
    for wrong in "move a1", z.events.SurvivorMoved, z.eaten.Game(seed=1).events()[0]:
        with pytest.raises(z.ZombicideError, match="expected an event of this game"):
            view.after(wrong)
    for stranger in z.events.SurvivorMoved("zed", "a", "b", ()), z.events.ZombiesKilled("amy", "a1", "fatty", 9):
        with pytest.raises(z.ZombicideError, match="does not follow from this view"):
            view.after(stranger)


def test_they_do_so_when_a_trigger_restarts_a_spawn_zone_at_once():
    restart = trigger(do("neutralize_spawns"), do("set_spawn", zone="s1", active=True))
    goals = [do("neutralize_spawns"), do("survive", rounds=9)]
    table = Table(ROAD, ann=at("s1"), spawns="s1", goals=goals, triggers=[restart])
    assert follow(table.game, ["neutralize"])["spawn_started"] == 1
