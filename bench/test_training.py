"""Training gives the same networks for a seed, whether or not it is stopped on the way."""

import pytest
import train
import training_missions


def test_a_run_that_is_stopped_ends_as_one_that_is_not(monkeypatch, tmp_path):
    monkeypatch.setattr(training_missions, "MISSIONS", 8)
    for name, value in {"MISSIONS": 8, "DECISIONS": 100, "CRITIC_FIRST": 1, "STEPS_BETWEEN_CHECKPOINTS": 2}.items():
        monkeypatch.setattr(train, name, value)
    whole, take_step = train.train(6, 1, tmp_path / "whole"), train.take_step

    def stop_in_the_second_stage(run, *arguments):
        if run["step"] == 9:
            raise KeyboardInterrupt
        take_step(run, *arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train, "take_step", stop_in_the_second_stage)
        train.train(6, 1, tmp_path / "stopped")
    assert train.train(6, 1, tmp_path / "stopped") == whole != train.train(6, 2, tmp_path / "other")
