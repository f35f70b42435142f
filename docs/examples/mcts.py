"""Monte Carlo tree search over information sets, for either game."""

from math import log, sqrt

import zombicide as z


def mcts(root, simulations=200, seed=0):
    """The id that the search visits most, for the player to act."""
    tree = {}  # what the player to act knows -> {id: (visits, total reward)}
    for number in range(simulations):
        state = root.determinize(root.to_act, seed << 32 | number).with_chance("auto")
        path, is_new = [], False
        while not (state.is_over or is_new):
            key = state.info_key(state.to_act)
            if is_new := key not in tree:
                tree[key] = dict.fromkeys(state.legal_ids(), (0, 0.0))
            id = most_urgent(tree[key])
            path.append((tree[key], id, state.to_act))
            state.step(id)
        state.rollout("heuristic", max_steps=2000)
        for node, id, player in path:
            visits, total = node[id]
            node[id] = visits + 1, total + state.returns()[player]
    first = tree[root.info_key(root.to_act)]
    return max(first, key=first.get)


def most_urgent(node):
    """UCB1, with one made-up win for each action, so that all are tried."""
    urge = log(1 + sum(visits for visits, _ in node.values()))
    return max(node, key=lambda id: (node[id][1] + 1) / (node[id][0] + 1) + sqrt(urge / (node[id][0] + 1)))


if __name__ == "__main__":
    game = z.Game("tutorial", seed=1)
    for seed in range(5):
        action = game.state.action(mcts(game.state, seed=seed))
        game.apply(action)
        print(action)
