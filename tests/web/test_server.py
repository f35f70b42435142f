"""The example's server, over HTTP."""

import http.client
import json
import random
import subprocess
from urllib.parse import urlsplit

import pytest

import zombicide as z


def ask(address, path="/game", body=None, **headers):
    """The status and the body of the answer."""
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=30)
    headers = {"Content-Type": "application/json"} | {key.replace("_", "-"): value for key, value in headers.items()}
    try:
        sent = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, sent, headers)
        response = connection.getresponse()
        data = response.read()
        return response.status, json.loads(data) if data.startswith(b"{") else data
    finally:
        connection.close()


def click(shown, action):
    return {"table": shown["table"], "revision": shown["revision"], "action": action}


def test_what_is_refused_changes_nothing(address):
    _, shown = ask(address)
    good = click(shown, "activate amy")
    assert ask(address, body=good, Origin="http://elsewhere.example")[0] == 403
    assert ask(address, "/new", good, Origin="http://elsewhere.example")[0] == 403
    assert ask(address, body=good, Origin="null")[0] == 403
    assert ask(address, body=good, Content_Type="text/plain")[0] == 415
    assert ask(address, body=good, Host="elsewhere.example")[0] == 400
    assert ask(address, Host="elsewhere.example")[0] == 400
    for bad in [b"", b"[", b'{"table": "\xff"}', good | {"revision": None}, good | {"action": 3}]:
        assert ask(address, body=bad)[0] == 400
    for change, code in [
        ({"table": "old"}, "stale_revision"),
        ({"revision": 7}, "stale_revision"),
        ({"action": "dance"}, "malformed"),
        ({"action": "pass"}, "wrong_prompt"),
        ({"action": ["activate amy", "move home", "move far"]}, "no_way"),
        ({"action": None}, "nothing_to_undo"),
    ]:
        status, answer = ask(address, body=good | change)
        assert (status, answer["code"]) == (409, code)
    assert ask(address, f"/game?seen={shown['table']}.0") == (204, b"")
    assert ask(address, body=good, Origin=address.rstrip("/"))[0] == 200


def test_a_saved_game_resumes_and_is_played_to_its_end(serve, tmp_path):
    rng, address = random.Random(1), serve("tutorial", "--players", "2", "--seed", "1")
    _, shown = ask(address)
    _, shown = ask(address, body=click(shown, shown["choices"][0]["notation"]))
    (tmp_path / "save.json").write_text(json.dumps(ask(address, "/save")[1]), encoding="utf-8")
    address = serve("--resume", str(tmp_path / "save.json"))
    _, resumed = ask(address)
    assert resumed["view"]["survivors"] == shown["view"]["survivors"]
    shown = resumed
    for _ in range(2000):
        status, shown = ask(address, body=click(shown, rng.choice(shown["choices"])["notation"]))
        assert status == 200
        if not shown["choices"]:
            break
    assert shown["question"] == shown["view"]["outcome"]["text"]
    _, again = ask(address, "/new", click(shown, None))
    assert again["view"] == z.Game("tutorial", players=2, seed=1).view().to_dict()


def test_a_click_from_before_a_new_start_does_not_count(address):
    _, old = ask(address)
    _, new = ask(address, "/new", click(old, None))
    assert new["revision"] == old["revision"]
    for path in ["/game", "/new"]:
        status, answer = ask(address, path, click(old, "activate amy"))
        assert (status, answer["code"]) == (409, "stale_revision")
    assert ask(address, f"/game?seen={old['table']}.{old['revision']}") == (200, new)


def test_starting_again_keeps_the_flags_and_has_new_dice(serve, french):
    address = serve("tutorial", "--players", "2", "--language", str(french))
    first = z.Game.loads(json.dumps(ask(address, "/save")[1]))
    _, shown = ask(address, "/new", click(ask(address)[1], None))
    second = z.Game.loads(json.dumps(ask(address, "/save")[1]))
    assert (second.mission.name, second.players, shown["question"]) == (first.mission.name, 2, "À qui le tour ?")
    assert second.seed != first.seed
    assert ask(address, body=click(shown, None))[1] == {"code": "nothing_to_undo", "message": "rien à annuler"}


def test_a_refusal_has_its_fields(address):
    _, answer = ask(address, body=click(ask(address)[1], ["activate amy", "move far"]))
    assert (answer["survivor"], answer["origin"], answer["zone"]) == ("amy", "west", "far")


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["downtwon"], "did you mean 'downtown'?"), (["--language", "xx"], "unknown language")]
)
def test_a_bad_argument_is_named(command, arguments, cause):
    run = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=60)
    assert run.returncode == 2
    assert cause in run.stderr


def test_a_missions_own_zombies_and_items_are_described(host):
    _, shown = ask(host(z.Game("dog_days", seed=1)).address)
    assert [zombie["title"] for zombie in shown["zones"]["2C.C"]["contents"]] == ["Dog", "Mastiff"]
    assert "Whoever carries it has Slippery." in shown["weapons"]["catch_pole"]
