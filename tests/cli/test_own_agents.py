"""``module:name``, wherever a command takes an agent."""

import json
import sys

import pytest
from click.testing import CliRunner

import zombicide as z
from zombicide._cli import main

MODULE = """
import numpy as np
from zombicide.ai import Network, SearchAgent

class Last:
    def choose(self, state):
        return state.legal_ids()[-1]

class Cheat:
    def choose(self, state):
        return next(id for id in range(state.num_actions) if id not in state.legal_ids())

class Silent:
    def choose(self, state):
        pass

class Broken:
    def choose(self, state):
        raise ValueError("two\\nlines \\x1b[2J")

class Stuck:
    def choose(self, state):
        return next(iter(()))

last, number, network = Last(), 3, Network.default()
search = SearchAgent(lambda leaves: (np.zeros(leaves.legal_ids.shape), np.zeros(len(leaves.to_act))), simulations=3)
misshapen = SearchAgent(lambda leaves: ([0], [0]))

def make():
    return Last()

def nothing():
    pass

def needy(path):
    pass
"""
OTHERS = {
    "raising": "1 / 0",
    "wanting": "import not_installed",
    "leaving": "raise SystemExit(2)",
    "garbled": "def (",
}
#: Each way to use an agent.
USES = {
    "simulate": "simulate tutorial --games 3 --agent {}",
    "compare": "compare eaten --games 3 --agent random,{}",
    "seat": "play eaten --seed 1 --bot 0=random,1={}",
    "generate": "generate --seed 1 --tiles 2x1 --win-rate 0 --games 2 --agent {}",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name, text in {"My_bot": MODULE, **OTHERS}.items():
        (tmp_path / f"{name}.py").write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    sys.modules.pop("My_bot", None)


def run(line, typed=""):
    return CliRunner().invoke(main, line.split(), input=typed)


@pytest.mark.parametrize("name", ["last", "Last", "make", "search"])
def test_a_name_is_an_agent_or_makes_one(name):
    report = json.loads(run(f"simulate eaten --games 5 --seed 1 --agent My_bot:{name},random --json").stdout)
    agent = getattr(sys.modules["My_bot"], "search" if name == "search" else "last")
    assert report == z.ai.simulate("eaten", games=5, seed=1, agent=[agent, "random"]).to_dict()


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("name", ["Last", "search"])
def test_every_command_takes_one(use, name):
    result = run(USES[use].format(f"My_bot:{name}"))
    assert result.exit_code == 0, result.output


def test_play_takes_its_hints_and_its_seats_from_agent():
    state = z.Game("tutorial", players=2, seed=1).state
    said = run("play tutorial --players 2 --seed 1 --agent My_bot:Last --bot 1", "hint\nquit\n").stdout
    assert str(state.action(state.legal_ids()[-1])) in said.partition("Hint")[2].splitlines()[1]
    assert "Share of search" not in said and "--bot=1=My_bot:Last --agent=My_bot:Last" in said
    assert "Share of search" in run("play tutorial --agent My_bot:search", "hint\nquit\n").stdout


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("absent:agent", "there is no module absent"),
        ("My_bot.py:last", "write module:name"),
        (":last", "write module:name"),
        ("My_bot", "written module:name"),
        ("My_bot:lsat", "unknown name 'lsat'; choose from"),
        ("My_bot:", "unknown name ''"),
        ("My_bot:number", "number is 3, and not an agent"),
        ("My_bot:nothing", "nothing() returned None, and not an agent"),
        ("My_bot:needy", "needy() failed: TypeError"),
        ("raising:agent", "importing raising failed: ZeroDivisionError: division by zero (raising.py, line 1)"),
        ("wanting:agent", "No module named 'not_installed' (wanting.py, line 1)"),
        ("leaving:agent", "importing leaving failed: SystemExit"),
        ("garbled:agent", "SyntaxError"),
        ("My_bot:Cheat", "chose an illegal action"),
        ("My_bot:Silent", "chose an illegal action"),
        ("My_bot:Broken", "failed: ValueError: two lines"),
        ("My_bot:Stuck", "failed: StopIteration"),
        ("My_bot:network", "such as HeuristicAgent(network=network)"),
        ("My_bot:misshapen", "failed: the logits must have the shape"),
    ],
)
def test_every_failure_is_one_line(name, complaint):
    for line in USES.values():
        result = run(line.format(name))
        assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1), result.output
        assert complaint in result.stderr and "\x1b" not in result.stderr


@pytest.mark.parametrize("name", ["Cheat", "Silent", "Broken", "misshapen"])
def test_a_failed_hint_does_not_end_the_game(name):
    result = run(f"play tutorial --agent My_bot:{name}", "hint\n1\nquit\n")
    assert result.exit_code == 0 and "agent that gives hints" in result.stdout
