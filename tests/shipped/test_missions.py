"""The missions that ship: each is sound, can be won, and is not won by accident."""

import pickle
import typing
from pathlib import Path

import pytest
import tomli
from support.wander import wander

import zombicide as z
from zombicide.content import PACKS, Content
from zombicide.missions import effects, goals, scenario

NAMES = z.mission_names()
MISSIONS = [z.Mission.load(name) for name in NAMES]
each_mission = pytest.mark.parametrize("name", NAMES)


def random_wins(name, players, games):
    states = [z.Game(name, players=players, seed=seed, max_rounds=50).state for seed in range(games)]
    for state in states:
        state.rollout()
    return sum(state.returns()[0] for state in states)


def test_twenty_three_are_our_own_from_two_tiles_to_nine():
    own = [mission for mission in MISSIONS if not mission.source]
    sizes = [len(mission.board.tiles) for mission in own if mission.board.tiles]
    assert (len({mission.name for mission in own}), min(sizes), max(sizes)) == (23, 2, 9)


def test_the_rulebooks_eleven_have_their_printed_difficulties_and_teams():
    printed = {
        each.number: (each.difficulty, len([s for s in z.Game(each, seed=1).view().survivors.values() if s.zone]))
        for each in MISSIONS
        if each.source == "Season 1 rulebook" and each.rules == z.Rules.rulebook()
    }
    assert printed == {
        0: ("tutorial", 4), 1: ("hard", 4), 2: ("medium", 4), 3: ("medium", 4), 4: ("medium", 4), 5: ("hard", 6),
        6: ("hard", 6), 7: ("easy", 6), 8: ("hard", 6), 9: ("medium", 1), 10: ("hard", 4),
    }  # fmt: skip


@pytest.mark.parametrize(("players", "seats"), [(1, [0] * 6), (4, [0, 0, 1, 1, 2, 3]), (5, [0, 0, 1, 2, 3, 4])])
def test_the_printed_team_is_shared_out_however_few_play(players, seats):
    assert [each.player for each in z.Game("big_w", players=players).view().survivors.values()] == seats
    assert len(z.Game("big_w", survivors=["amy", "ned"]).view().survivors) == 2


@each_mission
def test_it_has_no_warning_and_no_zone_cut_off(name):
    mission = z.Mission.load(name)
    reached = [mission.start]
    for zone in reached:
        reached += [beyond for beyond in mission.board.zones[zone].neighbors if beyond not in reached]
    assert (mission.warnings, set(reached)) == ((), set(mission.board.zones))


@pytest.mark.parametrize("name", [name for name in NAMES if name != "downtown"])
def test_the_briefing_has_two_lines(name):
    assert len(z.Mission.load(name).briefing.splitlines()) == 2


@each_mission
def test_every_number_of_players_can_start(name):
    for players in range(1, z.Mission.load(name).max_players + 1):
        view = z.Game(name, players=players, seed=players).view()
        assert {each.player for each in view.survivors.values() if each.zone} == set(range(players))
        met = [each for each in view.goals + view.losses if each.done == each.needed]
        assert len(met) == (name == "drive_by_shooting")  # whose team starts in one of the zones where it must end


@each_mission
def test_a_recorded_win(name):
    """A recording holds every roll and draw, so it does not depend on the generator."""
    record = tomli.loads((Path(__file__).with_name("wins") / f"{name}.toml").read_text(encoding="utf-8"))
    game = z.Game(name, players=record["players"], seed=record["seed"], chance="manual")
    for step, action in enumerate(record["actions"].strip(",\n").split(",")):
        game.apply(action.strip())
        if step % 20 == 0:  # Loading a pickle checks the invariants, here in places that random play never reaches.
            assert pickle.loads(pickle.dumps(game.state)).key() == game.state.key()
    assert (game.outcome.reason, game.view().round) == ("goals_met", record["rounds"])


@each_mission
def test_random_play_keeps_the_position_sound(name):
    wander(z.Game(name, players=2, seed=1), steps=60)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "tutorial"])
def test_random_play_does_not_win(name):
    assert random_wins(name, players=1, games=50) + random_wins(name, players=3, games=50) == 0


def test_random_play_wins_the_tutorial_now_and_then():
    """A learner must stumble on a win, and have much to gain."""
    assert 3 <= random_wins("tutorial", players=1, games=300) <= 45


def test_they_use_every_kind_of_goal_and_loss_that_needs_no_expression():
    for key, union in ("goals", goals.Goal), ("losses", goals.Loss):
        used = {type(each) for mission in MISSIONS for each in getattr(mission, key)}
        assert used | {goals.Condition} == set(typing.get_args(union))


def test_they_use_at_least_half_the_basic_kinds_of_effect():
    """The kinds that only special rules need are played in tests/published."""
    used = {type(effect) for mission in MISSIONS for effect in scenario.effects(mission)}
    basic = {kind for kind in typing.get_args(effects.PlainEffect) if kind.__module__ == effects.__name__}
    assert len(used & basic) >= len(basic) / 2


def test_their_triggers_wait_for_rounds_doors_zones_cards_and_objectives():
    used = {trigger.when.kind for mission in MISSIONS for trigger in mission.triggers}
    assert used >= {"round", "door_opened", "zone_entered", "zone_burned", "item_found", "item_lost", "objective_taken"}


MECHANISMS = {
    "a hole in the map": lambda m: m.board.tiles and "." in m.to_dict()["board"]["tiles"].split(),
    "a short zombie deck": lambda m: len(m.zombie_deck) < 42,
    "cards on top of the deck": lambda m: m.top_cards,
    "zombies in place": lambda m: m.zombies,
    "a door open at setup": lambda m: any(door.open for door in m.doors),
    "locked doors": lambda m: any(door.locked_by for door in m.doors),
    "linked doors": lambda m: any(door.link for door in m.doors),
    "explored buildings": lambda m: m.explored,
    "a zone that cannot be searched": lambda m: m.no_search,
    "a drivable car": lambda m: any(car.drivable for car in m.cars),
    "a parked car": lambda m: any(not car.drivable for car in m.cars),
    "an indoor spawn zone": lambda m: any(m.board.zones[spawn.zone].kind == "room" for spawn in m.spawns),
    "a spawn zone that starts late": lambda m: any(spawn.started_by for spawn in m.spawns),
    "permanent noise": lambda m: any(noise.permanent for noise in m.noise),
    "face-down objectives": lambda m: any(token.face_down for token in m.objectives),
    "one survivor a player": lambda m: m.survivors_per_player == 1,
    "escape with cargo": lambda m: any(getattr(goal, "carrying", None) for goal in m.goals),
    "escape with the whole team": lambda m: goals.Escape(survivors="all") in m.goals,
    "a head count by players": lambda m: any(isinstance(getattr(goal, "survivors", 1), tuple) for goal in m.goals),
    "the Abomination as a goal": lambda m: goals.Kill(zombie="abomination") in m.goals,
    "an item that gives a skill": lambda m: any(m.content.items[name].gives for name in m.equipment_deck),
    "story text": lambda m: any(isinstance(effect, effects.Tell) for effect in scenario.effects(m)),
    "a trigger that repeats": lambda m: any(trigger.repeats for trigger in m.triggers),
    "cards in zones": lambda m: m.lying,
    "a passage": lambda m: m.board.passages,
    "a door that an effect unlocks": lambda m: any(door.locked for door in m.doors),
    "a spawn zone that an effect starts": lambda m: any(not spawn.active for spawn in m.spawns),
    "a zone's own deck": lambda m: m.zone_decks,
    "escape by car": lambda m: any(isinstance(goal, goals.Escape) and goal.in_cars for goal in m.goals),
    **{f"custom {sort}": lambda m, sort=sort: m.to_dict()["content"][sort] for sort in Content.__struct_fields__},
    **{f"the pack {name}": lambda m, name=name: name in m.packs for name in PACKS},
}


@pytest.mark.parametrize("mechanism", MECHANISMS)
def test_some_mission_uses(mechanism):
    assert 0 < sum(bool(MECHANISMS[mechanism](mission)) for mission in MISSIONS) < len(MISSIONS)
