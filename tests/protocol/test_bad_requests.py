"""Whatever a request holds, it gets a JSON-RPC error, opens no file, and leaves the session as it was."""

import builtins
import io
import json
import os
from pathlib import Path

import pytest
from support.protocol import SHOP, Client, request

import zombicide as z
from zombicide._session import rpc

BAD_TEXTS = {
    "empty": ("", -32700),
    "cut short": ('{"jsonrpc": "2.0"', -32700),
    "not UTF-8": (b'"\xff"', -32700),
    "long number": ("9" * 5000, -32700),
    "deep": ("[" * 100_000, -32002),
    "nested": (json.dumps(request("new", mission={"a": json.loads("[" * 40 + "]" * 40)})), -32002),
    "huge": (json.dumps(request("load", save="x" * rpc.MAX_REQUEST_BYTES)), -32002),
    "long batch": (json.dumps([request("close", game=1)] * (rpc.MAX_BATCH + 1)), -32002),
    "empty batch": ("[]", -32600),
    "no object": ("7", -32600),
    "no version": ('{"id": 1, "method": "missions"}', -32600),
    "odd id": ('{"jsonrpc": "2.0", "id": [], "method": "missions"}', -32600),
    "id not a number": ('{"jsonrpc": "2.0", "id": NaN, "method": "missions"}', -32600),
    "surrogate": (json.dumps(request("new", mission="\ud800")), -32600),
    "params in a list": ('{"jsonrpc": "2.0", "id": 1, "method": "screen", "params": [1]}', -32602),
}
BAD_REQUESTS = [
    (request("scren", game=1), -32601),
    (request("_call"), -32601),
    (request("screen", game=9), -32001),
    (request("screen"), -32602),
    (request("screen", game=True), -32602),
    (request("screen", game=1, seat=2), -32602),
    (request("screen", game=1, sead=0), -32602),
    (request("screen", game=1, language="klingon"), -32602),
    (request("hint", game=1, seat=0, simulations=20_001), -32602),
    (request("explain", game=1), -32602),
    (request("new", mission="downtown", simulations=20_001), -32602),
    (request("new", mission="downtown", players=10**30), -32602),
    (request("new", mission="downtown", players=2, bots=[2]), -32602),
    (request("new", mission="downtown", swag_piles=3), -32602),
    (request("new", mission={"board": 3}), -32602),
    (request("load", save="{}"), -32602),
    (request("new", mission=Path("downtown")), -32600),
    (request("new", mission="downtown", seed=float("nan")), -32600),
]


@pytest.fixture
def session():
    client = Client(SHOP, seed=1)
    before = client("save")
    yield client.session
    assert client("save") == before


@pytest.mark.parametrize(("text", "code"), BAD_TEXTS.values(), ids=BAD_TEXTS)
def test_bad_text(session, text, code):
    reply = session.handle_json(text)
    assert json.loads(reply)["error"]["code"] == code
    assert len(reply) < 500


@pytest.mark.parametrize(("bad", "code"), BAD_REQUESTS)
def test_bad_requests(session, bad, code):
    reply = session.handle(bad)
    assert (reply["id"], reply["error"]["code"]) == (1, code)


def test_data_that_holds_itself(session):
    (loop := []).extend([loop, loop])
    assert session.handle(request("new", mission={"board": loop}))["error"]["code"] == -32002


def test_batches_and_notifications(session):
    notification = {"jsonrpc": "2.0", "method": "new", "params": {"mission": "eaten"}}
    assert session.handle(notification) is None
    replies = session.handle([request("close", game=2), 7, notification])
    assert [next(key for key in ("result", "error") if key in reply) for reply in replies] == ["result", "error"]


def test_the_number_of_games_is_limited():
    client = Client(SHOP, z.Session(max_games=1))
    saved = client("save")
    for opening in request("new", mission="eaten"), request("load", **saved):
        assert client.session.handle(opening)["error"]["code"] == -32002
    client("close")
    assert client.reply("screen")["error"]["code"] == -32001
    assert Client("eaten", client.session).game != client.game


def test_a_fault_tells_nothing_and_spares_the_session(session, monkeypatch):
    monkeypatch.setattr(z.Game, "forecast", lambda self: {}["a secret"])
    assert session.handle(request("details", game=1))["error"] == {
        "code": -32603,
        "message": "internal error: KeyError",
    }


def test_no_request_can_name_a_file(session, tmp_path, monkeypatch):
    game = z.Game(z.Mission.from_dict(SHOP))
    for name, text in {"lure.toml": game.mission.dumps(), "lure.json": game.dumps(), "lure.mo": "", "lure": ""}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    touched = []

    def watched(function):
        return lambda path, *others, **options: touched.append(str(path)) or function(path, *others, **options)

    for module, name in (os, "open"), (os, "stat"), (os, "lstat"), (io, "open"), (builtins, "open"):
        monkeypatch.setattr(module, name, watched(getattr(module, name)))
    for name in "lure.toml", "lure.json", "lure.mo", "lure", "./lure", "../lure", str(tmp_path / "lure.toml"):
        including, save = SHOP | {"include": [name]}, json.loads(game.dumps())
        save["setup"]["mission"]["include"] = [name]
        for bad in [
            *(request(method, mission=each) for method in ("new", "roster") for each in (name, including)),
            *(request("new", mission="downtown", **{key: name}) for key in ("rules", "language")),
            *(request("new", mission=SHOP | {key: [name]}) for key in ("packs", "tiles")),
            *(request("new", mission="eaten", cards=each) for each in (name, {"include": [name]})),
            *(request("load", save=each) for each in (name, json.dumps(save))),
            request("screen", game=1, language=name),
        ]:
            assert session.handle(bad)["error"]["code"] == -32602, bad
    assert not [path for path in touched if "lure" in path]
    z.Mission.load("lure.toml")
    assert [path for path in touched if "lure" in path]
