"""Forks and small stacks. Each case runs in a process of its own, since a failure would hang or crash it."""

import os
import subprocess
import sys

import pytest

FORK = """
import os, signal, threading, time
import zombicide as z
from zombicide import _game as game
from zombicide._engine import setups

def hold():
    with game._COMMIT_LOCK:
        held.set()
        time.sleep(0.2)

def slowly(self):
    held.set()
    time.sleep(0.2)
    return ()

def fork_while(work):
    global held
    held = threading.Event()
    threading.Thread(target=work).start()
    held.wait()
    if not (child := os.fork()):
        signal.alarm(20)
        fresh = z.Game("downtown", seed=1)
        thread = threading.Thread(target=fresh.apply, args=["activate amy"])
        thread.start()
        thread.join()
        os._exit(fresh.revision != 1)
    assert os.waitpid(child, 0)[1] == 0

fork_while(hold)
first = z.Game("tutorial", seed=1)
type(first._setup).other_spellings = slowly
fork_while(lambda: first.why_not("pass"))
"""

NESTED = """
import collections, threading
import zombicide as z
from zombicide import ai, dice, eaten, envs, render

game = z.Game("tutorial", seed=1)
Pair = collections.namedtuple("Pair", "first")
WRAPPERS = [
    lambda x: [x], lambda x: (x,), lambda x: {"kind": x}, lambda x: collections.OrderedDict(a=x), Pair, z.actions.Move
]
CALLS = [
    game.apply, game.view, game.sight, game.events, game.state.step, game.state.action_id, game.state.observe,
    z.Game, z.Game.loads, z.Game.from_state, z.Mission.from_dict, eaten.Cards.from_dict, render.svg, ai.simulate,
    ai.RandomAgent().choose, envs.Batch("tutorial", 1).step,
    lambda x: game.apply_all([x]),
    lambda x: game.apply({"kind": "move", "zone": x}),
    lambda x: game.apply("pass", player=x),
    lambda x: game.apply("pass", revision=x),
    lambda x: game.state.rollout(x),
    lambda x: z.Game("tutorial", survivors=x),
    lambda x: z.Game("tutorial", seed=x),
    lambda x: z.Rules(danger_xp=x),
    lambda x: game.mission.replace(goals=x),
    lambda x: eaten.Game(swag_piles=x),
    lambda x: eaten.Game(position=x),
    lambda x: dice.roll(1, 4, x),
    lambda x: ai.simulate("tutorial", agent=x),
    lambda x: envs.Batch("tutorial", 1, rewards=x),
    lambda x: envs.Batch("tutorial", 1, seed=x),
]
nests, refusals = [], []
for wrap in WRAPPERS:
    nest = None
    for _ in range(900):
        nest = wrap(nest)
    nests.append(nest)
forms = [("", "[", "]"), ("", '{"a":', "}"), ('{"a":', "[", "]"), ("a = ", "[", "]"), ("a = ", "{a=", "}")]
texts = [start + left * n + "1" + right * n for start, left, right in forms for n in (30, 300, 900, 20_000, 100_000)]
cases = [(call, nest) for call in CALLS for nest in nests]
cases += [(call, text) for call in (z.Game.loads, z.Mission.loads, eaten.Cards.loads) for text in texts]

def run():
    for call, value in cases:
        try:
            call(value)
        except z.ZombicideError:
            refusals.append(call)

threading.stack_size(128 * 1024)
thread = threading.Thread(target=run)
thread.start()
thread.join()
assert len(refusals) == len(cases)
"""


def run(program):
    done = subprocess.run([sys.executable, "-X", "faulthandler", "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_child_forked_while_another_thread_plays_can_play():
    run(FORK)


def test_deeply_nested_input_is_refused_on_a_small_stack():
    run(NESTED)
