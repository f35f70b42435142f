"""What the players decide outside the rules: who begins, giving up, and a new survivor for a dead one."""

import copy
import pickle
import random

import pytest
from support.games import programs, scripted
from support.positions import start

import zcore.state as core
import zombicide as z
from zombicide import eaten


def wander(game, steps, seed=1):
    draws = random.Random(seed)
    for _ in range(steps):
        if game.is_over:
            return
        yield game
        game.apply(draws.choice(game.legal_actions()))


def reopened(game):
    for again in type(game).loads(game.dumps()), pickle.loads(pickle.dumps(game)):
        assert (again.view(), again.events(), again.state.key()) == (game.view(), game.events(), game.state.key())
    return again


def followed(view, events):
    for event in events:
        view = view.after(event)
    return view


@pytest.mark.parametrize("mission", ["downtown", "city_blocks_2"])
@pytest.mark.parametrize("first", range(3))
def test_the_first_player_can_be_chosen(mission, first):
    game = z.Game(mission, players=3, first=first, seed=4)
    assert game.view().first_player == game.prompt.player == game.state.options["first"] == first
    for _ in wander(game, 500):
        if game.view().round == 2:
            break
    assert game.view().first_player == (first + 1) % 3
    reopened(game)


@pytest.mark.parametrize("first", [-1, 2, "1", True, 0.5])
def test_the_first_player_must_have_a_seat(first):
    with pytest.raises(z.ZombicideError, match="first must be"):
        z.Game("downtown", players=2, first=first)


@pytest.mark.parametrize("chance", ["auto", "manual"])
@pytest.mark.parametrize("mission", ["convoy", "grindhouse", "lost_and_found"])
def test_the_team_can_give_up_at_any_prompt(mission, chance):
    for step, now in enumerate(wander(z.Game(mission, players=2, seed=2, chance=chance), 120)):
        game = copy.copy(now)
        events = game.give_up(player=step % 2)
        assert (game.outcome.reason, game.outcome.won, game.outcome.truncated) == ("gave_up", False, False)
        assert core.broken_invariant(game.state) is None and not any(game.state.returns())
        assert followed(now.view(), events) == game.view()
        if step % 30 == 0:
            assert str(reopened(game).outcome) == f"The survivors give up in round {now.view().round}."
        game.undo()
        assert game.state.key() == now.state.key()


@pytest.mark.parametrize("players", [2, 4])
def test_a_seat_can_give_up_the_card_game_at_any_prompt(players):
    for step, now in enumerate(wander(eaten.Game(players, seed=3), 300)):
        game, seat = copy.copy(now), step % players
        events = game.give_up(player=seat)
        others = tuple(n for n, each in enumerate(now.view().players) if n != seat and each.status == "survivor")
        assert (game.outcome.reason, game.outcome.player, game.outcome.winners) == ("gave_up", seat, others)
        assert game.outcome.champions and core.broken_invariant(game.state) is None
        assert followed(now.view(), events) == game.view()
        if step % 50 == 0:
            reopened(game)


def test_giving_up_is_guarded():
    game = eaten.Game(2, seed=1)
    asked = game.prompt.player
    for wrong in {"revision": 5}, {"player": 2}:
        with pytest.raises(z.ZombicideError):
            game.give_up(**wrong)
    game.give_up()
    assert game.outcome.winners == (1 - asked,)
    with pytest.raises(z.IllegalAction, match="the game is over"):
        game.give_up()
    with pytest.raises(z.IllegalAction, match="say which player"):
        eaten.Game(2, chance="manual").give_up()


def with_a_death():
    game = z.Game("downtown", players=2, survivors=["amy", "doug", "josh", "ned"], seed=1)
    game.apply("activate amy")
    game.edit({"kind": "wound", "survivor": "ned", "count": 2})
    return game


def test_any_unused_survivor_can_replace_a_dead_one():
    game = with_a_death()
    before, story = game.view(), game.events()
    assert game.unused_survivors == ("phil", "wanda")
    events = game.replace_survivor("Ned", "Wanda")
    wanda = game.view().survivors["wanda"]
    assert (wanda.status, wanda.player, wanda.zone, wanda.xp, wanda.hands) == ("alive", 1, game.mission.start, 0, ())
    assert game.unused_survivors == ("phil",) and game.events() == story + events
    assert followed(before, events) == game.view()
    assert any("activate wanda" in map(str, now.legal_actions()) for now in wander(reopened(game), 100))
    game.undo()
    assert sorted(game.unused_survivors) == ["phil", "wanda"]
    game.replace_survivor("ned", "phil", zone="a1")
    assert reopened(game).view().survivors["phil"].zone == "a1"


@pytest.mark.parametrize(
    ("dead", "survivor", "zone", "cause"),
    [
        ("amy", "wanda", None, "Amy is not dead"),
        ("ned", "doug", None, "no such recruit"),
        ("ned", "nobody", None, "unknown survivor"),
        ("ned", "wanda", "moon", "unknown zone"),
    ],
)
def test_a_refused_replacement_changes_nothing(dead, survivor, zone, cause):
    game = with_a_death()
    saved = game.dumps()
    with pytest.raises(z.IllegalAction, match=cause):
        game.replace_survivor(dead, survivor, zone=zone)
    assert game.dumps() == saved


def test_a_game_has_room_for_twelve():
    roster = {f"extra{n}": {} for n in range(9)}
    game = z.Game(z.Mission.load("downtown").replace(content={"survivors": roster}), seed=1)
    for name in game.unused_survivors[:8]:
        game.edit({"kind": "recruit", "survivor": name})
    with pytest.raises(z.IllegalAction, match="room for 12"):
        game.edit({"kind": "recruit", "survivor": game.unused_survivors[0]})


@pytest.mark.parametrize("which", ["lost_and_found", "the_escape", "siege", *scripted(2), *programs(4)[1:]])
def test_the_story_before_a_newcomer_stays_as_it_was(which):
    state = start(which, 1)
    data = state.mission.to_dict()
    data["content"]["survivors"]["newcomer"] = {}
    game = z.Game(z.Mission.from_dict(data), seed=1, **state.options)
    ready = [copy.copy(now) for now in wander(game, 80) if now.prompt.kind == "action"]
    game = ready[-1]
    before, name = game.view(), game.unused_survivors[-1]
    events = game.edit(z.effects.Recruit(name))
    assert followed(before, events).survivors == game.view().survivors
    assert z.Game.loads(game.dumps()).state.key() == game.state.key()
