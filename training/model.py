"""The layers of an ``ai.Network``, in floating point."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, hardtanh, pad

from zombicide.ai import Network

FEATURE_ONE = 16
MOST_ACTIVE, MOST_QUERY, RATING_DIVISOR = 16, 8, 8
NEVER = -1e4


def table_of(ratings: Tensor, counts: Tensor) -> Tensor:
    """Cuts ratings that lie end to end into padded rows."""
    legal = torch.arange(int(counts.max()), device=counts.device) < counts[:, None]
    return ratings.new_full(legal.shape, NEVER).masked_scatter(legal, ratings)


class Model(nn.Module):
    #: Of the hidden layers' arithmetic.
    precision = torch.float32

    def __init__(self, shapes: Mapping[str, tuple[int, int]], verbs: int) -> None:
        """``shapes`` has each layer's units and inputs."""
        super().__init__()
        self.layers = nn.ModuleDict({name: nn.Linear(inputs, units) for name, (units, inputs) in shapes.items()})
        self.layers["action"].bias = nn.Parameter(0.1 * torch.randn(verbs, shapes["action"][0]))
        with torch.no_grad():  # so that play begins evenly, and hope low
            self.layers["query"].get_parameter("weight").mul_(0.1)
            self.layers["output"].get_parameter("bias").fill_(-2)

    @classmethod
    def untrained(cls, situation: int, action: int, verbs: int) -> "Model":
        """The sizes are as large as the quick bot's speed allows. The value is not needed for that."""
        policy = {"policy1": (128, situation), "policy2": (128, 128), "context": (128, 128), "query": (128, 128)}
        value = {"value1": (256, situation), "value2": (128, 256), "output": (2, 128)}
        return cls(policy | {"action": (128, action - 2)} | value, verbs)

    @classmethod
    def of(cls, network: Network) -> "Model":
        weights = {name: torch.from_numpy(array) for name, array in network.weights().items()}
        shapes = {name.removesuffix(".weight"): (len(w), w.shape[1]) for name, w in weights.items() if "weight" in name}
        model = cls(shapes, len(weights["action.bias"]))
        model.layers.load_state_dict(weights)
        return model

    def network(self) -> Network:
        return Network({name: weights.cpu().numpy() for name, weights in self.layers.state_dict().items()})

    def _hidden(self, part: str, situations: Tensor) -> Tensor:
        first = hardtanh(self.layers[f"{part}1"](situations), 0, MOST_ACTIVE)
        return hardtanh(self.layers[f"{part}2"](first), 0, MOST_ACTIVE)

    def _rate(self, situations: Tensor, actions: Tensor, rows: Tensor) -> Tensor:
        layers, hidden = self.layers, self._hidden("policy", situations)
        added, query = layers["context"](hidden), hardtanh(layers["query"](hidden), -MOST_QUERY, MOST_QUERY)
        weights, biases = (each.to(added.dtype) for each in layers["action"].parameters())
        starts = embedding(actions[:, 0].long(), biases) + added.index_select(0, rows)
        units = hardtanh(starts.addmm_(self._scaled(actions), pad(weights, (2, 0)).T), 0, MOST_ACTIVE)
        # A product with ones adds them up, and is far quicker than `sum` on the way back.
        ratings = (units * query.index_select(0, rows)) @ units.new_ones(units.shape[1], 1)
        return ratings[:, 0].float() / RATING_DIVISOR + NEVER / 10 * actions[:, 1]

    def _scaled(self, features: Tensor) -> Tensor:
        return features.float().div_(FEATURE_ONE).to(self.precision)

    def forward(self, situations: Tensor, actions: Tensor, counts: Tensor) -> tuple[Tensor, Tensor]:
        """A row of ratings for each situation, and the logits of its score and of a win.

        The actions lie end to end, and ``counts`` says how many each situation has.
        """
        rows = torch.repeat_interleave(counts, output_size=len(actions))
        situations = self._scaled(situations)
        with torch.autocast(situations.device.type, torch.bfloat16, enabled=self.precision != torch.float32):
            ratings, hidden = self._rate(situations, actions, rows), self._hidden("value", situations)
        return table_of(ratings, counts), self.layers["output"](hidden.float())
