"""Requests of the protocol, damaged by their structure or as text. None may meet an internal error."""

import copy
import json

from fuzz.exercise import some_moments
from fuzz.mutation import Choices, damage, damaged_file
from support.protocol import SHOP, Client, request

from zombicide._session.rpc import INTERNAL_ERROR


def sound_requests(rng, game):
    seat = {"game": 1, "seat": game.prompt and game.prompt.player, "language": rng.choice(["en", "zh"])}
    change = seat | {"since": 0, "revision": 0}
    action = rng.choice(game.legal_actions() or game._setup.actions[-1:])
    zone = rng.choice(list(getattr(game.view(), "zones", ["a1"])))
    return [
        request("roster", mission=rng.choice(["downtown", "eaten", SHOP]), players=2),
        request("new", mission=SHOP, seed=1, bots=[1], names=["Ann", "Bo"], rules={}, first=0, max_rounds=3),
        request("new", mission="tutorial", players=1, survivors=["amy"], chance="manual", track="all"),
        request("new", mission="eaten", players=3, swag_piles=2, cards={"swag": {"bat": {"cost": 2, "fight": 1}}}),
        request("load", save=game.dumps(), bots=[], simulations=0),
        request("screen", since=0, **seat),
        request("apply", action=rng.choice([str(action), [str(action)] * 2, action and action.to_dict()]), **change),
        request("undo", force=True, **seat),
        request("edit", effects=[{"kind": "place_zombies", "zone": zone, "walker": 1}], **change),
        request("replace", dead="amy", survivor="wanda", zone=zone, **change),
        request("explain", **rng.choice([{"name": "pan"}, {"action": str(action)}, {"zone": zone}]), **seat),
        request("hint", simulations=2, **seat),
        request("picture", sight=zone, routes=True, **seat),
        *(request(method, **seat) for method in ("advance", "give_up", "details")),
    ]


def attempt(data):
    rng = Choices(data)
    kind, state, _ = some_moments(rng)
    client = Client(game := kind.from_state(state))
    sound = sound_requests(rng, game)
    for _ in range(4):
        sent, before = copy.deepcopy(rng.choice(sound)), client("save")
        if (how := rng.random()) < 0.7:
            damage(rng, sent if how < 0.1 else sent["params"], rng.choice(sound))
        text = damaged_file(rng, json.dumps(sent)) if how > 0.9 else json.dumps(sent)
        if (reply := client.session.handle_json(text)) and (error := json.loads(reply).get("error")):
            assert error["code"] != INTERNAL_ERROR, (error, text[:1000])
            assert error["message"].replace("\n", "").isprintable()
            assert "applied" in error.get("data", {}) or client("save") == before
    client("screen", seat=0)
