"""Runs the example's server on a free port of 127.0.0.1: as a user would, or more quickly in a thread."""

import contextlib
import json
import runpy
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from support.catalogues import compiled

import zombicide as z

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
def mission_file(tmp_path):
    """A mission whose names and texts look like markup."""
    path = tmp_path / "mission.json"
    path.write_text(json.dumps(MISSION), encoding="utf-8")
    return path


@pytest.fixture
def game(mission_file):
    return z.Game(mission_file, seed=1)


class Host:
    """Serves an app in a thread, and can stop and come back at the same address."""

    def __init__(self, app):
        self.app, self.port = app, 0
        self.start()

    def start(self):
        import uvicorn

        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}/"
        self.server = uvicorn.Server(uvicorn.Config(self.app, log_config=None, lifespan="off"))
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


@pytest.fixture
def host(command, monkeypatch):
    """Serves a game, with any further arguments of ``create_app``."""
    monkeypatch.syspath_prepend(SERVER.parent)
    create_app = runpy.run_path(str(SERVER))["create_app"]
    with contextlib.ExitStack() as hosts:

        def start(*arguments):
            started = Host(create_app(*arguments))
            hosts.callback(started.stop)
            return started

        yield start


@pytest.fixture
def address(host, game):
    return host(game).address


@pytest.fixture
def french(tmp_path):
    """A catalogue with one message of each sort that the page shows."""
    messages = {
        "Who goes next?": "À qui le tour ?",
        "{survivor} goes next": "À {survivor}",
        "It is {survivor}'s turn.": "C'est à {survivor}.",
        "take every objective": "prendre tous les objectifs",
        "there is nothing to undo": "rien à annuler",
        "{survivor} cannot get from {origin} to {zone} in one move": "{zone} est trop loin",
        "That is noisy.": "C'est bruyant.",
    }
    return compiled(tmp_path, "fr", messages, name={"Rifle": "Fusil"})
