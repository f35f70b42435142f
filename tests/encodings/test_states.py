"""A state as bytes, its kind of prompt and its map."""

import pickle
import subprocess
import sys
from zlib import crc32

import numpy as np
import pytest
from support.games import mission_of
from support.positions import start, walk
from support.table import Table, at, grid

import zombicide as z
from zombicide import eaten


def ending(state):
    state = state.copy()
    return state.rollout(), state.key()


@pytest.mark.parametrize("chance", ["auto", "manual"])
@pytest.mark.parametrize("which", ["downtown", "scripted-1", "mixed-1", "eaten-3"])
def test_every_position_comes_back_with_its_dice(which, chance):
    other = start(which, seed=9)
    before = other.to_bytes()
    for step, state in enumerate(walk(start(which, chance=chance))):
        assert state.prompt_kind == (state.prompt and state.prompt.kind)
        for again in other.from_bytes(state.to_bytes()), pickle.loads(pickle.dumps(state)):
            assert type(again) is z.State and again.to_bytes() == state.to_bytes()
            assert step % 20 or ending(again) == ending(state)
    assert state.is_over and other.to_bytes() == before


def test_any_buffer_will_do():
    state = start("tutorial")
    data = state.to_bytes()
    for form in bytearray(data), memoryview(data), np.frombuffer(data, np.uint8).repeat(2)[::2]:
        assert state.from_bytes(form).to_bytes() == data


@pytest.mark.parametrize("which", ["tutorial", "eaten-2"])
def test_damage_anywhere_is_noticed(which):
    state = start(which)
    data = state.to_bytes()
    flipped = [data[:i] + bytes([data[i] ^ 1 << i % 8]) + data[i + 1 :] for i in range(len(data))]
    for damaged in [*flipped, b"", bytes(4), data[:-1], data[1:], data + b"\0", data * 2, bytes(len(data))]:
        with pytest.raises(z.SaveError, match=r"damaged|another setup"):
            state.from_bytes(damaged)


def test_a_right_checksum_is_not_enough():
    state = start("tutorial")
    body = state.to_bytes()[:-4]
    for forged in body[:-8], body[:8] + bytes(len(body) - 8):
        with pytest.raises(z.SaveError, match="not a position"):
            state.from_bytes(forged + crc32(forged).to_bytes(4))


@pytest.mark.parametrize("data", [None, "text", 5, [1, 2], start])
def test_what_is_not_bytes_is_refused(data):
    with pytest.raises(z.SaveError, match="takes what to_bytes gave"):
        start("tutorial").from_bytes(data)


def test_each_setup_refuses_the_bytes_of_every_other():
    town = mission_of("downtown")
    games = [
        z.Game(town),
        z.Game(town, players=2),
        z.Game(town, max_rounds=9),
        z.Game(town, chance="table"),
        z.Game(town, rules=town.rules.replace(wounds_to_die=3)),
        z.Game(town, survivors=["amy", "doug"]),
        z.Game(town, survivors=["doug", "amy"]),
        z.Game(town.replace(spawns=[])),
        eaten.Game(2),
        eaten.Game(3),
        eaten.Game(2, cleanup_before_losses=True),
    ]
    for game in games:
        for other in games:
            if other is not game:
                with pytest.raises(z.SaveError, match="another setup"):
                    game.state.from_bytes(other.state.to_bytes())


def test_another_process_reads_bytes_and_pickles():
    program = """
import pickle, sys
import zombicide as z
from zombicide import eaten, missions

games = z.Game(missions.generate(3, packs=["dogs", "toxic"]), seed=5), eaten.Game(3, seed=5)
states = [game.state for game in games]
for state in states:
    state.rollout("heuristic", 30)
sys.stdout.buffer.write(pickle.dumps([(state, state.to_bytes(), state.key()) for state in states]))
"""
    theirs = pickle.loads(subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout)
    ours = z.Game(z.missions.generate(3, packs=["dogs", "toxic"])), eaten.Game(3)
    for game, (state, data, key) in zip(ours, theirs, strict=True):
        assert game.state.from_bytes(data).key() == state.key() == key and state.to_bytes() == data


def test_unpickled_states_share_their_setup():
    data = [pickle.dumps(start("downtown", seed)) for seed in range(2)]
    assert pickle.loads(data[0])._setup is pickle.loads(data[1])._setup


def test_the_map_shows_the_doors_as_they_stood():
    table = Table(grid("s1 s2 s3", "shop shop shop", rooms="shop", closed="s1-shop"), ann=at("s1", "crowbar"))
    shut, opened = table.game.state.map, table.play("open shop").game.state.with_chance("auto").map
    assert shut.zones == ("s1", "s2", "s3", "shop")
    assert shut.adjacency[0].tolist() == [False, True, False, False]
    assert (shut.distances[2].tolist(), shut.open_distances[2].tolist()) == ([2, 1, 0, -1], [2, 1, 0, 3])
    assert (shut.sight[0].tolist(), opened.sight[0].tolist()) == ([0, 1, 2, -1], [0, 1, 2, 1])
    assert np.array_equal(opened.distances, shut.open_distances)
    assert start("eaten-2").map is None


@pytest.mark.parametrize("which", ["downtown", "everything", "scripted-2", "scripted-4", 3])
def test_distances_follow_from_adjacency_and_sight_is_the_games(which):
    for state in list(walk(start(which), steps=200))[::50]:
        board, game = state.map, z.Game.from_state(state)
        reached, expected = np.eye(len(board.zones), dtype=bool), np.full_like(board.distances, -1)
        for steps in range(len(board.zones)):
            expected[reached & (expected < 0)] = steps
            reached |= reached @ board.adjacency
        assert np.array_equal(board.distances, expected) and np.array_equal(board.adjacency, board.adjacency.T)
        for zone, ranges in zip(board.zones, board.sight.tolist(), strict=True):
            assert {seen: far for seen, far in zip(board.zones, ranges, strict=True) if far >= 0} == game.sight(zone)
