"""The Muon optimiser (Jordan and others, 2024). PyTorch's own takes no convolutions."""

import torch
from torch import Tensor, nn

_MOMENTUM = 0.93
_QUINTIC = 3.4445, -4.775, 2.0315  # repeated, it takes every singular value to about 1
_ROUNDS = 4


class Muon(torch.optim.Optimizer):
    """Momentum whose every direction is made equally long.

    Each filter keeps length 1, which the normalisation after it makes harmless, so one rate suits them all.
    """

    def __init__(self, weights: list[nn.Parameter], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        with torch.no_grad():
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                ahead = weight.grad.lerp(momentum, _MOMENTUM)
                filters = weight.flatten(1) - group["lr"] * _evened(ahead.flatten(1))
                weight.copy_(nn.functional.normalize(filters).view(weight.shape))


def _evened(matrix: Tensor) -> Tensor:
    """The rounds are worked on its square, which is far smaller, and applied to it once."""
    first, third, fifth = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-12)
    square = matrix @ matrix.T
    identity = torch.eye(len(square), device=square.device)
    change = identity
    for _ in range(_ROUNDS):
        one_round = first * identity + third * square + fifth * square @ square
        change = one_round @ change
        square = one_round @ square @ one_round
    return change @ matrix
