"""Trains MaskablePPO on the tutorial mission, and compares it with random play.

Needs: pip install '.[gymnasium]' sb3-contrib
"""

import argparse
import time
from collections.abc import Callable
from math import sqrt

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import TransformObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from zombicide.envs import Batch, Timestep

MISSION = "tutorial"
TEST_GAMES = 2000


def squash(observations: np.ndarray) -> np.ndarray:
    """Brings counts, such as the 40 Walkers in the supply, near the scale of the flags."""
    return np.log1p(observations, dtype=np.float32)


def make_env() -> gymnasium.Env:
    env = gymnasium.make("zombicide.envs:Zombicide-v1", mission=MISSION, on_illegal="raise")
    return TransformObservation(env, squash, gymnasium.spaces.Box(0, 6, env.observation_space.shape))


def win_rate(policy: Callable[[Batch, Timestep], np.ndarray]) -> str:
    """Plays the same test games for any policy, and gives Wilson's 95% interval."""
    batch = Batch(MISSION, TEST_GAMES, seed=2024, autoreset=False)
    now, wins = batch.reset(), 0
    while not now.terminated.all():
        now = batch.step(policy(batch, now))
        wins += int(now.rewards[:, 0].sum())
    z, games = 1.96, TEST_GAMES
    middle = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return f"{wins} of {games}, {wins / games:.1%} ({middle - margin:.1%} to {middle + margin:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=400_000, help="decisions to train on")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.set_num_threads(1)

    envs = make_vec_env(make_env, n_envs=32, seed=arguments.seed)
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=128, batch_size=256, n_epochs=4, learning_rate=1e-3, seed=arguments.seed
    )

    def learned(batch: Batch, now: Timestep) -> np.ndarray:
        return model.predict(squash(now.observations), action_masks=now.masks)[0]

    print("random play:", win_rate(lambda batch, now: batch.random_actions()), flush=True)
    clock, processor = time.perf_counter(), time.process_time()
    model.learn(arguments.steps)
    clock, processor = time.perf_counter() - clock, time.process_time() - processor
    print(f"trained on {model.num_timesteps} steps in {clock:.0f} s ({processor:.0f} s of processor time)")
    print("MaskablePPO:", win_rate(learned))


if __name__ == "__main__":
    main()
