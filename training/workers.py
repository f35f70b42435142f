"""What a worker process does in a round."""

from typing import NamedTuple

import numpy as np

from training import missions
from training.games import Games
from training.player import Choices, Outcomes, Player
from zombicide.ai import Network

GAMES_OF_A_MISSION = 3
STEPS = 750


class Lessons(NamedTuple):
    choices: Choices
    outcomes: Outcomes
    win_rate: float


def play_round(network: Network, seed: int, mission_count: int) -> Lessons:
    """Every round has new missions. Given the same thousands again, a network learns each by heart."""
    pool = [missions.mission_of(seed, number) for number in range(mission_count)]
    games = Games(pool, GAMES_OF_A_MISSION * mission_count, seed, network)
    return Lessons(*Player(games, seed).play(network, STEPS), float(np.nanmean(games.results)))
