"""The Muon optimizer. PyTorch's own works in bfloat16, which is very slow on a processor that lacks it."""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.9
#: The published coefficients of its Newton-Schulz iteration.
LINEAR, CUBIC, QUINTIC = 3.4445, -4.775, 2.0315


def orthogonalized(matrix: Tensor) -> Tensor:
    """With the same singular vectors, and singular values near 1."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalized(matrix.T).T
    matrix = matrix / matrix.norm().clamp_min(1e-12)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = matrix.addmm(square.addmm(square, square, beta=CUBIC, alpha=QUINTIC), matrix, beta=LINEAR)
    return matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0, "weight_decay": 0})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for matrix in group["params"]:
            if not (state := self.state[matrix]):
                state["mean"] = torch.zeros_like(matrix)
            update = orthogonalized(matrix.grad.lerp(state["mean"].lerp_(matrix.grad, 1 - MOMENTUM), MOMENTUM))
            size = 0.2 * max(matrix.shape) ** 0.5  # makes its steps as large as Adam's
            matrix.mul_(1 - group["lr"] * group["weight_decay"]).sub_(update, alpha=group["lr"] * size)
