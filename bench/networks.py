"""The agents' two networks in floating point: their gradients, and their bytes for the core (see network.pxd)."""

import numpy as np

from zcore.board.ai.network import SHAPES

SITUATION, ACTION, PROSPECTS, VERBS = (SHAPES[name] for name in ("situation", "action", "prospects", "verbs"))
FIRST, SECOND = SHAPES["first"], SHAPES["second"]
LARGEST_WEIGHT = 3.99  # so that the core's sums cannot overflow


def new_network(rng):
    """One whose outputs are 0, so that training starts from the rules of thumb alone."""
    network = {
        "situation": rng.normal(0, 0.1, (SITUATION, FIRST)),
        "other": rng.normal(0, 0.15, (ACTION, FIRST)),
        "second": rng.normal(0, 0.17, (FIRST, SECOND)),
        "outputs": np.zeros((SECOND, 2)),
        "first_biases": rng.normal(0, 0.3, (VERBS, FIRST)),
        "second_biases": np.zeros(SECOND),
        "output_biases": np.zeros(2),
    }
    return {name: weights.astype(np.float32) for name, weights in network.items()}


def to_bytes(network):
    one = SHAPES["weight_one"]
    in_pairs = [network[name].reshape(-1, 2, network[name].shape[1]).swapaxes(1, 2) for name in list(network)[:3]]
    parts = [np.rint(weights * one).astype("<i2") for weights in [*in_pairs, network["outputs"].T]]
    for name, scale in ("first_biases", "input_one"), ("second_biases", "hidden_one"), ("output_biases", "hidden_one"):
        parts.append(np.rint(network[name] * one * SHAPES[scale]).astype("<i4"))
    return b"".join(part.tobytes() for part in parts)


def from_bytes(data):
    network, one, offset = new_network(np.random.default_rng(0)), SHAPES["weight_one"], 0
    scales = {"first_biases": "input_one", "second_biases": "hidden_one", "output_biases": "hidden_one"}
    for name, weights in network.items():
        stored = np.frombuffer(data, "<i4" if name in scales else "<i2", weights.size, offset)
        offset += stored.nbytes
        if name in scales:
            weights[:] = stored.reshape(weights.shape) / (one * SHAPES[scales[name]])
        elif name == "outputs":
            weights[:] = stored.reshape(2, -1).T / one
        else:
            weights[:] = stored.reshape(-1, weights.shape[1], 2).swapaxes(1, 2).reshape(weights.shape) / one
    return network


def forward(network, situations, counts, others, verbs):
    """The outputs, and a function from their gradients to those of the weights.

    Each situation has ``counts`` rows of the other inputs.
    """
    first = others @ network["other"][: others.shape[1]]
    first += np.repeat(situations @ network["situation"], counts, axis=0)
    first += network["first_biases"][verbs]
    np.maximum(first, 0, out=first)
    second = first @ network["second"]
    second += network["second_biases"]
    np.maximum(second, 0, out=second)

    def backward(at_outputs):
        at_second = at_outputs @ network["outputs"].T
        at_second *= second > 0
        at_first = at_second @ network["second"].T
        at_first *= first > 0
        at_others = np.zeros_like(network["other"])
        at_others[: others.shape[1]] = others.T @ at_first
        return {
            "situation": np.repeat(situations, counts, axis=0).T @ at_first,
            "other": at_others,
            "second": first.T @ at_second,
            "outputs": second.T @ at_outputs,
            "first_biases": np.eye(VERBS, dtype=np.float32)[verbs].T @ at_first,
            "second_biases": at_second.sum(0),
            "output_biases": at_outputs.sum(0),
        }

    return second @ network["outputs"] + network["output_biases"], backward


def adam(network, moments, gradients, rate, step):
    """One step uphill."""
    for name, gradient in gradients.items():
        mean, square = moments[name]
        mean += 0.1 * (gradient - mean)
        square += 0.002 * (gradient * gradient - square)
        network[name] += rate * mean / (np.sqrt(square / (1 - 0.998**step)) + 1e-7)
        np.clip(network[name], -LARGEST_WEIGHT, LARGEST_WEIGHT, out=network[name])
