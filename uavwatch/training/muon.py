"""Muon (Jordan and others, 2024) for convolutions. torch's own takes only matrices."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
_ROUNDS = 5
# Makes a step as large as AdamW's, so that the two share a rate (Liu and others, 2025).
_ADAM_STEP = 0.2


class Muon(torch.optim.Optimizer):
    def __init__(self, groups: Iterable[dict[str, Any]]) -> None:
        super().__init__(groups, {})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weights in group["params"]:
                if weights.grad is None:
                    continue
                if not (state := self.state[weights]):
                    state["momentum"] = torch.zeros_like(weights)
                ahead = weights.grad.lerp(state["momentum"].lerp_(weights.grad, 1 - _MOMENTUM), _MOMENTUM).flatten(1)
                length = _ADAM_STEP * max(ahead.shape) ** 0.5 * group["lr"]
                weights.mul_(1 - group["lr"] * group["weight_decay"])
                weights.sub_(orthogonalised(ahead).reshape(weights.shape), alpha=length)


def orthogonalised(matrix: Tensor) -> Tensor:
    """The same directions, with every singular value near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    first, third, fifth = _NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=third, alpha=fifth), matrix, beta=first)
    return matrix
