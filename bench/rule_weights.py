"""Learns the weights of the rules of thumb that pick errands and value cards, since no network corrects those.

Games are played with the weights shifted at random, and the weights follow the shifts that did better than usual.
"""

import numpy as np

from zombicide._board import bot

#: Where each weight starts, and how far a shift of 1 moves it.
STARTS = {
    "rival": (0.5, 2),
    "rival_opener": (3, 3),
    "follower": (24, 16),
    "follower_wait": (6, 4),
    "follower_rival": (5, 4),
    "opener_busy": (20, 14),
    "levels_up": (1, 4),
    "final_goal": (65, 35),
    "final_goal_rival": (3, 4),
    "forage": (1, 6),
    "forage_armed": (30, 16),
    "forage_worth": (0, 6),
    "forage_danger": (0, 6),
    "forage_crowded": (1, 1.5),
    "hunt": (1, 6),
    "hunt_crowded": (0, 1),
    "guard": (0.5, 4),
    "meet": (0.5, 5),
    "deliver": (1, 6),
    "lonely": (-0.3, 0.6),
    "open_building": (5, 6),
    "crowded": (0.1, 1.2),
    "stray": (1, 1.2),
    "far_from_goal": (0, 0.6),
    "dying": (0, 6),
    "unarmed": (0, 6),
    "escort": (60, 35),
    "escort_walk": (1, 1),
    "tour_depth": (2.4, 1.5),
    "tour_rooms": (0.6, 0.8),
    "tour_stop": (0.5, 3),
    "tour_slack": (0.15, 0.4),
    "tour_spawn": (6, 5),
    "tour_balance": (0, 0.4),
    "ranged": (0.9, 0.3),
    "heavy": (0.3, 0.3),
    "tool": (0.8, 0.8),
    "mask": (0.9, 0.6),
    "part": (0.2, 0.4),
    "ammo": (0.4, 0.3),
    "needed": (5, 4),
    "paired": (1, 0.4),
    "unpaired": (0.4, 0.4),
    "mixed": (0, 0.3),
}
SHIFT = 0.3  # the standard deviation
RATE = 2.5e-4  # for each game


def weights_at(point):
    """All the weights, for a point in the space of shifts. A long shift counts for more than its length."""
    learned = zip(STARTS.items(), np.sinh(point).tolist(), strict=True)
    return bot.shipped().rules | {name: round(start + unit * far, 3) for (name, (start, unit)), far in learned}


def draw_shift(rng):
    return rng.normal(0, SHIFT, len(STARTS))


def step_after(shift, surplus):
    """``surplus`` is the total by which the games with that shift scored above what is usual in their missions."""
    return RATE * surplus * shift / SHIFT**2
