"""``make checked`` is worth something only if its checks are on, so each is shown a fault that it must report.

Run as a script, this file commits the named fault, by breaking the contracts of zcore/api.pxd through ctypes.
"""

import ctypes
import os
import subprocess
import sys
from ctypes import c_char_p, c_size_t, c_void_p, py_object

import pytest

import zcore.api
import zombicide as z
from zombicide import eaten

GAMES = {"board": lambda: z.Game("downtown", seed=1), "cards": lambda: eaten.Game(players=2, seed=1)}
REPORTS = {
    "none": None,
    "overflow": "AddressSanitizer: heap-buffer-overflow",
    "misalignment": "runtime error: member access within misaligned address",
    "step": "zcore: broken invariant: ",
    "rollout": "zcore: broken invariant: ",
    "apply": "zcore: broken invariant: ",
}


@pytest.mark.skipif(os.environ.get("ZCORE_CHECKED") != "1", reason="needs the build of `make checked`")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("fault", REPORTS)
def test_a_fault_stops_the_process(game, fault):
    run = subprocess.run([sys.executable, __file__, game, fault], capture_output=True, text=True)
    if REPORTS[fault] is None:
        assert (run.returncode, run.stderr) == (0, "")
    else:
        assert run.returncode != 0
        assert REPORTS[fault] in run.stderr


def c_function(name, result, *arguments):
    capsule = zcore.api.__pyx_capi__[name]
    signature = ctypes.PYFUNCTYPE(c_char_p, py_object)(("PyCapsule_GetName", ctypes.pythonapi))(capsule)
    address = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))
    return ctypes.PYFUNCTYPE(result, *arguments)(address(capsule, signature))


def commit(game, fault):
    state, action = game._state, game.state.legal_ids()[0]
    tables, position = (c_function(name, c_void_p, py_object)(state) for name in ("game_of", "position_of"))
    if fault == "overflow":
        malloc = ctypes.CFUNCTYPE(c_void_p, c_size_t)(("malloc", ctypes.CDLL(None)))
        c_function("legal", ctypes.c_int, c_void_p, c_void_p, c_void_p)(tables, position, malloc(1))
    elif fault == "misalignment":
        c_function("to_act", ctypes.c_int, c_void_p, c_void_p)(tables, position + 1)
    elif fault != "none":
        ctypes.memset(position + 12, 0, 4)  # Head.round, which starts at 1
    if fault == "rollout":
        state.rollout(max_steps=1)
    elif fault == "apply":
        game.apply(state.action(action))
    else:
        state.step(action)


if __name__ == "__main__":
    commit(GAMES[sys.argv[1]](), sys.argv[2])
