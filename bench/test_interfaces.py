"""What a user waits for, by each way in, on a board of 49 zones and on one of 500."""

import json
import subprocess
import sys
from functools import cache
from itertools import count

import pytest
from workloads import TEAM, city

import zombicide as z
from zombicide import ai, render

SIDES = {49: (7, 7), 500: (20, 25)}
pytestmark = pytest.mark.parametrize("zones", SIDES)


@cache
def under_way(zones):
    game, agent = z.Game(z.Mission.loads(city(*SIDES[zones])), survivors=TEAM, seed=1), ai.HeuristicAgent(seed=1)
    while game.revision < 10 or game.prompt.kind != "action":
        game.play(agent)
    return game


def once(work):
    return lambda: work() is not None


CALLS = {
    "render.describe": lambda game: render.describe(game, 0),
    "a graph of one position": lambda game: game.state.observe(0, encoding="graph"),
    "a hint of 1,000 simulations": lambda game: ai.MCTSAgent(seed=1).analyse(game.state),
    "a save, written and read": lambda game: z.Game.loads(game.dumps()),
}


@pytest.mark.parametrize("name", CALLS)
def test_python(score, zones, name):
    game = under_way(zones)
    score.cost(f"Python, {zones} zones: {name}", once(lambda: CALLS[name](game)), rounds=5)


def test_generating(score, zones):
    tiles, seeds = (3, 3) if zones == 49 else (8, 8), count()
    work = once(lambda: z.missions.generate(next(seeds), tiles, length="full"))
    score.cost(f"Python, {tiles[0] * tiles[1]} tiles: generate", work, rounds=5)


@pytest.mark.parametrize("method", ["screen", "picture", "hint"])
def test_protocol(score, zones, method):
    session = z.Session()
    params = {"game": session.add(under_way(zones)), "seat": 0}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    assert "result" in json.loads(session.handle_json(request))
    score.cost(f"Protocol, {zones} zones: {method}", once(lambda: session.handle_json(request)), rounds=5)


@pytest.mark.parametrize("command", ["check", "simulate --games 100 --seed 1 --jobs 1"])
def test_command_line(score, zones, command, tmp_path, monkeypatch):
    # An installed package has its bytecode, so the first run writes it.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path))
    (tmp_path / "city.toml").write_text(city(*SIDES[zones]), encoding="utf-8")
    words = [sys.executable, "-m", "zombicide", *command.split(), tmp_path / "city.toml"]
    work = once(lambda: subprocess.run(words, check=True, capture_output=True))
    score.cost(f"Command line, {zones} zones: {command.partition(' --seed')[0]}", work, rounds=3)


@pytest.mark.parametrize("observing", [False, True])
def test_c_api(score, zones, observing, drivers):
    state, name = under_way(zones).state, "a step and a flat observation" if observing else "a step"
    score.cost(f"C API, {zones} zones: {name}", lambda: drivers.public_steps(state, 100_000, observing), rounds=5)
