"""Other people's programs on the header and the table: C, C++ and Numba."""

import json
import runpy
import shutil
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import numpy as np
import pytest

import zombicide as z
from zombicide import capi, eaten
from zombicide.capi import header

ROOT = Path(__file__).parents[2]
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{capi.get_include()}"]
LANGUAGES = {"C": ["cc", "-std=c11"], "C++": ["c++", "-std=c++11", "-x", "c++"]}

# The client alone imports the table here, as it must be able to.
PROGRAM = """
import json, client, zombicide as z
games = z.Game("tutorial", players=2, seed=3, max_rounds=20), z.eaten.Game(3, seed=3, max_rounds=20)
try:
    client.play(None)
except TypeError:
    print(json.dumps([client.play(game.state) for game in games]))
"""


@pytest.fixture(params=LANGUAGES)
def compiler(request):
    command = LANGUAGES[request.param]
    if sys.platform != "linux" or not shutil.which(command[0]):
        pytest.skip(f"needs Linux and {command[0]}")
    return [*command, *STRICT]


def test_the_generated_files_follow_the_pxd_files():
    subprocess.run([sys.executable, ROOT / "tools/generate_c_api.py", "--check"], check=True)


def test_the_version_rises_when_the_table_changes():
    """When the listing changes, VERSION in tools/generate_c_api.py must rise."""
    structs = [each for each in vars(header).values() if isinstance(each, type) and each is not header.Api]
    present = [f"{name} = {value}" for name, value in vars(header).items() if name.isupper() and name != "API_VERSION"]
    present += [f"{each.__name__}: {' '.join(name for name, _ in each._fields_)}" for each in structs]
    present += [f"{slot} {name}/{len(kind._argtypes_)}" for slot, (name, kind) in enumerate(header.Api._fields_[1:])]
    assert sorted(present) == sorted(Path(__file__).with_name("layout.txt").read_text(encoding="utf-8").splitlines())
    assert capi.table.version == header.API_VERSION


def test_the_header_needs_no_python(compiler):
    subprocess.run(
        [*compiler, "-fsyntax-only", "-x", "c++" if "c++" in compiler else "c", "-"],
        input=b"#include <zcore.h>\n",
        check=True,
    )


def compile_client(compiler, folder):
    """A zcore.h in the folder takes the place of the library's."""
    python, source = sysconfig.get_path("include"), Path(__file__).with_name("client.c")
    options = [f"-I{folder}", *compiler[1:], "-isystem", python, "-shared", "-fPIC"]
    subprocess.run([compiler[0], *options, source, "-o", folder / "client.so"], check=True)


@pytest.mark.parametrize("version", [header.API_VERSION - 1, header.API_VERSION + 1])
def test_a_client_of_another_version_is_refused(compiler, tmp_path, version):
    text = Path(capi.get_include(), "zcore.h").read_text(encoding="utf-8")
    text = text.replace(f"ZCORE_API_VERSION {header.API_VERSION}", f"ZCORE_API_VERSION {version}")
    (tmp_path / "zcore.h").write_text(text, encoding="utf-8")
    compile_client(compiler, tmp_path)
    run = subprocess.run([sys.executable, "-c", "import client"], cwd=tmp_path, capture_output=True, text=True)
    assert "ImportError: this module was compiled with the zcore.h of another version" in run.stderr


def test_a_compiled_client_plays_and_reads_both_games(compiler, tmp_path):
    compile_client(compiler, tmp_path)
    found = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path))

    board, cards = (
        z.Game("tutorial", players=2, seed=3, max_rounds=20).state,
        eaten.Game(3, seed=3, max_rounds=20).state,
    )
    for state in board, cards:
        while legal := state.legal_ids():
            state.step(legal[len(legal) // 2])
    assert found == [
        [board.view().round, board.info_key(1), list(board.view().survivors.values())[1].wounds],
        [cards.view().round, cards.info_key(1), cards.view().players[1].hand_size],
    ]


@pytest.fixture(scope="module")
def example():
    pytest.importorskip("numba")
    return runpy.run_path(str(ROOT / "docs/examples/numba_search.py"))


def test_the_numba_search_agrees_with_the_same_search_on_views(example):
    def value(action, seed):
        world = state.determinize(state.to_act, seed)
        world.step(action)
        world.rollout("heuristic", example["STEPS"])
        view = world.view()
        wounds = sum(each.wounds for each in view.survivors.values())
        zombies = sum(sum(view.zones[each.zone].zombies.values()) for each in view.survivors.values() if each.zone)
        return world.progress() - 0.1 * wounds - 0.02 * zombies

    state = z.Game("downtown", seed=1).state
    state.rollout("random", 40)
    expected = {action: sum(value(action, seed) for seed in range(10)) / 10 for action in state.legal_ids()}
    assert len(set(expected.values())) > 1
    assert example["action_values"](state, 10, threads=3) == pytest.approx(expected)
    with pytest.raises(ValueError, match="board game"):
        example["action_values"](eaten.Game(2, seed=1).state)


def test_python_runs_while_the_numba_search_does(example):
    state = z.Game("downtown", seed=1).state
    ids, values = np.full(400, state.legal_ids()[0]), np.full(400, np.nan)
    arguments = (*map(np.uintp, capi.addresses(state)), state.to_act, ids, 20, values)
    worker = threading.Thread(target=example["search"], args=arguments)
    worker.start()
    seen_half_done = False
    while worker.is_alive() and not seen_half_done:
        first, last = values[0], values[-1]
        seen_half_done = not np.isnan(first) and np.isnan(last)
    worker.join()
    assert seen_half_done
