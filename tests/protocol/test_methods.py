"""Each method of the protocol, as a frontend uses it."""

import json
import random

import pytest
from support.protocol import SHOP, Client, request

import zombicide as z
from zombicide import eaten, saves
from zombicide._session import table
from zombicide.render import board_choices

#: Nothing is ever rolled or drawn here, whatever a bot chooses.
STREET = {
    "goals": [{"kind": "condition", "if": "round > 50", "text": "Wait"}],
    "survivors": [
        {"name": name, "player": seat, "zone": "a", "hands": []} for seat, name in enumerate(["amy", "doug"])
    ],
    "board": {"grid": "a b c"},
}


def notations(screen):
    return [choice["notation"] for choice in screen["choices"]]


def position(screen):
    return screen["view"] | {"revision": 0}


@pytest.mark.parametrize("mission", ["downtown", "eaten", SHOP], ids=["name", "cards", "data"])
def test_only_the_mission_and_the_game_must_be_given(mission):
    client = Client(mission)
    watching = client("screen")
    assert watching["choices"] == []
    assert watching["question"]
    seat = watching["asked"]
    assert client("apply", seat=seat, action=notations(client("screen", seat=seat))[0])["revision"] == 1


@pytest.mark.parametrize(("mission", "kind"), [("convoy", z.Game), ("eaten", eaten.Game)])
def test_a_seed_gives_the_librarys_game(mission, kind):
    client, rng = Client(mission, players=2, seed=5), random.Random(1)
    game = z.Game(mission, players=2, seed=5) if kind is z.Game else kind(2, seed=5)
    for _ in range(60):
        if game.is_over:
            break
        seat, action = game.prompt.player, rng.choice(game.legal_actions())
        assert notations(client("screen", seat=seat)) == list(map(str, game.legal_actions()))
        client("apply", seat=seat, action=rng.choice([str(action), action.to_dict()]))
        game.apply(action)
    assert client("save")["save"] == game.dumps()


def test_a_choice_has_its_words_and_odds():
    screen = Client(SHOP)("apply", seat=0, action="move mid")
    (shot,) = [choice for choice in screen["choices"] if choice["notation"] == "shoot east shotgun"]
    assert (shot["odds"]["kill"], shot["odds"]["harm"]) == (0.75, 0)
    assert "Shotgun" in shot["text"]
    assert [(event["kind"], event["text"]) for event in screen["events"]] == [("survivor_moved", "Amy moves to mid.")]
    assert screen["view"]["zones"] == {"east": {"zombies": {"walker": 2}}}


def test_whole_numbers_may_come_as_floats():
    client = Client(SHOP, seed=1.0, bots=[1.0])
    assert client("apply", seat=0.0, action="noise", revision=0.0)["revision"] == 1
    assert client.reply("screen", seat=0.5)["error"]["code"] == -32602


def test_the_setup_comes_once_and_has_the_faces_of_the_cards():
    client = Client("eaten")
    assert "flee" in client("screen")["setup"]["glossary"]["hide"]["brief"]
    assert "setup" not in client("screen", since=0)


def test_a_refusal_carries_the_librarys_error_and_changes_nothing():
    client, refusal = Client(SHOP), z.Game(z.Mission.from_dict(SHOP)).why_not("shoot east shotgun")
    before, error = client("save"), client.reply("apply", seat=0, action="shoot east shotgun")["error"]
    assert error == {"code": -32000, "message": str(refusal), "data": refusal.to_dict()}
    assert client.refusal("apply", seat=0, action=["noise", "fly"]) == "malformed"
    assert client.refusal("apply", seat=1, action="noise") == "wrong_player"
    assert client.refusal("apply", action="noise") == "wrong_player"
    assert client.refusal("hint", seat=1) == "wrong_player"
    for method, params in ("apply", {"action": "noise"}), ("undo", {}), ("give_up", {}), ("advance", {}):
        assert client.refusal(method, seat=0, revision=7, **params) == "stale_revision"
    assert client("save") == before


def test_a_game_has_a_language_and_a_request_can_ask_for_another():
    client = Client(SHOP, language="zh", names=["Ann", "Bo"])
    assert not client("screen")["question"].isascii()
    assert not client.reply("apply", seat=0, action="search")["error"]["message"].isascii()
    assert client("screen", language="en")["question"] == "What does Amy do?"
    assert [seat["name"] for seat in client("screen")["setup"]["seats"]] == ["Ann", "Bo"]


@pytest.mark.parametrize("mission", ["convoy", "eaten"])
def test_bots_move_until_a_person_is_asked(mission):
    client = Client(mission, players=3, bots=[0, 2], seed=1)
    assert client("screen")["revision"] > 0
    assert {screen["asked"] for screen in client.play(random.Random(1), 30)} - {None} == {1}


def test_bots_alone_stop_at_the_limit_and_go_on_when_asked(monkeypatch):
    monkeypatch.setattr(table, "MAX_BOT_MOVES", 5)
    client = Client(STREET, bots=[0, 1])
    assert [client("screen")["revision"], client("advance")["revision"]] == [5, 10]
    monkeypatch.setattr(table, "MAX_BOT_SIMULATIONS", 20)
    assert Client(STREET, bots=[0, 1], simulations=10)("screen")["revision"] == 2


def test_undo_is_for_the_seat_that_moved():
    client = Client(SHOP)
    assert not client("screen", seat=0)["can_undo"]
    client("apply", seat=0, action="move mid")
    assert [client("screen", seat=seat)["can_undo"] for seat in (0, 1, None)] == [True, False, False]
    assert client("screen", seat=1)["why_not_undo"] == "the last decision was Player 0's"
    assert client.refusal("undo", seat=1) == client.refusal("undo") == "wrong_player"
    assert not client("apply", seat=0, action="shoot east shotgun")["can_undo"]
    assert client.refusal("undo", seat=0) == "undo_past_chance"
    assert client("undo", seat=0, force=True)["can_undo"]


def test_a_list_is_undone_as_one():
    client = Client(SHOP)
    before = client("apply", seat=0, action="noise")
    client("apply", seat=0, action=["move mid", "move west"])
    assert position(client("undo", seat=0)) == position(before)


def test_a_list_is_undone_as_one_after_a_load():
    client = Client(SHOP)
    before = client("apply", seat=0, action="noise")
    client("apply", seat=0, action=["move mid", "move west"])
    client.game = client.session.handle(request("load", **client("save")))["result"]["game"]
    assert position(client("undo", seat=0)) == position(before)


@pytest.mark.parametrize(("bots", "can_undo"), [([], False), ([1], True)])
def test_among_several_people_only_force_undoes_an_edit(bots, can_undo):
    client = Client(SHOP, bots=bots)
    assert client("edit", seat=0, effects=[{"kind": "wound", "survivor": "ned"}])["can_undo"] == can_undo
    assert can_undo or client.refusal("undo", seat=0) == "wrong_player"
    assert not client("undo", seat=0, force=not can_undo)["view"]["survivors"]["ned"].get("wounds")


def test_a_variable_that_is_not_shown_is_not_sent():
    effects = [{"kind": "set", "variable": name, "value": 4242} for name in ("code", "alarm")]
    keys = {"variables": {"code": {"shown": False}, "alarm": 0}, "actions": [{"name": "dial", "effects": effects}]}
    screen = Client(SHOP | keys)("apply", seat=0, action="use dial")
    assert screen["view"]["variables"] == {"alarm": 4242}
    assert [event["variable"] for event in screen["events"] if "variable" in event] == ["alarm"]


def test_a_screen_gives_up_on_odds_that_only_a_preview_waits_for():
    roll = {"kind": "each", "of": "zones", "effects": [{"kind": "set", "variable": "cold", "value": "roll(7)"}]}
    keys = {"variables": {"cold": {"each": "zone"}}, "actions": [{"name": "vent", "effects": [roll]}]}
    client = Client(SHOP | keys)
    notes = {choice["notation"]: choice.get("note") for choice in client("screen", seat=0)["choices"]}
    assert notes["use vent"] == "too many results to work out"
    assert len(client("explain", seat=0, action="use vent")["preview"]["variables"]) == 4 * 7


def test_a_screen_works_out_a_choices_odds_and_note_from_one_preview(monkeypatch):
    previewed, preview_of = [], board_choices.preview_of
    monkeypatch.setattr(board_choices, "preview_of", lambda *a, **k: previewed.append(a[2]) or preview_of(*a, **k))
    Client(SHOP | {"actions": [{"name": "shout", "effects": [{"kind": "tell", "text": "Hey"}]}]})("screen", seat=0)
    assert len(previewed) == len(set(previewed)) > 0


def test_undo_goes_past_a_bots_reply():
    client = Client(STREET, bots=[1])
    before, after = client("screen", seat=0), client("apply", seat=0, action="pass")
    assert after["revision"] > 1
    assert after["can_undo"]
    assert position(client("undo", seat=0)) == position(before)
    assert position(client("apply", seat=0, action="pass")) == position(after)


def test_undo_stops_at_chance_that_followed_a_bots_reply():
    client = Client(STREET | {"spawns": [{"zone": "c"}]}, bots=[1], seed=1)
    assert not client("apply", seat=0, action="pass")["can_undo"]
    assert client.refusal("undo", seat=0) == "undo_past_chance"


def test_the_library_undoes_past_bots_too():
    game = z.Game(z.Mission.from_dict(STREET))
    game.apply_all(["pass", "noise"])
    assert game.why_not_undo(player=0).code == "wrong_player"
    assert game.why_not_undo(player=0, bots=[1]) is None
    game.undo(player=0, bots=[1])
    assert game.why_not_undo(player=0, bots=[1]).code == "nothing_to_undo"


@pytest.mark.parametrize("mission", ["convoy", "eaten"])
@pytest.mark.parametrize("seed", range(3))
def test_a_cursor_survives_any_undo(mission, seed):
    client, rng = Client(mission, players=3, bots=[2], seed=seed), random.Random(seed)
    log, since, shortened = [], None, 0
    for _ in range(40):
        for _ in range(rng.randrange(4)):
            if rng.random() < 0.4:
                client.reply("undo", force=True)
            else:
                next(client.play(rng, 1), None)
        screen = client("screen", seat=0, since=since)
        shortened += screen["kept"] < len(log)
        log, since = log[: screen["kept"]] + screen["events"], screen["revision"]
        assert log == client("screen", seat=0)["events"]
    assert shortened
    assert client("screen", seat=0, since=since + 1)["kept"] == 0


@pytest.mark.parametrize("mission", ["convoy", "eaten"])
def test_a_save_loads_in_another_session_with_its_seats(mission):
    client = Client(mission, players=2, bots=[1], seed=2, language="zh", names=["Ann", "Bo"])
    list(client.play(random.Random(2), 12))
    saved, screen, session = json.loads(json.dumps(client("save"))), client("screen", seat=0), z.Session()
    opened = session.handle(request("load", **saved))["result"]
    assert session.handle(request("screen", seat=0, **opened))["result"] == screen
    assert saves.loads(saved["save"]).revision == screen["revision"]


def test_the_first_player_can_be_chosen():
    assert Client("convoy", players=3, first=2)("screen")["asked"] == 2
    assert Client("eaten", players=3, first=2)("screen")["view"]["first_player"] == 2


@pytest.mark.parametrize(("mission", "winners"), [("convoy", []), ("eaten", [0])])
def test_giving_up(mission, winners):
    client = Client(mission, players=2)
    assert "error" in client.reply("give_up")
    outcome = client("give_up", seat=1)["outcome"]
    assert (outcome["reason"], outcome["winners"]) == ("gave_up", winners)
    assert client("undo", seat=1)["outcome"] is None


def test_a_seat_replaces_its_own_dead():
    client = Client(SHOP)
    screen = client("edit", seat=0, effects=[{"kind": "wound", "survivor": "ned", "count": 2}])
    while screen["view"]["survivors"]["ned"]["status"] != "dead":  # He may have a card to discard first.
        screen = next(client.play(random.Random(1), 1))
    assert "wanda" in client("details")["unused_survivors"]
    assert client.refusal("replace", seat=0, dead="ned", survivor="wanda") == "wrong_player"
    wanda = client("replace", seat=1, dead="ned", survivor="wanda")["view"]["survivors"]["wanda"]
    assert (wanda["player"], wanda["status"]) == (1, "alive")


def test_a_request_with_no_seat_answers_for_chance():
    client = Client(SHOP, chance="manual")
    assert client("apply", seat=0, action=["move mid", "shoot east shotgun"])["choices"] == []
    assert [choice["probability"] for choice in client("screen")["choices"]] == [0.25, 0.5, 0.25]
    assert client.refusal("apply", action=["hits 2", "pass"]) == "wrong_player"
    assert client("apply", action="hits 2")["view"]["survivors"]["amy"]["xp"] == 2


@pytest.mark.parametrize("mission", ["convoy", "eaten"])
@pytest.mark.parametrize("simulations", [0, 30])
def test_hints_are_among_the_choices(mission, simulations):
    client = Client(mission, seed=1)
    seat = client("screen")["asked"]
    hints = client("hint", seat=seat, simulations=simulations)["hints"]
    assert hints
    assert {hint["notation"] for hint in hints} <= set(notations(client("screen", seat=seat)))


def test_explaining_and_details():
    client = Client(SHOP)
    assert "2 dice" in client("explain", name="shotgun")["text"]
    assert client("explain", seat=0, action="search")["refusals"][0]["code"] == "not_a_room"
    east = client("explain", seat=0, zone="east")
    assert (east["contents"][0]["name"], east["refusals"][0]["code"]) == ("walker", "out_of_range")
    (walk,) = [walk for walk in client("details")["walks"] if walk["zone"] == "east"]
    assert client("apply", seat=0, action=walk["notation"])["view"]["survivors"]["amy"]["zone"] == "east"
    assert client("picture")["svg"].startswith("<svg")


def test_the_hosts_missions_are_listed_and_started():
    session = z.Session(missions={"shop": z.Mission.from_dict(SHOP)})
    listed = [entry["name"] for entry in session.handle(request("missions"))["result"]["missions"]]
    assert listed == [*z.mission_names(), "shop", "eaten"]
    assert session.handle(request("roster", mission="shop"))["result"]["team"] == ["amy", "ned"]
    assert Client("shop", session)("screen")["setup"]["title"] == "Shop"


@pytest.mark.parametrize("seed", range(4))
def test_a_screen_of_downtown_is_under_6_kb(seed):
    def size(screen):
        return len(json.dumps(screen, separators=(",", ":"), ensure_ascii=False).encode())

    screens = list(Client("downtown", players=1 + seed, seed=seed).play(random.Random(seed), 300))
    assert sum(map(size, screens)) / len(screens) < 5000
    # A zombies' phase has any number of events, and each must be told.
    assert max(size(screen | {"events": screen["events"][:8]}) for screen in screens) < 6000
