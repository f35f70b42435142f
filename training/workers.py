"""What a worker process does in a round."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from training import missions
from training.games import Games
from training.moves import Moves, Player
from training.scores import joined
from training.stages import TRIALS, Stage
from training.trials import Choices, Outcomes, Trier
from zombicide.ai import Network

STEPS = 750


class Lessons(NamedTuple):
    for_ratings: Choices | Moves
    for_value: Outcomes
    win_rate: float


def play_round(network: Network, stage: Stage, seed: int, mission_count: int) -> Lessons:
    """Every round has new missions. Given the same thousands again, a network learns each by heart."""
    pool = list(islice(missions.worth_learning(seed, network), mission_count))
    games, draws = Games(pool, stage.games_of_a_mission * mission_count, seed, network), np.random.default_rng(seed)
    trier, player = Trier(games, draws, network), Player(games, draws, stage.temperature)
    phase = draws.integers(stage.steps_between_trials)
    for step in range(STEPS):
        ratings, scores, wins = network.evaluate(games.arrays)
        is_long = step % stage.steps_between_trials == phase
        if is_long or stage == TRIALS:
            trier.try_rivals(ratings, scores, is_long)
        player.move(ratings, scores, wins)
    for_ratings = Choices(*joined(trier.choices)) if stage == TRIALS else player.lessons()
    return Lessons(for_ratings, Outcomes(*joined(trier.outcomes)), float(np.nanmean(games.results)))
