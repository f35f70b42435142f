"""The example's server, over HTTP: who may say what."""

import http.client
import json
import subprocess
from urllib.parse import urlsplit

import pytest

import zombicide as z
from zombicide import eaten
from zombicide._session.session import METHODS

FORBIDDEN = 403


def ask(link, path, body=None):
    """The status and the body of the answer."""
    link = urlsplit(link)
    connection = http.client.HTTPConnection(link.netloc, timeout=30)
    try:
        connection.request("GET" if body is None else "POST", path, body, {"Authorization": f"Bearer {link.fragment}"})
        response = connection.getresponse()
        data = response.read()
        return response.status, json.loads(data) if data.startswith(b"{") else data
    finally:
        connection.close()


def call(link, method, **params):
    """The result, or the code of the error."""
    _, reply = ask(link, "/rpc", json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
    return reply["result"] if "result" in reply else reply["error"]["code"]


@pytest.fixture
def server(host):
    return host(eaten.Game(players=3, seed=1))


def test_without_a_key_there_is_only_the_page(server):
    for link in [server.address.split("#")[0], server.address + "x", server.address + "é"]:
        assert ask(link, "/table")[0] == ask(link, "/rpc", "{}")[0] == 401
        assert ask(link, "/")[0] == 200
    assert ask(server.address, "/../server.py")[0] == 404


def test_a_guest_speaks_for_one_seat_and_learns_no_other_key(server):
    before = server.game.dumps()
    for own in [0, 1, None]:
        link = server.link(own)
        table = ask(link, "/table")[1]
        assert (table["host"], table["seats"], table["links"]) == (False, [] if own is None else [own], [])
        for method in METHODS:
            for seat in {0, 1, 2} - {own}:
                assert call(link, method, game=1, seat=seat) == FORBIDDEN, method
        for method in METHODS.keys() - {"screen", "details", "explain", "picture", "hint"}:
            assert call(link, method, game=1) == FORBIDDEN, method
        for method in ["save", "edit", "close", "new", "load"]:
            assert call(link, method, game=1, seat=own) == FORBIDDEN, method
        assert call(link, "undo", game=1, seat=own, force=True) == FORBIDDEN
        hands = [each["hand"] is not None for each in call(link, "screen", game=1, seat=own)["view"]["players"]]
        assert hands == [seat == own for seat in range(3)]
    assert server.game.dumps() == before

    seat, action = server.game.view().prompt.player, str(server.game.legal_actions()[0])
    assert call(server.link(seat), "apply", game=1, seat=seat, action=action)["revision"] > 0


def test_an_old_link_does_not_show_the_hand_of_the_bot_that_took_its_seat(server):
    game = call(server.address, "new", mission="eaten", players=2, bots=[1])["game"]
    assert call(server.link(1), "screen", game=game, seat=1) == FORBIDDEN
    assert ask(server.link(1), "/table")[1]["seats"] == []


def test_a_bad_request_gets_an_error_and_changes_nothing(server):
    before, link = server.game.dumps(), server.link(0)
    batch = json.dumps([{"jsonrpc": "2.0", "id": 1, "method": "save", "params": {"game": 1}}])
    deep = '{"method": "screen", "params": {"game": ' + "[" * 4000 + "]" * 4000 + "}}"
    for body in ["", "[", b'{"method": "\xff"}', '{"method": "screen", "params": []}', batch, deep]:
        status, reply = ask(link, "/rpc", body)
        assert (status, "error" in reply) == (200, True)
    for seat in [False, 0.5, 1.0, "0", [0], {}]:
        assert isinstance(call(link, "screen", game=1, seat=seat), int)
    assert ask(link, "/rpc", " " * 20_000)[0] == 413
    assert isinstance(call(server.address, "new", mission="downtwon"), int)
    assert server.game.dumps() == before


def test_the_command_line_starts_or_resumes_a_game(serve, tmp_path):
    link = serve("downtown", "--players", "2", "--seed", "1", "--bot", "1")
    saved = call(link, "save", game=1)
    assert (saved["save"], saved["bots"]) == (z.Game("downtown", players=2, seed=1).dumps(), [1])
    call(link, "apply", game=1, seat=0, action="activate amy")
    (tmp_path / "save.json").write_text(call(link, "save", game=1)["save"], encoding="utf-8")
    assert call(serve("--resume", str(tmp_path / "save.json")), "screen", game=1)["view"]["active"] == "amy"


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["downtwon"], "did you mean 'downtown'?"), (["--language", "xx"], "unknown language")]
)
def test_a_bad_argument_is_named(command, arguments, cause):
    run = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=60)
    assert run.returncode == 2
    assert cause in run.stderr
