"""Learns ratings from the trials, and values from the outcomes."""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from training.model import Model
from training.muon import Muon

RATING_SCALE = 1.5
#: Keeps ratings from growing so far apart that a wrong order could no longer be put right.
SOFTNESS = 0.015
#: Of the average, at each step.
INERTIA = 0.95


class Learner:
    def __init__(self, model: Model) -> None:
        self.model = model
        #: It plays. The model itself jitters, and the trials would follow the errors of its value.
        self.average = copy.deepcopy(model)
        matrices = {name: each for name, each in model.named_parameters() if "weight" in name and "output" not in name}
        others = [each for name, each in model.named_parameters() if name not in matrices]
        self.optimizers = [
            Muon(matrices.values(), weight_decay=0.05),
            torch.optim.AdamW(others, weight_decay=0.01),
        ]

    def learn(self, trials: Sequence[Tensor], outcomes: Sequence[Tensor], rate: float, pull: float) -> Tensor:
        """Takes one step. Returns the mean stake between two actions, and the share of it that was rated rightly."""
        situations, actions, habits, gains = trials
        gains = gains + pull * habits
        # What each action gained over each other. Weighed by that, the better one on average gets the higher rating.
        stakes = (gains[:, :, None] - gains[:, None]).nan_to_num().relu()
        ratings = self.model.rate(situations, actions) / RATING_SCALE
        leads = ratings[:, :, None] - ratings[:, None]
        misrated = (stakes * (torch.sigmoid(-leads) + SOFTNESS * softplus(-leads))).sum() / (stakes.sum() + 1e-6)
        misjudged = binary_cross_entropy_with_logits(self.model.value(outcomes[0]), outcomes[1])
        self.model.zero_grad()
        (misrated + misjudged).backward()
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
        for mean, now in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.data.lerp_(now.data, 1 - INERTIA)
        return torch.stack([stakes.sum() / (stakes > 0).sum(), stakes[leads > 0].sum() / stakes.sum()])
