"""BatchSearch against mctx, which plays pgx's connect four."""

import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from multiprocessing import get_context

import pytest
from test_search import GAMES, searches


@cache
def _mctx_search(simulations, policy):
    """One whole search of connect four, compiled. The logits are 0, and the value is the observation's mean."""
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx

    game = pgx.make("connect_four")

    def evaluate(states):
        logits = jnp.where(states.legal_action_mask, 0.0, jnp.finfo(jnp.float32).min)
        value = jnp.where(states.terminated, 0.0, states.observation.mean((1, 2, 3), dtype=jnp.float32))
        return {"prior_logits": logits, "value": value}

    def expand(parameters, key, actions, states):
        after = jax.vmap(game.step)(states, actions)
        rewards = after.rewards[jnp.arange(GAMES), states.current_player]
        discounts = jnp.where(after.terminated, 0.0, -1.0)
        return mctx.RecurrentFnOutput(reward=rewards, discount=discounts, **evaluate(after)), after

    @jax.jit
    def search(key, states):
        root = mctx.RootFnOutput(embedding=states, **evaluate(states))
        chosen = mctx.gumbel_muzero_policy if policy == "gumbel" else mctx.muzero_policy
        return chosen(None, key, root, expand, simulations, invalid_actions=~states.legal_action_mask).action

    key = jax.random.PRNGKey(0)
    states = jax.vmap(game.init)(jax.random.split(key, GAMES))
    return lambda: search(key, states).block_until_ready()


def _mctx_moves(simulations, policy):
    moves = 256 // simulations
    for _ in range(moves):
        _mctx_search(simulations, policy)()
    return moves * GAMES * simulations


@contextmanager
def one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="JAX cannot be kept to one core here")
@pytest.mark.parametrize(
    ("policy", "simulations", "at_least", "aim"),
    [("gumbel", 32, 1.3, 2), ("gumbel", 128, 3, 5), ("puct", 32, None, None)],
)
def test_against_mctx(score, policy, simulations, at_least, aim):
    if not all(map(find_spec, ["mctx", "pgx"])):
        pytest.skip("needs the extra bench-mctx")
    # JAX gets a process of its own, where all its threads start on that core.
    with one_core(), ProcessPoolExecutor(1, get_context("spawn")) as process:

        def peer():
            return process.submit(_mctx_moves, simulations, policy).result()

        peer()
        name = f"BatchSearch, {policy}, {simulations} simulations / mctx on connect four"
        score.race(name, searches(simulations, policy), peer, at_least=at_least, aim=aim, rounds=31)
