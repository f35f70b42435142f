"""A client of the protocol, for tests."""

import zombicide as z


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


class Client:
    """Speaks about one game: a ``Game`` of the host's, or what ``new`` makes of the options."""

    def __init__(self, mission, session=None, **options):
        self.session = session or z.Session()
        if isinstance(mission, str | dict):
            self.game = self.session.handle(request("new", mission=mission, **options))["result"]["game"]
        else:
            self.game = self.session.add(mission, **options)

    def reply(self, method, **params):
        return self.session.handle(request(method, game=self.game, **params))

    def __call__(self, method, **params):
        reply = self.reply(method, **params)
        assert "result" in reply, reply
        return reply["result"]

    def refusal(self, method, **params):
        error = self.reply(method, **params)["error"]
        assert error["code"] == -32000, error
        return error["data"]["code"]

    def play(self, rng, moves):
        """Makes random choices for whoever is asked, and yields the reply to each."""
        screen = self("screen")
        for _ in range(moves):
            if screen["outcome"]:
                return
            seat = screen["asked"]
            choices = self("screen", seat=seat, since=screen["revision"])["choices"]
            screen = self("apply", seat=seat, action=rng.choice(choices)["notation"], revision=screen["revision"])
            yield screen


#: Two seats, a door, and two Walkers out of reach.
SHOP = {
    "name": "Shop",
    "goals": [{"kind": "take_objectives"}],
    "objectives": [{"zone": "shop"}],
    "doors": [{"between": ["mid", "shop"]}],
    "zombies": [{"zone": "east", "walker": 2}],
    "survivors": [
        {"name": "amy", "player": 0, "zone": "west", "hands": ["shotgun", "crowbar"]},
        {"name": "ned", "player": 1, "zone": "west", "hands": ["pan"]},
    ],
    "board": {"grid": "west mid east\nshop shop shop", "rooms": ["shop"]},
}
