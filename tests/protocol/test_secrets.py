"""No reply to a seat depends on what that seat may not know.

Two games differ only in secrets. Each is put in a session of its own, and both are sent the same requests.
"""

import copy
import random
import re
from pathlib import Path

import pytest
from support.games import lively_choice, new_game, play_out, programs, scripted, seconds
from support.protocol import Client

import zombicide as z
from zombicide import eaten
from zombicide._session.session import METHODS

#: The manual tells hosts to keep these for themselves.
HOSTS_OWN = {"new", "load", "save", "edit", "close"}
ABOUT_NO_GAME = {"missions", "roster"}


def questions(game, rng):
    """Requests that should change nothing, whether or not they are refused."""
    known = [str(action) for action in rng.choices(game._setup.actions, k=6) if action]
    legal = [str(action) for action in game.legal_actions()]
    yield from (("screen", {}), ("screen", {"since": 0}), ("details", {}), ("advance", {}))
    yield from (("hint", {"simulations": count}) for count in (0, 8))
    yield from (("explain", {"action": action}) for action in known + rng.sample(legal, min(4, len(legal))))
    yield from (("apply", {"action": action}) for action in known if action not in legal)
    yield "explain", {"name": rng.choice(["hide", "walker", "pan"])}
    if isinstance(game, z.Game):
        view = game.view()
        yield "explain", {"zone": rng.choice(list(view.zones))}
        yield "replace", {"dead": "nobody", "survivor": "wanda"}
        if rng.random() < 0.2:
            yield "picture", {"routes": True}


def assert_alike(one, other, seat, rng):
    """Returns the methods that were tried."""
    clients, tried = [Client(one), Client(other)], set()

    def send(method, **params):
        first, second = (client.reply(method, seat=seat, **params) for client in clients)
        assert first == second, (method, params)
        assert first.get("error", {}).get("code") != -32603
        tried.add(method)

    for method, params in questions(one, rng):
        send(method, **params)
    # Giving up can be undone, so the end of the game must show nothing either.
    for method in "give_up", "screen", "details", "undo", "undo", "screen":
        send(method)
    if seat is not None and seat == one.prompt.player:
        clients, action = [Client(one), Client(other)], str(lively_choice(one, rng))
        if copy.copy(one).apply(action) == copy.copy(other).apply(action):  # Or else the seat has rightly learnt more.
            send("apply", action=action)
            send("undo")
    elif seat is not None:
        for action in {*one.legal_actions(), *other.legal_actions()}:
            send("apply", action=str(action))
    return tried


@pytest.mark.parametrize("which", ["eaten"] * 3 + ["downtown", "everything", *scripted(2), *programs(2), *seconds(2)])
def test_other_hands_hidden_tokens_and_coming_dice(which, request):
    rng = random.Random(request.node.name)
    game = new_game(which, rng.randrange(99), "auto")
    states = [each.state for each in play_out(game, rng.random())][:-1]
    for state in rng.sample(states, min(8, len(states))):
        seat = rng.choice([state.to_act, rng.randrange(state.players)])
        one, other = (type(game).from_state(world) for world in (state, state.determinize(seat, rng.randrange(99))))
        assert one.dumps() != other.dumps()
        for viewer in seat, None:
            assert_alike(one, other, viewer, rng)


@pytest.mark.parametrize("seed", range(6))
def test_cards_that_were_dealt_to_others(seed):
    """The twin is dealt other cards wherever the seat sees no difference, so the stories hold secrets too."""
    rng, seat, compared = random.Random(seed), seed % 3, 0
    one, other = (eaten.Game(3, chance="manual", seed=0) for _ in range(2))
    while not one.is_over and compared < 8:
        action = lively_choice(one, rng)
        one.apply(action)
        options = other.legal_actions()
        for option in rng.sample(options, len(options)):
            (twin := copy.copy(other)).apply(option)
            if twin.events(player=seat) == one.events(player=seat):
                other = twin
                break
        else:
            break  # A card has come to light.
        if one.prompt and one.prompt.player is not None and one.state.key() != other.state.key():
            assert_alike(one, other, rng.choice([seat, None]), rng)
            compared += 1
    assert compared


def test_every_method_is_tried_or_named_in_the_manual():
    rng, game = random.Random(1), z.Game("tutorial", seed=1)
    tried = set().union(*(assert_alike(game, game, 0, rng) for _ in range(12)))
    assert tried == METHODS.keys() - HOSTS_OWN - ABOUT_NO_GAME
    manual = (Path(__file__).parents[2] / "docs" / "frontends.rst").read_text("utf-8")
    (paragraph,) = [each for each in manual.split("\n\n") if each.startswith("**Keep these for the host:**")]
    assert set(re.findall(r"``(\w+)``", paragraph)) >= HOSTS_OWN
