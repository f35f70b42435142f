"""The layers of an ``ai.Network``, in floating point."""

import copy
from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn.functional import hardtanh, linear

from zombicide.ai import Network

FEATURE_ONE = 16
MOST_ACTIVE, MOST_QUERY, RATING_DIVISOR = 16, 8, 8
#: Slows the weights that each verb has to itself. A few common verbs take nearly all of each step.
BY_VERB_SCALE = 0.4


class Model(nn.Module):
    def __init__(self, shapes: Mapping[str, tuple[int, int]], verbs: int) -> None:
        """``shapes`` has each layer's units and inputs."""
        super().__init__()
        self.layers = nn.ModuleDict({name: nn.Linear(inputs, units) for name, (units, inputs) in shapes.items()})
        self.layers["action"].bias = nn.Parameter(0.5 * torch.randn(verbs, shapes["action"][0]))
        #: What each verb adds to the action layer's weights. The rest is shared, so that rare verbs learn too.
        self.by_verb = nn.Parameter(torch.zeros(verbs * shapes["action"][0], shapes["action"][1]))
        #: Taken from the features, since uncentered ones slow the learning. A network has it in its biases.
        self.center = nn.Buffer(torch.zeros(shapes["value1"][1]))
        with torch.no_grad():  # so that actions begin distinct, play even, and hope low
            self.layers["action"].get_parameter("weight").mul_(3)
            self.layers["query"].get_parameter("weight").mul_(0.1)
            self.layers["output"].get_parameter("bias").fill_(-2)

    @classmethod
    def untrained(cls) -> "Model":
        """The sizes are as large as the quick bot's speed allows. The value is not needed for that."""
        situation, action, verbs = Network.sizes()
        own = Network.features()[0].index("members_1_present")  # Ratings learn faster without the other survivors.
        policy = {"policy1": (192, own), "policy2": (128, 192), "context": (128, 128), "query": (128, 128)}
        value = {"value1": (512, situation), "value2": (128, 512), "output": (2, 128)}
        return cls(policy | {"action": (128, action - 2)} | value, verbs)

    @classmethod
    def of(cls, network: Network) -> "Model":
        weights = {name: torch.from_numpy(array) for name, array in network.weights().items()}
        by_verb = weights["action.weight"]
        weights["action.weight"] = by_verb.mean(0)
        shapes = {name.removesuffix(".weight"): (len(w), w.shape[1]) for name, w in weights.items() if "weight" in name}
        model = cls(shapes, len(weights["action.bias"]))
        model.layers.load_state_dict(weights)
        model.by_verb.data = (by_verb - by_verb.mean(0)).flatten(0, 1) / BY_VERB_SCALE
        return model

    def network(self) -> Network:
        plain = copy.deepcopy(self)
        plain.recenter(torch.zeros_like(self.center))
        weights = plain.layers.state_dict() | {"action.weight": plain.action_weights().detach()}
        return Network({name: tensor.cpu().numpy() for name, tensor in weights.items()})

    @torch.no_grad()
    def recenter(self, center: Tensor) -> None:
        """Leaves all results as they are."""
        for part in "policy1", "value1":
            weights, biases = self.layers[part].parameters()
            biases += weights @ (center - self.center)[: weights.shape[1]]
        self.center.copy_(center)

    def _hidden(self, part: str, situations: Tensor) -> Tensor:
        read = self.layers[f"{part}1"].in_features
        features = situations[..., :read] / FEATURE_ONE - self.center[:read]
        first = hardtanh(self.layers[f"{part}1"](features), 0, MOST_ACTIVE)
        return hardtanh(self.layers[f"{part}2"](first), 0, MOST_ACTIVE)

    def action_weights(self) -> Tensor:
        shared = self.layers["action"].get_parameter("weight")
        return shared + BY_VERB_SCALE * self.by_verb.view(-1, *shared.shape)

    def _action_units(self, actions: Tensor) -> Tensor:
        """The rows are sorted by verb, so that each verb takes one product of matrices."""
        verbs, order = actions[:, 0].long().sort()
        weights, biases = self.action_weights(), self.layers["action"].get_parameter("bias")
        parts = (actions[order, 2:] / FEATURE_ONE).split(verbs.bincount(minlength=len(weights)).tolist())
        units = torch.cat([linear(*each) for each in zip(parts, weights, biases, strict=True) if len(each[0])])
        return torch.empty_like(units).index_copy(0, order, units)

    def rate(self, situations: Tensor, actions: Tensor) -> Tensor:
        """Each situation has the same number of actions."""
        layers, hidden = self.layers, self._hidden("policy", situations)
        added, query = layers["context"](hidden), hardtanh(layers["query"](hidden), -MOST_QUERY, MOST_QUERY)
        units = self._action_units(actions.flatten(0, 1)).unflatten(0, actions.shape[:2])
        return (hardtanh(units + added[:, None], 0, MOST_ACTIVE) * query[:, None]).sum(2) / RATING_DIVISOR

    def value(self, situations: Tensor) -> Tensor:
        """The logits of the score and of a win."""
        return self.layers["output"](self._hidden("value", situations))
