"""Runs the example's server as a user would, on a free port of 127.0.0.1."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

SERVER = Path(__file__).parents[2] / "docs" / "examples" / "web" / "server.py"
MISSION = {
    "name": "<script>window.broken = 1</script>",
    "briefing": "<img src=x onerror='window.broken = 1'>",
    "goals": [{"kind": "take_objectives"}],
    "objectives": [{"zone": "<i>"}],
    "zombies": [{"zone": "far", "walker": 1}],
    "lying": [{"zone": "west", "items": ["water"]}],
    "triggers": [
        {"when": {"kind": "zone_entered", "survivor": "amy"}, "effects": [{"kind": "tell", "text": "<i>Hush</i>"}]}
    ],
    "survivors": [{"name": "<script>", "zone": "home", "hands": ["rifle"]}, {"name": "amy", "zone": "west"}],
    "board": {"grid": "west home <i> far"},
}


@pytest.fixture
def command():
    pytest.importorskip("starlette", reason="the web example needs the 'web' extra")
    pytest.importorskip("uvicorn", reason="the web example needs the 'web' extra")
    return [sys.executable, str(SERVER)]


@pytest.fixture
def serve(command):
    """Starts a server with some arguments, and gives its address."""
    with contextlib.ExitStack() as servers:

        def start(*arguments):
            server = subprocess.Popen([*command, "--port", "0", *arguments], stdout=subprocess.PIPE, text=True)
            servers.enter_context(server)
            servers.callback(server.kill)
            greeting = server.stdout.readline()
            assert greeting.startswith("Play at http://127.0.0.1:")
            return greeting.split()[-1]

        yield start


@pytest.fixture
def address(serve, tmp_path):
    path = tmp_path / "mission.json"
    path.write_text(json.dumps(MISSION), encoding="utf-8")
    return serve(str(path), "--seed", "1")
