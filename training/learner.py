"""Proximal policy optimization."""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from training.model import Model, table_of
from training.muon import Muon

CLIP = 0.2
#: Of the average, at each step.
INERTIA = 0.98


class Learner:
    def __init__(self, model: Model) -> None:
        self.model = model
        #: It plays. The model itself jitters, and the policy would learn to please the errors of its value.
        self.average = copy.deepcopy(model)
        matrices = {name: each for name, each in model.named_parameters() if "weight" in name and "output" not in name}
        others = [each for name, each in model.named_parameters() if name not in matrices]
        self.optimizers = [
            Muon(matrices.values(), weight_decay=0.05),
            torch.optim.AdamW(others, weight_decay=0.01),
        ]

    def learn(self, lesson: Sequence[Tensor], rate: float, pull: float) -> Tensor:
        """Takes one step, on the fields of a Lesson.

        Returns the policy's distance from habit, the spread of the gains, and the share of chances that were clipped.
        """
        situations, actions, habits, counts, columns, chances, gains, targets, weights = lesson
        weights = weights / weights.sum()
        gains = gains - weights @ gains
        error = (weights @ gains.square()).sqrt()
        gains = gains / (error + 1e-4)

        ratings, logits = self.model(situations, actions, counts)
        log_chances = ratings.log_softmax(1)
        ratio = log_chances.gather(1, columns[:, None])[:, 0].exp() / chances.clamp_min(1e-6)
        gained = weights @ torch.minimum(ratio.clamp_max(3) * gains, ratio.clamp(1 - CLIP, 1 + CLIP) * gains)
        usual = table_of(habits, counts).log_softmax(1)
        strayed = weights @ (log_chances.exp() * (log_chances - usual).clamp(-30, 30)).sum(1)
        misjudged = weights @ binary_cross_entropy_with_logits(logits, targets, reduction="none").mean(1)
        self.model.zero_grad()
        (misjudged - gained + pull * strayed).backward()
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
        for (name, mean), now in zip(self.average.named_parameters(), self.model.parameters(), strict=True):
            mean.data.lerp_(now.data, 1 - INERTIA if "value" in name or "output" in name else 1)
        return torch.stack([strayed.detach(), error, weights @ ((ratio - 1).abs() > CLIP).float()])
