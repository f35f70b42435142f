"""The generator: its missions are sound, varied, and settled by the seed."""

import os
import subprocess
import sys
from collections import Counter
from typing import get_args

import pytest

import zombicide as z
from zombicide import ai
from zombicide.content import PACKS, STANDARD
from zombicide.missions import generate
from zombicide.missions.generator.difficulty import changed
from zombicide.missions.generator.draws import Draws
from zombicide.missions.generator.layout import distances
from zombicide.missions.goals import Goal, Loss

DIGEST = """
import hashlib, json, tomli
from zombicide.missions import generate
missions = [generate(seed, (1 + seed % 4, 1 + seed % 3), ["dogs", "toxic"][: seed % 3]) for seed in range(-10, 50)]
data = json.dumps([tomli.loads(mission.dumps()) for mission in missions], sort_keys=True)
print(hashlib.sha256(data.encode()).hexdigest()[:16])
"""


@pytest.fixture(scope="module")
def sample():
    return [generate(seed) for seed in range(300)]


@pytest.fixture(scope="module")
def special():
    return [generate(seed, (1 + seed % 3, 1 + seed % 2), special_rules=1 + seed % 8) for seed in range(64)]


def assert_sound(mission):
    assert mission.warnings == ()
    assert z.Mission.loads(mission.dumps()) == mission
    for players in range(1, mission.max_players + 1):
        assert z.Game(mission, players=players, seed=1).outcome is None
    assert 1 <= len(mission.spawns) <= 6


@pytest.mark.parametrize("tiles", [(1, 1), (2, 1), (1, 3), (2, 2), (3, 2), (3, 3)], ids=str)
def test_missions_are_sound(tiles):
    choices = [(), *([name] for name in PACKS), PACKS]
    for number in range(42):
        packs = choices[number % 7]
        mission = generate(1000 * tiles[0] + 100 * tiles[1] + number, tiles, packs)
        assert_sound(mission)
        assert (mission.board.width, mission.board.height) == (100 * tiles[0], 100 * tiles[1])
        assert mission.packs == tuple(packs)


@pytest.mark.parametrize("tiles", [(8, 8), (64, 1), (2, 32)], ids=str)
def test_the_largest_boards_are_sound(tiles):
    assert_sound(generate(1, tiles, PACKS))


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_seed_gives_the_same_mission_everywhere(hash_seed):
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    result = subprocess.run([sys.executable, "-c", DIGEST], env=environment, capture_output=True, text=True, check=True)
    assert result.stdout.strip() == "9e0428e0b9201d38"


def test_each_seed_gives_another_mission_that_names_it(sample):
    assert len({mission.replace(name="x") for mission in (*sample[:40], generate(-1))}) == 41
    assert all(each.name == f"Generated {seed}" and 0 < len(each.briefing) < 600 for seed, each in enumerate(sample))


def test_packs_are_read_in_any_order_and_spelling():
    assert generate(3, [2, 2], iter(["Dogs", "toxic", "dogs"])) == generate(3, (2, 2), ("toxic", "dogs"))


def test_every_goal_loss_and_tile_comes_up(sample, special):
    def kinds(union):
        return {each.__struct_config__.tag for each in get_args(union)}

    assert {goal.kind for mission in sample + special for goal in mission.goals} == kinds(Goal)
    assert {loss.kind for mission in sample + special for loss in mission.losses} == kinds(Loss)
    words = {word for mission in sample for word in mission.to_dict()["board"]["tiles"].split()}
    assert words == {".", *(face + turn for face in STANDARD.tiles for turn in ("", ":90", ":180", ":270"))}
    plots = Counter(tuple(goal.kind for goal in mission.goals) for mission in sample)
    assert plots.most_common(1)[0][0] == ("take_objectives", "escape")


@pytest.mark.parametrize(
    "has",
    [
        lambda m: any(door.locked_by for door in m.doors),
        lambda m: any(door.link for door in m.doors),
        lambda m: any(door.open for door in m.doors),
        lambda m: any(spawn.started_by for spawn in m.spawns),
        lambda m: any(token.face_down for token in m.objectives),
        lambda m: any(token.effects for token in m.objectives),
        lambda m: any(car.drivable for car in m.cars),
        lambda m: any(getattr(goal, "in_cars", False) for goal in m.goals),
        lambda m: any(getattr(goal, "named", ()) for goal in m.goals),
        lambda m: len({survivor.zone for survivor in m.survivors}) > 1,
        lambda m: m.rules == z.Rules.rulebook(),
        lambda m: m.zombies,
        lambda m: m.triggers,
    ],
)
def test_some_missions_have_each_feature_and_many_do_not(sample, has):
    assert 6 <= sum(bool(has(mission)) for mission in sample) <= 200


def test_missions_with_special_rules_are_sound_and_have_every_pattern(special):
    for mission in special:
        assert_sound(mission)
    names = {action.name for mission in special for action in mission.actions}
    assert names == {"power", "plant", "lever", "siren", "radio", "pump", "cache"}
    assert any(mission.exit_conditions for mission in special) and any(mission.restrictions for mission in special)
    assert len({door.condition for mission in special for door in mission.doors} - {None}) == 2


def test_special_rules_leave_the_board_and_the_usual_goals():
    for seed in range(10):
        plain, special = generate(seed), generate(seed, special_rules=8)
        assert special.board.zones.keys() == plain.board.zones.keys()
        assert tuple(goal for goal in special.goals if goal.kind != "condition") == plain.goals
        assert_sound(changed(special, Draws(str(seed)), harder=bool(seed % 2)))


def test_what_special_rules_ask_for_can_be_done(special):
    """Without zombies or a clock, random play gets to each goal that they add."""
    for mission in special[::6]:
        goals = [goal for goal in mission.to_dict()["goals"] if goal["kind"] == "condition"]
        triggers = [each for each in mission.to_dict()["triggers"] if each["effects"][-1]["kind"] != "lose"]
        calm = mission.replace(
            goals=goals,
            losses=None,
            zombies=None,
            triggers=[each for each in triggers if "place_zombies" not in str(each)],
            decks={"zombie": [], "equipment": {}},
            zone_decks=None,
        )
        states = (z.Game(calm, seed=seed, max_rounds=3000).state for seed in range(10))
        assert not goals or any(state.rollout() or state.returns()[0] for state in states)


def test_spawn_zones_are_few_or_many_and_near_or_far(sample):
    nearest = set()
    for mission in sample:
        steps = distances({name: zone.neighbors for name, zone in mission.board.zones.items()}, [mission.start])
        assert len(steps) == len(mission.board.zones)
        nearest.add(min(steps[spawn.zone] for spawn in mission.spawns))
    assert nearest >= set(range(2, 9))
    assert {len(mission.spawns) for mission in sample} == set(range(1, 7))


def test_most_can_be_won_and_some_by_luck(sample):
    def share_won(agent):
        reports = [ai.simulate(each, games=20, agent=agent, seed=1, max_rounds=40, jobs=1) for each in sample[:100]]
        return sum(report.wins > 0 for report in reports) / len(reports)

    assert share_won("heuristic") > 0.6
    assert 0.05 < share_won("random") < 0.4


@pytest.mark.parametrize("harder", [True, False])
def test_changes_move_the_win_rate_and_keep_the_map_and_goals(sample, harder):
    before = after = 0
    for mission in sample[:10]:
        variant, draws = mission, Draws(mission.name)
        for _ in range(12):
            variant = changed(variant, draws, harder=harder)
        assert_sound(variant)
        assert (variant.goals, variant.board.zones) == (mission.goals, mission.board.zones)
        before += ai.simulate(mission, games=40, seed=1, max_rounds=40).wins
        after += ai.simulate(variant, games=40, seed=1, max_rounds=40).wins
    assert (before - after if harder else after - before) > 40


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": "7"}, "seed must be a whole number"),
        ({"seed": None}, "seed must be a whole number"),
        ({"seed": -(10**5000)}, "at most 100 digits"),
        *(({"tiles": bad}, "columns and rows") for bad in (6, "32", (3,), (3, 2, 1), (0, 2), (2.0, 2), (True, 1))),
        ({"tiles": (9, 8)}, "9 by 8 tiles are too many; the limit is 64"),
        ({"tiles": (10**5000, 1)}, "too many"),
        *(({"special_rules": bad}, "from 0 to 8") for bad in (-1, 9, "2", 1.0, None, 10**5000)),
        ({"packs": "dogs"}, "list of names"),
        ({"packs": [3]}, "list of names"),
        ({"packs": ["cats"]}, "unknown pack 'cats'"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(z.ZombicideError, match=message):
        generate(**{"seed": 1} | arguments)


@pytest.mark.parametrize("tiles", [(1, 1), (2, 1), (2, 2), (3, 3)], ids=str)
def test_second_edition_missions_are_sound(tiles):
    for seed in range(25):
        mission = generate(seed, tiles, special_rules=seed % 4, edition=2)
        assert_sound(mission)
        assert mission.edition == 2 and mission.board.dark and z.missions.goals.Deaths() in mission.losses
        faces = mission.to_dict()["board"]["tiles"].replace(".", "").split()
        assert len({face[0] for face in faces}) == len(faces)  # One box can lay it.
        board = {"tiles": mission.to_dict()["board"]["tiles"]}
        printed = z.Mission.from_dict({"edition": 2, "start": mission.start, "board": board})
        assert {frozenset(door.between) for door in printed.doors} <= {frozenset(d.between) for d in mission.doors}


def test_second_edition_missions_use_the_box():
    missions = [generate(seed, edition=2) for seed in range(60)]
    assert any(mission.companions for mission in missions)
    assert any(car.crate for mission in missions for car in mission.cars)
    assert any("Take every crate" in mission.briefing for mission in missions)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"edition": 3}, "1 or 2"), ({"edition": "2"}, "1 or 2"), ({"edition": 2, "packs": ["dogs"]}, "first edition")],
)
def test_a_wrong_edition_is_refused(keys, cause):
    with pytest.raises(z.ZombicideError, match=cause):
        generate(1, **keys)


def test_no_easier_variant_lifts_the_second_editions_defeat_at_the_first_death():
    for seed in range(12):
        mission = generate(seed, (2, 1), edition=2)
        easier = changed(mission, Draws(str(seed)), harder=False)
        assert easier != mission and z.missions.goals.Deaths() in easier.losses


def test_a_full_mission_is_sound_and_asks_more_than_the_others():
    def sample(length):
        return [generate(seed, (3, 3), (), seed % 3, 1 + seed % 2, length) for seed in range(30)]

    full, short = sample("full"), sample("Short")
    assert not [mission.warnings for mission in full if mission.warnings]
    for pieces in "objectives", "spawns":
        assert sum(len(getattr(each, pieces)) for each in full) > 1.2 * sum(
            len(getattr(each, pieces)) for each in short
        )
    for wrong in "endless", 4:
        with pytest.raises(z.ZombicideError, match="length"):
            generate(1, length=wrong)
