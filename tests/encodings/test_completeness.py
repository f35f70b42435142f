"""The graph and the flat encoding hold all that a seat may know, and nothing else."""

import random
from collections import Counter

import pytest
from support.games import mixed, programs, scripted, seconds
from support.positions import CARD_GAMES, after, changed, encoded, start, walk
from support.table import ROAD, Table, at

import zcore.state as core
import zombicide as z

both_encodings = pytest.mark.parametrize("encoding", ["graph", "flat"])
BOARDS = ["tutorial", "downtown", "convoy", "everything", "generated-0", "generated-3", 0, 1, *mixed(5), *scripted(6)]
BOARDS += ["siege", *programs(10), "city_blocks_2", "lost_and_found", *seconds(8)]


def with_siblings(which, seed, steps):
    """The positions of a game, and some of those that one other action or outcome of chance would have led to."""
    rng = random.Random(seed)
    for state in walk(start(which, seed, "manual"), seed, steps):
        ids = state.legal_ids()
        yield from [state, *(after(state, id) for id in rng.sample(ids, min(len(ids), 3)))]


@pytest.mark.parametrize("which", [*BOARDS, *CARD_GAMES])
def test_what_a_seat_can_tell_apart_is_encoded_apart(which):
    keys = {"graph": {}, "flat": {}}
    games, least = (12, 2) if which == "program-4" else (1, 5)  # That game ends almost at once.
    for seed in range(1, games + 1):
        for state in with_siblings(which, seed, steps=130):
            for encoding, seen in keys.items():
                assert seen.setdefault(hash(encoded(state, 0, encoding)), state.info_key(0)) == state.info_key(0)
    assert len(keys["graph"]) == len(keys["flat"]) == len(set(keys["graph"].values())) > least


@pytest.mark.parametrize("which", CARD_GAMES)
def test_what_a_seat_cannot_tell_apart_is_encoded_alike(which):
    hidden = Counter()
    for step, state in enumerate(walk(start(which, 2), 2, 150)):
        for seat in {state.to_act or 0, step % state.players}:
            other = state.determinize(seat, step)
            assert other.info_key(seat) == state.info_key(seat)
            hidden["ids" if other.legal_ids() != state.legal_ids() else other.key() != state.key()] += 1
            for encoding, padding in ("flat", {}), ("graph", {}), ("graph", {"actions": 2}):
                assert encoded(other, seat, encoding, **padding) == encoded(state, seat, encoding, **padding)
    assert hidden["ids"] and hidden[True]


def trades():
    table = Table(ROAD, ann=at("s1", "pan"), bob=at("s1"), cat=at("s1"))
    return [after(table.game.state, table.game.state.action_id(f"trade {name}")) for name in ("bob", "cat")]


def empty_guns_in_reserve():
    state = Table(ROAD, ann=at("s1", "pan pan", "sawed_off sawed_off")).game.state

    reserves = [["sawed_off"] * (2 - count) + ["sawed_off empty"] * count for count in (0, 1, 2)]
    return [changed(state, lambda f, cards=cards: f["team"]["ann"].update(reserve=cards)) for cards in reserves]


def shooters():
    """Cat is asked what to discard. The turn is Ann's or Bob's, and each has been activated."""
    team = {"ann": at("s1", "pistol", player=0), "bob": at("s1", "pistol", player=0)}
    table = Table(ROAD, **team, cat=at("s2", "pan crowbar", player=0), zombies={"s2": "1W"})
    state = table.play("activate ann, pass, activate bob, shoot s2 pistol, hits 1").game.state
    return [state, changed(state, lambda fields: fields["turn"].update(actor="ann"))]


def seats():
    """A recruit joins whichever seat has the fewest survivors."""
    team = {name: at("s1", player=seat) for name, seat in [("ann", 0), ("bob", 1), ("cat", 2), ("dan", 1)]}
    state = Table(ROAD, **team).game.state
    return [state, changed(state, lambda fields: fields["team"]["dan"].update(player="2"))]


@both_encodings
@pytest.mark.parametrize("situations", [trades, empty_guns_in_reserve, shooters, seats])
def test_differences_that_random_play_seldom_meets(situations, encoding):
    states = situations()
    assert len({state.key() for state in states}) == len({encoded(state, 0, encoding) for state in states}) > 1


@pytest.mark.parametrize("which", ["tutorial", "scripted-5", "siege", "program-1", "mixed-2", "second-1", "eaten-4"])
def test_any_position_that_passes_the_check_can_be_encoded(which):
    """One bit is flipped. `make checked` would catch a write outside the arrays."""
    rng, accepted = random.Random(1), 0
    states = list(walk(start(which, chance="manual"), steps=60))
    for state in states[len(states) // 3 :: 20]:  # A game may end early.
        for place in range(state._setup.position_size):
            block = bytearray(core.to_bytes(state))
            block[place] ^= 1 << rng.randrange(8)
            try:
                forged = core.from_bytes(z.State, state._setup, bytes(block))
            except ValueError:
                continue
            accepted += 1
            for encoding in "graph", "flat":
                assert len(encoded(forged, 0, encoding)) == len(encoded(state, 0, encoding))
    assert accepted > 30
