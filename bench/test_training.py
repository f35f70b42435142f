"""Training gives the same agents for a seed, whether or not it is stopped on the way."""

from functools import cache

import networks
import numpy as np
import pytest
import rule_weights
import train
from optimizer import Optimizer

from zombicide._board import bot


def test_a_run_that_is_stopped_ends_as_one_that_is_not(monkeypatch, tmp_path):
    for name, value in {"MISSIONS": 8, "TRIALS": 30, "STEPS_BETWEEN_CHECKPOINTS": 2}.items():
        monkeypatch.setattr(train, name, value)
    monkeypatch.setattr(train, "compile_missions", cache(train.compile_missions))
    whole, take_step = train.train(6, 1, tmp_path / "whole"), train.take_step

    def stop_halfway(run, *arguments):
        if run.step == 3:
            raise KeyboardInterrupt
        take_step(run, *arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train, "take_step", stop_halfway)
        train.train(6, 1, tmp_path / "stopped")
    assert train.train(6, 1, tmp_path / "stopped") == whole != train.train(5, 1, tmp_path / "shorter")
    assert whole != train.train(6, 2, tmp_path / "other")


def test_training_reads_no_weight_that_it_writes():
    first = rule_weights.weights_at(np.zeros(len(rule_weights.STARTS)))
    assert first == bot.shipped().rules | {name: start for name, (start, _) in rule_weights.STARTS.items()}


def test_a_network_learns_from_its_gradients():
    rng = np.random.default_rng(1)
    network = networks.new_network(rng, inputs=4, units=16, verbs=2, outputs=1)
    optimizers = {name: Optimizer(weights.shape) for name, weights in network.items()}
    inputs, verbs = rng.integers(-16, 17, (200, 4)), np.arange(200) // 100
    wanted = abs(inputs[:, :1] - inputs[:, 1:2]) / 16 + verbs[:, None]
    for _ in range(300):
        outputs, backward = networks.forward(network, inputs, verbs)
        for name, gradient in backward((wanted - outputs).astype(np.float32)).items():
            network[name] += 0.003 * optimizers[name].direction(gradient)
    assert np.mean((wanted - outputs) ** 2) < 0.01 * wanted.var()
