"""``zombicide serve`` in a process of its own, and the Node client that speaks to it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.protocol import SHOP, request

import zombicide as z
from zombicide._session.rpc import MAX_REQUEST_BYTES

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "zombicide"]


def test_it_answers_each_line_and_outlives_bad_ones(tmp_path):
    (file := tmp_path / "shop.toml").write_text(z.Mission.from_dict(SHOP).dumps(), encoding="utf-8")
    new, screen = (
        json.dumps(each).encode() for each in (request("new", mission="shop", language="zh"), request("screen", game=1))
    )
    lines = [new + b"\r", b"", b"\xff{", b"x" * (2 * MAX_REQUEST_BYTES + 9), new, screen]
    done = subprocess.run(
        [*COMMAND, "serve", "--max-games", "1", file],
        input=b"\n".join(lines),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        check=True,
    )
    replies = list(map(json.loads, done.stdout.splitlines()))
    assert [reply.get("error", {}).get("code") for reply in replies] == [None, -32700, -32002, -32002, None]
    assert not replies[-1]["result"]["question"].isascii()
    assert not done.stderr


@pytest.mark.parametrize("mission", ["convoy", "eaten"])
def test_the_node_client_plays_a_whole_game(mission):
    node = shutil.which("node", path=Path(sys.executable).parent) or "node"  # The tests' extra installs one.
    client = ROOT / "docs" / "examples" / "node" / "client.mjs"
    done = subprocess.run([node, client, mission, *COMMAND], capture_output=True, encoding="utf-8", check=True)
    assert "Round 2" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("Outcome: ")


def test_the_typescript_types_are_todays():
    subprocess.run([sys.executable, ROOT / "tools" / "generate_types.py", "--check"], check=True)
