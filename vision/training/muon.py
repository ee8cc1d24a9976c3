"""The Muon optimiser (Jordan and others, 2024). PyTorch's own takes no convolutions, and works in bfloat16."""

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_QUINTIC = 3.4445, -4.775, 2.0315  # repeated, it takes every singular value to about 1
_ROUNDS = 4


class Muon(torch.optim.Optimizer):
    """Momentum whose every direction is made equally long."""

    def __init__(self, weights: list[nn.Parameter], rate: float) -> None:
        super().__init__(weights, {"lr": rate})
        self._momenta = [torch.zeros_like(each) for each in weights]

    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        with torch.no_grad():
            for weight, momentum in zip(group["params"], self._momenta, strict=True):
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                ahead = weight.grad.lerp(momentum, _MOMENTUM)
                weight -= group["lr"] * _evened(ahead.flatten(1)).view(weight.shape)


def _evened(matrix: Tensor) -> Tensor:
    first, third, fifth = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(_ROUNDS):
        square = matrix @ matrix.T
        matrix = first * matrix + (third * square + fifth * square @ square) @ matrix
    return matrix
