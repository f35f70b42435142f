"""Rewrites mctx.json: ``PYTHONPATH=tests python tests/search/record_mctx.py``, with the extra bench-mctx."""

import json
from importlib.metadata import version
from itertools import product
from pathlib import Path

import jax
import jax.numpy as jnp
import mctx
import numpy as np
from support.positions import after
from support.searches import errand_columns, errand_positions, made_up_evaluation

WIDTH = 12  # more than any prompt's answers: BatchSearch always counts the mixed value among a node's Q-values


def tabulate(roots):
    """Every position that can follow, as rows of arrays. The roots come first."""
    states, rows, following = list(roots), {state.key(): row for row, state in enumerate(roots)}, []
    for state in states:
        following.append([rows[state.key()]] * WIDTH)
        for place, id in enumerate(state.legal_ids()):
            child = after(state, id)
            following[-1][place] = rows.setdefault(child.key(), len(states))
            states += [child] * (following[-1][place] == len(states))
    columns = errand_columns()
    logits, values = zip(*(made_up_evaluation(each.observe(0)[columns], WIDTH) for each in states), strict=True)
    illegal = np.array([np.arange(WIDTH) >= max(len(state.legal_ids()), 1) for state in states])
    assert illegal[:, -1].all()
    over, returns = [state.is_over for state in states], [state.returns()[0] for state in states]
    return map(jnp.array, [following, np.where(illegal, -1e9, logits), values, illegal, over, returns])


def record(roots, policy):
    following, logits, values, illegal, over, returns = tabulate(roots)
    rows = jnp.arange(len(roots))

    def expand(parameters, key, actions, before):
        now = following[before, actions]
        return mctx.RecurrentFnOutput(
            reward=returns[now] * ~over[before], discount=1.0 - over[now], prior_logits=logits[now], value=values[now]
        ), now

    root = mctx.RootFnOutput(prior_logits=logits[rows], value=values[rows], embedding=rows)
    settings = [{"considered": 3}, {"considered": 16}] if policy == "gumbel" else [{}]
    for simulations, options in product([3, 16, 50, 200], settings):
        arguments = None, jax.random.PRNGKey(0), root, expand, simulations, illegal[rows]
        if policy == "gumbel":
            considered = options["considered"]
            found = mctx.gumbel_muzero_policy(*arguments, max_num_considered_actions=considered, gumbel_scale=0.0)
        else:
            found = mctx.muzero_policy(*arguments, dirichlet_fraction=0.0)
        for row, state in enumerate(roots):
            count = len(state.legal_ids())
            yield {
                "position": row,
                "simulations": simulations,
                "options": options,
                "action": int(found.action[row]),
                "visits": found.search_tree.children_visits[row, 0, :count].tolist(),
                "weights": [round(weight, 5) for weight in found.action_weights[row, :count].tolist()],
            }


if __name__ == "__main__":
    gumbel, puct = (",\n".join(map(json.dumps, record(errand_positions(), each))) for each in ("gumbel", "puct"))
    text = f'{{"mctx": "{version("mctx")}", "gumbel": [\n{gumbel}\n], "puct": [\n{puct}\n]}}\n'
    Path(__file__).with_name("mctx.json").write_text(text, encoding="utf-8")
