"""The agents' networks in floating point: their gradients, and their bytes for the core (see network.pxd)."""

from pathlib import Path

import numpy as np

from zcore.board.bot.network import INPUTS_OF_SORT, SHAPES

SITUATION, ACTION, VALUE, VERBS = (SHAPES[name] for name in ("situation", "action", "value", "verbs"))
LARGEST_WEIGHT = 3.99  # so that the core's sums cannot overflow
STARTING_POINT = Path(__file__).with_name("first_networks.npz")


def new_network(rng, inputs, units, verbs, outputs):
    """One whose outputs are 0, so that training starts from the rules of thumb alone."""
    network = {
        "first": rng.normal(0, 0.1, (inputs, units)),
        "second": rng.normal(0, (2 / units) ** 0.5, (units, SHAPES["second"])),
        "outputs": np.zeros((SHAPES["second"], outputs)),
        "first_biases": rng.normal(0, 0.2, (verbs, units)),
        "second_biases": np.zeros((1, SHAPES["second"])),
        "output_biases": np.zeros((1, outputs)),
    }
    return {name: weights.astype(np.float32) for name, weights in network.items()}


def first_networks(rng):
    """A policy network for each sort of action, and then the value network. Without the file, they are untrained."""
    networks = [new_network(rng, SITUATION + inputs, SHAPES["first"], VERBS, 1) for inputs in INPUTS_OF_SORT]
    networks.append(new_network(rng, VALUE, SHAPES["value_first"], 1, 2))
    if STARTING_POINT.exists():
        with np.load(STARTING_POINT) as stored:
            for index, network in enumerate(networks):
                for name, weights in network.items():
                    weights[:] = stored[f"{name}_{index}"]
    return networks


def _network_bytes(network, inputs):
    one, first = SHAPES["weight_one"], np.zeros((inputs, network["first"].shape[1]), np.float32)
    first[: len(network["first"])] = network["first"]
    in_pairs = [layer.reshape(-1, 2, layer.shape[1]).swapaxes(1, 2) for layer in (first, network["second"])]
    parts = [np.rint(weights * one).astype("<i2") for weights in [*in_pairs, network["outputs"].T]]
    for name, scale in ("first_biases", "input_one"), ("second_biases", "hidden_one"), ("output_biases", "hidden_one"):
        parts.append(np.rint(network[name] * one * SHAPES[scale]).astype("<i4"))
    return b"".join(part.tobytes() for part in parts)


def to_bytes(networks):
    *policies, value = networks
    parts = [_network_bytes(policy, SITUATION + ACTION) for policy in policies]
    return b"".join([*parts, _network_bytes(value, VALUE)])


def forward(network, inputs, verbs):
    """The outputs for the core's integer inputs, and a function from their gradients to those of the weights.

    The rows must be in the order of their verbs.
    """
    inputs, scale = inputs.astype(np.float32), np.float32(1 / SHAPES["input_one"])
    bounds = np.searchsorted(verbs, np.arange(len(network["first_biases"]) + 1))
    rows_of_verbs = [(verb, slice(bounds[verb], bounds[verb + 1])) for verb in np.flatnonzero(np.diff(bounds))]
    first = inputs @ (network["first"] * scale)
    for verb, rows in rows_of_verbs:
        first[rows] += network["first_biases"][verb]
    np.maximum(first, 0, out=first)
    second = first @ network["second"]
    second += network["second_biases"]
    np.maximum(second, 0, out=second)

    def backward(at_outputs):
        at_second = np.dot(at_outputs, network["outputs"].T)
        at_second *= second > 0
        at_first = at_second @ network["second"].T
        at_first *= first > 0
        ones, at_biases = np.ones((1, len(inputs)), np.float32), np.zeros_like(network["first_biases"])
        for verb, rows in rows_of_verbs:
            at_biases[verb] = ones[:, rows] @ at_first[rows]
        return {
            "first": inputs.T @ at_first * scale,
            "second": first.T @ at_second,
            "outputs": second.T @ at_outputs,
            "first_biases": at_biases,
            "second_biases": ones @ at_second,
            "output_biases": ones @ at_outputs,
        }

    return second @ network["outputs"] + network["output_biases"], backward
