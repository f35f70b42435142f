"""The mission that teaches: whoever does as its tips say hears them all, and usually wins."""

import re

import pytest

import zombicide as z
from zombicide import ai

MISSION = z.Mission.load("first_steps")
TIPS = [trigger.effects[0].text for trigger in MISSION.triggers]
WAY_IN = ["s1", "s2", "s3", "shop", "store"]
WAY_OUT = ["store", "shop", "s3", "s4", "s5"]


def beginners_choice(game):
    """Fights whatever is in reach, searches once, fetches the objective and walks on. It never looks ahead."""
    legal, view = [str(action) for action in game.legal_actions()], game.view()
    if game.prompt.kind != "action":
        return "escape" if "escape" in legal else legal[0]
    me = view.survivors[view.active]
    way = WAY_OUT if view.objectives[0].taken else WAY_IN
    onward = [f"move {zone}" for zone in way[way.index(me.zone) + 1 :][:1]]
    has_searched = "shotgun" not in view.decks.top
    wishes = ["melee chainsaw", "shoot", "open shop", *([] if has_searched else ["search"]), "objective", *onward]
    return next((action for wish in wishes for action in legal if action.startswith(wish)), "pass")


def played(seed):
    game = z.Game(MISSION, seed=seed, max_rounds=20)
    while not game.is_over:
        game.apply(beginners_choice(game))
    return game


@pytest.fixture(scope="module")
def games():
    return [played(seed) for seed in range(20, 50)]  # In one of these, Amy is bitten.


def test_a_beginner_usually_wins_in_a_few_rounds(games):
    rounds = [game.outcome.round for game in games if game.outcome.won]
    assert len(rounds) >= 27
    assert 4 <= min(rounds) <= max(rounds) <= 10


def test_each_tip_is_heard_and_only_that_on_wounds_can_be_missed(games):
    heard = [{event.text for event in game.events() if event.kind == "told"} for game in games if game.outcome.won]
    assert set.union(*heard) == set(TIPS)
    assert [tip[:10] for tip in set(TIPS) - set.intersection(*heard)] == ["Each wound"]


@pytest.mark.parametrize("name", ["first_steps", "second_steps"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_tips_quote_no_command_so_they_suit_any_frontend(name, language):
    tips = [z.Words(language).say(trigger.effects[0].text) for trigger in z.Mission.load(name).triggers]
    assert [tip for tip in tips if re.search(r"(?<![a-z])['“][a-z]", tip)] == []


@pytest.mark.parametrize("players", [1, 6])
def test_a_good_player_needs_three_rounds_or_more(players):
    game, agent = z.Game(MISSION, players=players, seed=1, max_rounds=20), ai.HeuristicAgent(seed=1)
    while not game.is_over:
        game.play(agent)
    assert game.outcome.won
    assert game.outcome.round >= 3
