"""The two ways in which the network learns, one after the other."""

from typing import NamedTuple

from training.moves import Player
from training.trials import Trier


class Stage(NamedTuple):
    player: type[Trier | Player]
    games_of_a_mission: int
    #: Of the ratings, in play.
    temperature: float
    #: A round's lessons are spread over so many rounds, so that each step of learning meets many missions.
    remembered: int
    lessons_in_a_step: int
    #: The greatest learning rates, and the weight decays: those of the ratings, and those of the value.
    rates: tuple[float, float]
    decays: tuple[float, float]
    #: How much of the error that a group of scores shares is forgiven.
    forgiven: float
    #: Of the average of the weights, at each step.
    inertia: float


#: From short trials. That is quick, but the ratings come to share the errors of the value.
TRIALS = Stage(Trier, 4, 0.4, 20, 1500, rates=(1e-3, 4e-3), decays=(0.05, 0.4), forgiven=0.95, inertia=0.995)
#: From how the games themselves go on. That is noisy, but shows what the value overlooks.
GAMES = Stage(Player, 28, 1.1, 8, 40_000, rates=(8e-4, 1e-3), decays=(0, 0.05), forgiven=0, inertia=0.99)
