"""What must hold at every step of random games of the second edition."""

import pickle
from collections import Counter
from itertools import islice

import pytest
from support.following import follow
from support.games import answers, moves, new_game, positions, seconds, through_names

from zombicide import saves

CHANCES = ["auto", "manual", "table"]
STEPS = 150


def each_game(count):
    games = [(which, CHANCES[(n + n // 6) % 3]) for n, which in enumerate(seconds(count))]
    return pytest.mark.parametrize(("which", "chance"), games)


@each_game(24)
def test_the_events_lead_from_view_to_view_and_have_words(which, chance):
    game = new_game(which, chance=chance)
    follow(game, islice(moves(game, edits=0.05), STEPS))
    assert all(map(str, game.events()))


@each_game(24)
def test_every_position_can_be_saved(which, chance):
    """Loading runs the core's invariant checker."""
    game = new_game(which, chance=chance)
    for state in positions(game, STEPS, edits=0.05):
        assert pickle.loads(pickle.dumps(state)).key() == state.key()
        assert chance != "manual" or through_names(state).key() == state.key()
    assert saves.loads(game.dumps()).events() == game.events()


@each_game(9)
def test_all_that_is_not_legal_is_refused_in_words(which, chance):
    game, seen = new_game(which, chance=chance), Counter()
    everything = [game.state.action(number) for number in range(game.state.num_actions)]
    for _ in positions(game, STEPS, edits=0):
        seen[kind := game.prompt and game.prompt.kind] += 1
        if seen[kind] in ((1, 4, 9, 20) if kind == "action" else (1,)):
            legal = set(game.legal_actions())
            refusals = {action: game.why_not(action) for action in {*everything, *legal}}
            assert {action for action, refusal in refusals.items() if refusal is None} == legal
            assert all(str(refusal) and "{" not in str(refusal) for refusal in refusals.values())


@pytest.mark.parametrize("which", seconds(12))
def test_manual_chance_gives_the_same_game_with_the_same_outcomes(which):
    auto, manual = new_game(which, chance="auto"), new_game(which, chance="manual")
    for _ in positions(auto, STEPS):
        pass
    while len(done := answers(manual)) < len(script := answers(auto)):
        odds = {str(action): chance for action, chance in manual.chance_outcomes()}
        assert not odds or (odds[script[len(done)]] > 0 and sum(odds.values()) == pytest.approx(1))
        manual.apply(script[len(done)])
    assert done == script
    assert manual.view().to_dict() | {"revision": 0} == auto.view().to_dict() | {"revision": 0}


def test_these_games_use_all_that_is_new():
    verbs, kinds = set(), set()
    for which in seconds(24):
        game = new_game(which, chance="auto")
        for _ in positions(game, STEPS, edits=0):
            pass
        verbs |= {answer.split()[0] for answer in answers(game)}
        kinds |= {event.kind for event in game.events()}
    assert verbs >= {"charge", "jump", "shove", "crate", "eat", "rally", "entrust", "sixes", "boss", "steer", "drive"}
    assert kinds >= {"zombies_rushed", "supply_ran_out", "survivor_healed", "survivor_escaped", "wound_avoided"}
