"""Runs the example's server on a free port of 127.0.0.1: as a user would, or more quickly in a thread.

The page runs in headless Chromium. A test that depends on the page's timers stops its clock.
"""

import contextlib
import json
import runpy
import shutil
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
SHOP = """
name = "Shop"
goals = [{ kind = "take_objectives" }]
objectives = [{ zone = "shop" }]
doors = [{ between = ["west", "shop"] }, { between = ["shop", "east"] }]
zombies = [{ zone = "end", walker = 1 }]
survivors = [
  { name = "amy", zone = "west", hands = ["pistol"], skills = ["slippery"] },
  { name = "ned", zone = "west", hands = ["crowbar"] },
]
[board]
grid = '''
west mid  east far  end
shop shop shop shop shop
'''
rooms = ["shop"]
"""
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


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


@pytest.fixture
def shop():
    return z.Game(z.Mission.loads(SHOP), seed=1)


@pytest.fixture
def convoy():
    """Amy is at the wheel in c3, and all the others stand in b3."""
    game = z.Game("convoy", players=2, seed=2)
    game.apply_all(["activate amy", "move c3", "enter cruiser driver"])
    return game


class Host:
    """Serves a game in a thread, and can stop and come back at the same address."""

    def __init__(self, example, game, bots):
        self.example, self.table, self.port = example, example["Table"](z.Session()), 0
        assert "result" in self.call("load", save=game.dumps(), bots=list(bots))
        self.start()

    def call(self, method, **params):
        return self.table.handle(self.example["Call"](method, params))

    @property
    def game(self):
        """A copy of the game as it is now."""
        return z.saves.loads(self.call("save", game=self.table.game)["result"]["save"])

    def link(self, seat):
        key = next(key for key, each in self.table.guests.items() if each == seat)
        return f"http://127.0.0.1:{self.port}/#{key}"

    def start(self):
        import uvicorn

        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}/#{self.table.host_key}"
        app = self.example["create_app"](self.table)
        self.server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


@pytest.fixture
def host(command):
    example = runpy.run_path(str(SERVER))
    with contextlib.ExitStack() as hosts:

        def start(game, bots=()):
            started = Host(example, game, bots)
            hosts.callback(started.stop)
            return started

        yield start


# Not for the whole session: Playwright keeps an event loop running, which other tests would trip over.
@pytest.fixture(scope="module")
def browser():
    from support.browser import playwright

    if CHROMIUM is None:
        pytest.skip("the browser tests need chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def open_tab(browser, host):
    """Opens an address, or the host's page for a game. No script on it may fail."""
    errors = []
    with contextlib.ExitStack() as contexts:

        def open_tab(where, stop_clock=False, ready="body[data-revision]", **device):
            # Without the content policy, so that the page's own care with names is what is tested.
            context = contexts.enter_context(browser.new_context(bypass_csp=True, **{"locale": "en-US"} | device))
            context.on("weberror", lambda error: errors.append(error.error))
            if stop_clock:
                context.clock.install(time=0)
                context.clock.pause_at(3600)
            page = context.new_page()
            page.goto(where if isinstance(where, str) else (where if isinstance(where, Host) else host(where)).address)
            page.wait_for_selector(ready, timeout=120_000)
            return page

        yield open_tab
    assert errors == []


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
