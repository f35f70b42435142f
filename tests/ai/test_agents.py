"""What every shipped agent promises, in both games. Nothing here depends on which action it prefers."""

import copy
import pickle
import random
from collections import Counter
from functools import cache, partial

import pytest
from support.card_table import CardTable, survivor, zombie
from support.games import MISSIONS, new_game, play_out

import zombicide as z
from zcore.state import to_bytes
from zombicide import eaten
from zombicide.ai import HeuristicAgent, MCTSAgent, RandomAgent

AGENTS = {
    "random": RandomAgent,
    "heuristic": HeuristicAgent,
    "mcts": partial(MCTSAgent, budget=12),
    "mcts on threads": partial(MCTSAgent, budget=12, threads=3),
}
every_agent = pytest.mark.parametrize("make", AGENTS.values(), ids=AGENTS)
both_games = pytest.mark.parametrize("which", ["everything", "eaten"])


@cache
def decisions(which, chance="auto"):
    """States at which a player must choose: up to four for each kind of prompt that a few games meet."""
    kinds = {}
    for seed in range(3 if which == "eaten" else 1):
        for game in play_out(new_game(which, seed, chance, max_rounds=12 if which == "eaten" else 4), seed):
            if game.prompt and game.prompt.player is not None:
                kinds.setdefault(game.prompt.kind, []).append(game.state)
    return [state for found in kinds.values() for state in random.Random(0).sample(found, min(len(found), 4))]


def choices(agent, states):
    return [agent.choose(state) for state in states]


@every_agent
def test_a_choice_is_legal_and_leaves_the_state_as_it_was(make):
    agent, states = make(seed=1), [state for which in (*MISSIONS, "eaten") for state in decisions(which)]
    assert len({state.prompt.kind for state in states}) > 12
    for state in states:
        before = to_bytes(state)
        id = agent.choose(state)
        assert type(id) is int and id in state.legal_ids()
        assert to_bytes(state) == before


@every_agent
@both_games
def test_a_seed_gives_the_same_choices(make, which):
    assert choices(make(seed=5), decisions(which)) == choices(make(seed=5), decisions(which))


@every_agent
def test_without_a_seed_one_is_drawn_and_kept(make):
    agent = make()
    assert agent.seed != make().seed
    assert f"seed={agent.seed}" in repr(agent)
    assert choices(agent, decisions("eaten")) == choices(make(seed=agent.seed), decisions("eaten"))


@every_agent
@pytest.mark.parametrize("which", ["everything", "downtown", "eaten"])
def test_the_real_dice_and_hidden_cards_make_no_difference(make, which):
    states = decisions(which)
    others = [state.determinize(state.to_act, seed) for seed, state in enumerate(states)]
    assert all(to_bytes(state) != to_bytes(other) for state, other in zip(states, others, strict=True))
    if which == "eaten":
        assert sum(state.key() != other.key() for state, other in zip(states, others, strict=True)) > len(states) / 3
    assert choices(make(seed=2), states) == choices(make(seed=2), others)


@both_games
@pytest.mark.parametrize("threads", [1, 2])
def test_nor_do_they_to_an_analysis(which, threads):
    one, other = (MCTSAgent(budget=30, seed=3, threads=threads) for _ in range(2))
    for seed, state in enumerate(decisions(which)):
        assert one.analyse(state) == other.analyse(state.determinize(state.to_act, seed))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (survivor("Z8 hide", "fight9 hide"), survivor("fight9 hide", "Z8 hide")),
        (zombie("Z1 Z1"), zombie("Z6 Z8")),
    ],
    ids=["a survivor's hand", "a zombie player's hand"],
)
def test_a_hand_laid_out_differently_makes_no_difference(one, other):
    me = survivor("fight4 flee4 4*hide")
    states = [CardTable(me, rival, survivor(), horde=[2]).game.state for rival in (one, other)]
    assert states[0].key() != states[1].key()
    assert len({MCTSAgent(budget=100, seed=1).analyse(state) for state in states}) == 1
    assert len({HeuristicAgent(seed=1).choose(state) for state in states}) == 1


@every_agent
@both_games
def test_manual_chance_makes_no_difference(make, which):
    manual = decisions(which, "manual")
    assert choices(make(seed=4), manual) == choices(make(seed=4), [state.with_chance("auto") for state in manual])


@every_agent
@both_games
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda agent: pickle.loads(pickle.dumps(agent))])
def test_a_clone_goes_on_as_the_agent_would(make, which, clone):
    agent = make(seed=6)
    choices(agent, decisions(which)[:3])
    twin = clone(agent)
    assert repr(twin) == repr(agent)
    assert choices(twin, decisions(which)) == choices(agent, decisions(which))


def test_the_random_agent_is_even_handed():
    state, agent = z.Game("downtown", seed=1).state, RandomAgent(seed=1)
    counts = Counter(choices(agent, [state] * 400 * len(state.legal_ids())))
    assert tuple(sorted(counts)) == state.legal_ids()
    assert all(320 < count < 480 for count in counts.values())
    assert choices(RandomAgent(seed=1), [state] * 30) != choices(RandomAgent(seed=2), [state] * 30)


@every_agent
@pytest.mark.parametrize("new", [partial(z.Game, "tutorial"), partial(eaten.Game, 2)], ids=["board", "eaten"])
def test_an_agent_needs_a_player_to_act(make, new):
    agent, over = make(seed=1), new(seed=1).state
    over.rollout()
    with pytest.raises(z.ZombicideError, match="the game is over"):
        agent.choose(over)
    with pytest.raises(z.ZombicideError, match="chance is to act"):
        agent.choose(new(chance="manual").state)
    for wrong in None, 3, new(seed=1):
        with pytest.raises(z.ZombicideError, match=r"needs a State, such as game\.state"):
            agent.choose(wrong)
    with pytest.raises(TypeError):
        agent.choose(z.State.__new__(z.State))
    assert choices(agent, decisions("eaten")) == choices(make(seed=1), decisions("eaten"))


@every_agent
def test_a_seed_is_any_whole_number(make):
    state = decisions("eaten")[0]
    for seed in 0, -1, 2**64 - 1, 10**40:
        assert make(seed=seed).choose(state) in state.legal_ids()
    for seed in "1", 1.5, True:
        with pytest.raises(z.ZombicideError, match="seed"):
            make(seed=seed)
