"""What a worker process does in a round."""

import pickle
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training import missions
from training.games import Games
from training.moves import Moves
from training.scores import Outcomes
from training.stages import Stage
from training.trials import Choices
from zombicide.ai import Network

#: Enough for six survivors to finish a long mission.
STEPS = 1500


class Lessons(NamedTuple):
    for_ratings: Choices | Moves
    for_value: Outcomes
    win_rate: float


def play_round(network: Network, stage: Stage, seed: int, mission_count: int) -> Lessons:
    """Every round has new missions. Given the same thousands again, a network learns each by heart."""
    pool = list(islice(missions.worth_learning(seed, network), mission_count))
    games = Games(pool, stage.games_of_a_mission * mission_count, seed, network)
    player = stage.player(games, np.random.default_rng(seed), network, stage.temperature)
    for _ in range(STEPS):
        player.move()
    return Lessons(*player.lessons(), float(np.nanmean(games.results)))


def write_round(path: Path, network: Network, stage: Stage, seed: int, mission_count: int) -> Path:
    """The lessons take up to 200 MB, for which a pipe is too slow."""
    with path.open("wb") as file:
        pickle.dump(play_round(network, stage, seed, mission_count), file, pickle.HIGHEST_PROTOCOL)
    return path
