"""Learns ratings from the choices or the moves, and values from the outcomes."""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from training.model import FEATURE_ONE, Model
from training.muon import Muon
from training.stages import Stage
from training.trials import Trier

RATING_SCALE = 1.5
#: Keeps ratings from growing so far apart that a wrong order could no longer be put right.
SOFTNESS = 0.015
#: A move teaches no more once the logarithm of its chance has moved so far its way, since it was played.
CLIP = 0.3
#: The chance of a win is only shown to the user, so it weighs less than the score.
WIN_WEIGHT = 0.02
#: So many lessons fit the processor's cache.
AT_ONCE = 2800


class Learner(nn.Module):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        #: It is saved, and plays the trials. The model itself jitters, and they would follow the errors of its value.
        self.average = copy.deepcopy(model)
        #: Gives the logarithm of how far luck scatters a situation's gains.
        self.scatter = nn.Sequential(nn.Linear(len(model.center), 32), nn.ReLU(), nn.Linear(32, 1))
        policy, value = (
            [model.layers[name].weight for name in names]
            for names in (("policy1", "policy2", "context", "query", "action"), ("value1", "value2"))
        )
        policy.append(model.by_verb)
        others = [each for each in (*model.parameters(), *self.scatter.parameters()) if each not in {*policy, *value}]
        self.optimizers = [Muon(policy), Muon(value), torch.optim.AdamW(others)]

    def learn(
        self, stage: Stage, for_ratings: Sequence[Tensor], outcomes: Sequence[Tensor], pace: float, pull: float
    ) -> None:
        """``pace`` multiplies the stage's rates, and ``pull`` is that of the habits."""
        self.zero_grad()
        count = len(for_ratings[0])
        for part in zip(*(field.split(AT_ONCE if field.is_cpu else count) for field in for_ratings), strict=True):
            loss = self._misrating(*part, pull) if stage.player is Trier else self._misplay(*part, stage.temperature)
            (loss * len(part[0]) / count).backward()
        self._misjudgement(*outcomes, stage.forgiven).backward()
        settings = zip(self.optimizers, (*stage.rates, stage.rates[0] / 2), (*stage.decays, 0.01), strict=True)
        for optimizer, rate, decay in settings:
            optimizer.param_groups[0].update(lr=pace * rate, weight_decay=decay)
            optimizer.step()
        for mean, now in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.data.lerp_(now.data, 1 - stage.inertia)

    def _misrating(self, situations: Tensor, actions: Tensor, habits: Tensor, gains: Tensor, pull: float) -> Tensor:
        """The stakes that are rated wrongly. Calm positions count for more, since less of their stakes is luck."""
        logarithm = self.scatter(situations / FEATURE_ONE)[:, 0] - 3
        found = (gains - gains.nanmean(1, keepdim=True)).square().nanmean(1).sqrt()
        gains = (gains + pull * habits) / (logarithm.detach().exp()[:, None] + 0.005).sqrt()
        # What each action gained over each other. Weighed by that, the better one on average gets the higher rating.
        stakes = (gains[:, :, None] - gains[:, None]).nan_to_num().relu()
        ratings = self.model.rate(situations, actions) / RATING_SCALE
        leads = ratings[:, :, None] - ratings[:, None]
        misrated = stakes * (torch.sigmoid(-leads) + SOFTNESS * softplus(-leads))
        return misrated.sum((1, 2)).mean() + (logarithm.exp() - found * logarithm).mean()

    def _misplay(
        self, situations: Tensor, actions: Tensor, chances: Tensor, advantages: Tensor, temperature: float
    ) -> Tensor:
        """The loss of proximal policy optimization."""
        logits = (self.model.rate(situations, actions) / temperature).masked_fill(chances == 0, -torch.inf)
        change = logits.log_softmax(1)[:, 0] - chances[:, 0].log()
        return -(advantages * change.clamp(max=1).exp() * (change * advantages.sign() < CLIP)).mean()

    def _misjudgement(self, situations: Tensor, targets: Tensor, forgiven: float) -> Tensor:
        """Has the gradient of cross-entropy, less some of what a group's scores share.

        What they share is their luck and their mission. Without it, the score learns what an action changes, rather
        than what tends to go with an easy mission.
        """
        logits = self.model.value(situations)
        errors = logits.detach().sigmoid() - targets
        errors[..., 0] -= forgiven * errors[..., 0].nanmean(1, keepdim=True)
        errors[..., 1] *= WIN_WEIGHT
        return (logits * errors.nan_to_num()).mean()
