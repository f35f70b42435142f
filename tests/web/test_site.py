"""The static site, where the library runs in the browser. `make site` builds it, and must run again after a change."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from support.browser import (
    changing,
    choose,
    click,
    expect,
    from_menu,
    play,
    start,
    zone,
)

import zombicide as z

SITE = Path(__file__).parents[2] / "dist" / "site"
pytestmark = pytest.mark.skipif(not SITE.exists(), reason="`make site` has not been run")

GAMES = [
    {"mission": "first_steps", "players": 1},
    {"mission": "downtown", "players": 2},
    {"mission": "city_blocks_2", "players": 3, "language": "zh"},
    {"mission": "firebreak", "players": 1},
    {"mission": "eaten", "players": 3},
    {"mission": "first_steps", "players": 1, "simulations": 16},
    {"mission": "eaten", "players": 2, "simulations": 16},
]
IN_A_WORKER = """async (requests) => {
    const worker = new Worker("worker.js", { type: "module" }), replies = [];
    for (const request of requests) {
        worker.postMessage(request);
        replies.push(await new Promise((resolve, reject) => {
            worker.onmessage = ({ data }) => resolve(data);
            worker.onerror = ({ message }) => reject(new Error(message));
        }));
    }
    return replies;
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    """It is served as plain files, and from a folder, as a project's pages are."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=SITE.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


def test_seeded_games_and_hints_equal_the_native_ones(open_tab, site):
    calls = []
    for number, options in enumerate(GAMES):
        bots, fresh = 2 * number + 1, 2 * number + 2
        calls += [("new", options | {"seed": number, "bots": list(range(options["players"])), "max_rounds": 30})]
        calls += [("save", {"game": bots}), ("screen", {"game": bots, "seat": 0})]
        calls += [("new", options | {"seed": number})]
        calls += [("hint", {"game": fresh, "seat": seat, "simulations": 50}) for seat in range(options["players"])]
    requests = [json.dumps({"jsonrpc": "2.0", "id": 0, "method": name, "params": params}) for name, params in calls]
    native = [json.loads(reply) for reply in map(z.Session().handle_json, requests)]
    results = [reply.get("result", {}) for reply in native]
    assert [sum(bool(result.get(key)) for result in results) for key in ("outcome", "hints")] == [len(GAMES)] * 2

    replies = open_tab(site + "icon.svg", ready="svg").evaluate(IN_A_WORKER, requests)
    for request, reply, expected in zip(requests, replies, native, strict=True):
        assert json.loads(reply) == expected, request


def test_both_games_are_played_with_no_server_and_survive_a_reload(open_tab, site):
    page, addresses = open_tab(site, ready="#setup[open]"), []
    page.context.on("request", lambda request: addresses.append((request.method, request.url)))
    page.fill("#seed", "1")
    start(page)
    play(page, "move s2", "move s3")
    page.click("#undo")
    expect(zone(page, "s2").locator("title").first).to_contain_text("Amy")
    page.click("#hint")
    expect(page.locator("#choices .hinted")).to_have_count(1)
    story = page.inner_text("#story")
    page.reload()
    expect(page.locator("#story")).to_have_text(story, use_inner_text=True, timeout=120_000)

    from_menu(page, "New game")
    choose(page, mission="eaten")
    start(page)
    with changing(page):
        click(page.locator("#choices button").first)
    table = page.inner_text("#cards")
    assert "Player 1 (bot)" in table
    page = page.context.new_page()  # as on another day
    page.goto(site)
    expect(page.locator("#cards")).to_have_text(table, use_inner_text=True, timeout=120_000)
    assert all(method == "GET" and address.startswith(site) for method, address in addresses)


def test_a_stored_game_that_is_damaged_is_reported_and_a_new_one_starts(browser, site):
    with browser.new_context(locale="en-US") as context:
        context.add_init_script("""localStorage.setItem("zombicide.game", '{"save": "{"}')""")
        page = context.new_page()
        page.goto(site)
        expect(page.locator("#setup-problem")).to_contain_text("could not be loaded", timeout=120_000)
        start(page)


def test_a_download_that_fails_is_reported(browser, site):
    with browser.new_context(locale="en-US") as context:
        context.route("**/packages.zip", lambda route: route.fulfill(status=404))
        page = context.new_page()
        page.goto(site)
        expect(page.locator("#connection")).to_contain_text("packages.zip: 404")
