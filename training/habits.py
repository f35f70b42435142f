"""A beginner's habits, as ratings. The policy is drawn towards them, less and less as it learns.

They start it off, and later settle only the choices that make no difference in a trial, such as an idle trade.
Doors and objectives get far more, since the value blames them for zombies and XP that can only be put off.
"""

import numpy as np
from numpy.typing import NDArray

from zombicide.ai import Network

_ANY = {"needed": 4, "helpful": 1.5, "harmful": -4, "bites": -6, "fatal": -4, "relief": 4, "pressure": -1.5}
_WAY = {"nearer_goal": 3.5, "cost": -2, "place_unkillable": -1, "place_apart": -0.5}
_ATTACK = {"needed": 1, "kills": 4.5, "kills_tough": 1, "range": -1.5, "raises_danger": -1, "cards_firebomb": -5}
_LOSS = {"cards_goal_card": -4, "cards_downgrade": -3, "cards_firebomb": -2, "cards_worth": -1, "other_opener": -3}
_GIFT = {"cards_upgrade": 5, "cards_downgrade": -4, "helpful": 4}
#: For each verb, its rating and what each feature adds, besides or in place of _ANY.
_HABITS: dict[str, tuple[float, dict[str, float]]] = {
    "move": (0, _WAY),
    "charge": (-1, _WAY),
    "jump": (0, _WAY),
    "drive": (1, _WAY | {"kills": 3}),
    "open": (-1.5, {"nearer_goal": 12, "ends_turn": -1}),
    "melee": (-0.5, _ATTACK),
    "shoot": (-0.5, _ATTACK),
    "search": (1, {"needed": 3, "helpful": 0, "cards_upgrade": 4, "cards_worth": 2}),
    "reorganize": (-4, {"cards_upgrade": 6, "cards_tool": 2.5, "cards_firebomb": 1.5}),
    "hold": (0, {"cards_downgrade": -4, "cards_tool": 1.5}),
    "trade": (-5.5, _GIFT),
    "give": (-3, _GIFT),
    "take": (-3, _GIFT),
    "discard": (0, _LOSS),
    "block": (4, _LOSS),
    "eat": (-1, _LOSS),
    "reroll": (0, _GIFT),
    "enter": (-3, {"needed": 4, "cards_tool": 1.5, "cards_worth": 1, "range": 2}),
    "leave": (0.5, {"needed": -2, "range": -2}),
    "seat": (-3, {"needed": 0, "cards_tool": 1}),
    "escape": (-2, {"needed": 6, "harmful": -8}),
    "objective": (1, {"needed": 22, "harmful": -1, "raises_danger": -1}),
    "use": (-1.5, {"needed": 6, "helpful": 2.5}),
    "load": (-2, {"needed": 6}),
    "drop": (-3, {"needed": 7}),
    "pickup": (-1.5, {"needed": 6}),
    "activate": (0, {"bites": 1, "fatal": 0, "relief": 1, "pressure": 0.5, "other_opener": 1}),
    **dict.fromkeys(["noise", "close", "loud", "unload", "entrust"], (-3, {})),
    **dict.fromkeys(["reload", "combine", "heal", "lead", "crate"], (2, {})),
}


class Habits:
    def __init__(self) -> None:
        features = Network.features()[1]
        habits = [_HABITS.get(verb, (0, {})) for verb in Network.verbs()]
        self._ratings = np.array([rating for rating, _ in habits], np.float32)
        self._weights = np.array(
            [[(_ANY | own).get(name, 0) / 16 for name in features] for _, own in habits], np.float32
        )

    def rate(self, actions: NDArray[np.uint8]) -> NDArray[np.float32]:
        verbs = actions[..., 0]
        return self._ratings[verbs] + np.einsum("...f,...f->...", self._weights[verbs], actions.astype(np.float32))
