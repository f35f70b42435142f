"""The two ways in which the ratings learn, one after the other."""

from typing import NamedTuple


class Stage(NamedTuple):
    games_of_a_mission: int
    #: Of the ratings, in play.
    temperature: float
    #: The value learns from long trials, which begin at one step in so many.
    steps_between_trials: int
    #: A round's lessons are spread over so many rounds, so that each step of learning meets many missions.
    remembered: int
    lessons_in_a_step: int
    #: The greatest learning rates, and the weight decay of the ratings.
    rate: float
    value_rate: float
    decay: float
    #: Of the average of the weights, at each step.
    inertia: float


#: From short trials. That is quick, but the ratings come to share the errors of the value.
TRIALS = Stage(4, 0.4, 17, 10, 1500, rate=1e-3, value_rate=4e-3, decay=0.05, inertia=0.995)
#: From how the games themselves go on. That is noisy, but shows what the value overlooks. It holds only for the
#: ratings that played, so its lessons must be fresh.
GAMES = Stage(14, 1.1, 149, 1, 22_000, rate=3e-4, value_rate=3e-4, decay=0, inertia=0.999)
