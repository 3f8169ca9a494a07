"""Cells, anchors and boxes in torch. A shape is a box as its centre and size.

Nothing here waits for the device or depends on a value, so it can be exported and recorded.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from uavwatch.detectors.blueprint import Blueprint

MOST_CANDIDATES = 2000
_MOST_GROWTH = math.log(1000 / 16)


def corners_of(shapes: Tensor) -> Tensor:
    return torch.cat([shapes[..., :2] - shapes[..., 2:] / 2, shapes[..., :2] + shapes[..., 2:] / 2], -1)


def shapes_of(corners: Tensor) -> Tensor:
    return torch.cat([(corners[..., :2] + corners[..., 2:]) / 2, corners[..., 2:] - corners[..., :2]], -1)


def moved(shapes: Tensor, deltas: Tensor, shift: float = 1.0, growth: float = 1.0) -> Tensor:
    """R-CNN's box correction: a shift in units of the size, and the logarithm of the growth."""
    centres = shapes[..., :2] + deltas[..., :2] * shift * shapes[..., 2:]
    return torch.cat([centres, shapes[..., 2:] * (deltas[..., 2:] * growth).clamp(max=_MOST_GROWTH).exp()], -1)


def overlap(first: Tensor, second: Tensor) -> Tensor:
    """The IoU of corners, broadcast over their leading axes."""
    (a_left, a_top, a_right, a_bottom), (b_left, b_top, b_right, b_bottom) = first.unbind(-1), second.unbind(-1)
    wide = (torch.minimum(a_right, b_right) - torch.maximum(a_left, b_left)).clamp(min=0)
    tall = (torch.minimum(a_bottom, b_bottom) - torch.maximum(a_top, b_top)).clamp(min=0)
    shared = wide * tall
    return shared / ((a_right - a_left) * (a_bottom - a_top) + (b_right - b_left) * (b_bottom - b_top) - shared + 1e-6)


def per_anchor(output: Tensor, columns: int) -> Tensor:
    """A head's map as (batch, cells and their anchors, columns). Coordinates need more than half precision."""
    return output.permute(0, 2, 3, 1).reshape(output.shape[0], -1, columns).float()


def best(ranking: Tensor, count: int, *values: Tensor) -> list[Tensor]:
    """Of each of `values` (batch, rows, columns), the `count` rows that rank highest. Missing rows are zeros."""
    chosen = nn.functional.pad(ranking, (0, count), value=-1.0).topk(count, 1).indices[..., None]
    return [
        nn.functional.pad(each, (0, 0, 0, count)).gather(1, chosen.expand(-1, -1, each.shape[2])) for each in values
    ]


def answer(scores: Tensor, shapes: Tensor, images: Tensor, count: int = MOST_CANDIDATES) -> tuple[Tensor, Tensor]:
    """The best candidates, with their shapes as shares of the picture."""
    scores, shapes = best(scores.amax(2), count, scores, shapes)
    height, width = images.shape[2:]
    x, y, wide, tall = shapes.unbind(2)
    return scores, torch.stack([x / width, y / height, wide / width, tall / height], 2)


class Anchors(nn.Module):
    """Shapes of the given sizes around every cell of a feature map."""

    def __init__(self, stride: int, sizes: Sequence[tuple[float, float]]) -> None:
        super().__init__()
        self.stride, self.count = stride, len(sizes)
        self.register_buffer("shapes", torch.tensor([(0.0, 0.0, *size) for size in sizes]), persistent=False)

    @classmethod
    def scaled(cls, stride: int, scales: Sequence[float], blueprint: Blueprint) -> "Anchors":
        steps = (1, math.sqrt(2)) if blueprint.intermediate_scales else (1,)
        sides = [scale * step for scale in scales for step in steps]
        roots = [math.sqrt(ratio) for ratio in blueprint.anchor_ratios]
        return cls(stride, [(side / root, side * root) for side in sides for root in roots])

    def forward(self, feature: Tensor) -> Tensor:
        rows, columns = ((torch.arange(n, device=feature.device) + 0.5) * self.stride for n in feature.shape[2:])
        y, x = torch.meshgrid(rows, columns, indexing="ij")
        centres = torch.stack([x, y, torch.zeros_like(x), torch.zeros_like(x)], 2)
        return (centres.reshape(-1, 1, 4) + self.shapes).reshape(-1, 4)


def anchors_over(levels: Sequence[Anchors], features: Sequence[Tensor]) -> Tensor:
    return torch.cat([level(feature) for level, feature in zip(levels, features, strict=True)])


def pyramid_anchors(blueprint: Blueprint) -> nn.ModuleList:
    """A level for each scale."""
    scales = enumerate(sorted(blueprint.anchor_scales))
    return nn.ModuleList(Anchors.scaled(blueprint.stride << level, [scale], blueprint) for level, scale in scales)
