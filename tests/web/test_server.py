"""The example's server, over HTTP."""

import http.client
import json
import random
import subprocess
from urllib.parse import urlsplit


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


def test_a_bad_mission_is_named(command):
    run = subprocess.run([*command, "downtwon"], capture_output=True, text=True, timeout=60)
    assert run.returncode == 2
    assert "did you mean 'downtown'?" in run.stderr


def test_a_missions_own_zombies_skills_and_items_are_described(serve):
    _, shown = ask(serve("dog_days", "--seed", "1"))
    assert "2C.C: 1 dog, 1 mastiff" in shown["picture"]
    assert shown["skills"]["dog_handler"].startswith("Thick sleeves")
    assert shown["items"]["catch_pole"].endswith("damage 2; gives slippery")
