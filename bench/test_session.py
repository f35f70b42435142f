"""The protocol: a move as JSON text in, and the next screen as JSON text out."""

import json
import random
import time
from statistics import median

import pytest
from scoreboard import duration, size

from zombicide import Game, Session, eaten


def random_moves(session, game, rng):
    """Opens the game, and yields the requests that play it to its end."""
    params = {"game": session.add(game)}
    while not game.is_over:
        action = str(rng.choice(game.legal_actions()))
        params |= {"seat": game.prompt.player, "action": action, "revision": game.revision}
        yield json.dumps({"jsonrpc": "2.0", "id": 1, "method": "apply", "params": params})
        game.apply(action)


@pytest.mark.parametrize("name", ["downtown", "eaten"])
def test_moves(score, name):
    """In CPU time. Each round has games of its own, since a session remembers the parts of its screens."""
    session, rng, costs, replies = Session(), random.Random(1), [], []
    for first in range(0, 70, 10):
        games = [
            eaten.Game(3, seed=seed) if name == "eaten" else Game(name, seed=seed) for seed in range(first, first + 10)
        ]
        requests = [request for game in games for request in random_moves(session, game, rng)]
        start = time.process_time()
        replies += map(session.handle_json, requests)
        costs.append((time.process_time() - start) / len(requests))
    assert all("result" in json.loads(reply) for reply in replies)
    score.figure(f"{name}: Session answers a move with a screen", median(costs), duration, at_most=1 / 2000)
    score.figure(f"{name}: mean size of that screen", sum(map(len, replies)) // len(replies), size, at_most=6000)
