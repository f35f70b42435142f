"""Real requests and replies fit the protocol's schema."""

import random

import pytest
from jsonschema import Draft202012Validator
from support.games import new_game, play_out, play_with_edits
from support.protocol import SHOP, request

import zombicide as z
from zombicide import schemas

SCHEMA = schemas.protocol_schema()
# The published schema allows new keys. Here a key that it does not know is a fault.
for part in SCHEMA["$defs"].values():
    if "properties" in part:
        part.setdefault("additionalProperties", False)


def validator(part):
    return Draft202012Validator(part | {"$defs": SCHEMA["$defs"]})


class CheckedSession:
    def __init__(self):
        self.session, self.answered = z.Session(), set()

    def __call__(self, method, **params):
        reply = self.session.handle(sent := request(method, **params))
        validator({"$ref": "#/$defs/Request"}).validate(sent)
        validator({"$ref": "#/$defs/Response"}).validate(reply)
        if "result" in reply:
            validator(SCHEMA["properties"][method]).validate({"params": params, "result": reply["result"]})
            self.answered.add(method)
        return reply.get("result")


def test_every_method():
    call = CheckedSession()
    call("missions"), call("roster", mission="downtown", players=2), call("new", mission=SHOP, seed=1)
    seat = {"game": 1, "seat": 0}
    for method in "screen", "details", "picture", "advance", "give_up", "undo":
        call(method, **seat)
    call("apply", action="search", **seat), call("apply", action={"kind": "move", "zone": "mid"}, **seat)
    call("hint", simulations=10, **seat), call("explain", zone="shop", **seat)
    call("explain", action="shoot east shotgun", **seat), call("explain", name="pan", **seat)
    call("edit", effects=[{"kind": "take", "survivor": "ned", "item": "pan"}], **seat)
    call("edit", effects=[{"kind": "wound", "survivor": "ned", "count": 2}], **seat)
    call("replace", game=1, seat=1, dead="ned", survivor="wanda")
    call("load", **call("save", game=1)), call("close", game=1)
    assert call.answered == SCHEMA["properties"].keys()


@pytest.mark.parametrize("which", ["eaten", "downtown", "everything", "scripted-1", "program-1", "second-2", "mixed-1"])
def test_screens_of_random_games(which):
    call, play = CheckedSession(), play_with_edits if which == "scripted-1" else play_out
    games = [past for past, _ in [*play(new_game(which, max_rounds=2))][-1].replay()]
    for game in *random.Random(1).sample(games, min(3, len(games))), games[-1]:
        params = {"game": call.session.add(game), "seat": game.prompt.player if game.prompt else 0}
        assert call("screen", since=None if game.is_over else game.revision, **params)
        call("details", **params)


@pytest.mark.parametrize("bad", [request("screen", seat=0), request("fly"), request("hint", game=1, simulations=10**6)])
def test_a_bad_request_does_not_fit(bad):
    assert not validator({"$ref": "#/$defs/Request"}).is_valid(bad)


def test_the_parts_have_schemas_of_their_own():
    game = z.Game(z.Mission.from_dict(SHOP))
    for schema, value in [
        (schemas.path_schema(), game.reach()["east"]),
        (schemas.attack_schema(), game.attacks("amy")[0]),
        (schemas.board_schema(), game.mission.board),
        (schemas.refusal_schema(), game.why_not("search")),
    ]:
        Draft202012Validator(schema).validate(value.to_dict())
        assert not Draft202012Validator(schema).is_valid({})
